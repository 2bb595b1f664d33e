#include "place/quota.h"

static uint32_t at_level(const struct quota *quota, uint32_t level)
{
    return level < quota->least ? quota->least : level > quota->most ? quota->most : level;
}

static uint32_t fill_to_level(struct quota *quotas, size_t count, uint32_t level)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += quotas[i].ranks = at_level(&quotas[i], level);
    return sum;
}

uint32_t tix_share_out(struct quota *quotas, size_t count, uint32_t total)
{
    if (count == 1)
        return quotas->ranks = total;
    uint32_t level = 0, highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = quotas[i].most > highest ? quotas[i].most : highest;
    while (level < highest) {
        uint32_t middle = (level + highest + 1) / 2;
        if (fill_to_level(quotas, count, middle) <= total)
            level = middle;
        else
            highest = middle - 1;
    }
    uint32_t odd = total - fill_to_level(quotas, count, level), fullest = 0;
    for (size_t i = 0; i < count; i++) {
        if (odd && at_level(&quotas[i], level + 1) > quotas[i].ranks) {
            quotas[i].ranks++;
            odd--;
        }
        fullest = quotas[i].ranks > fullest ? quotas[i].ranks : fullest;
    }
    return fullest;
}

static size_t end_of_socket(const struct groups *groups, size_t first)
{
    size_t end = first + 1;
    while (end < groups->count && !((groups->list[end].key ^ groups->list[first].key) & BY_SOCKET))
        end++;
    return end;
}

int tix_share_by_socket(struct scratch *scratch, const struct groups *groups, struct quota *quotas,
                        uint32_t total)
{
    struct quota *sockets;
    TAKE(scratch, sockets, groups->count);
    size_t count = 0;
    for (size_t at = 0; at < groups->count; count++) {
        sockets[count] = (struct quota){};
        for (size_t end = end_of_socket(groups, at); at < end; at++) {
            sockets[count].least += quotas[at].least;
            sockets[count].most += quotas[at].most;
        }
    }
    tix_share_out(sockets, count, total);
    for (size_t socket = 0, first = 0, end; socket < count; socket++, first = end) {
        end = end_of_socket(groups, first);
        tix_share_out(quotas + first, end - first, sockets[socket].ranks);
    }
    return 0;
}
