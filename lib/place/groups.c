#include "place/groups.h"

#include <stdlib.h>

int tix_group_cores(struct scratch *scratch, const struct cores *cores, enum grouping grouping,
                    struct groups *groups)
{
    size_t stretch_count = cores->stretch_count;
    struct groups found = {.in_logical_order = true};
    uint64_t *order; /* a key, then its stretch */
    TAKE(scratch, order, stretch_count);
    TAKE(scratch, found.list, stretch_count);
    TAKE(scratch, found.of_stretch, stretch_count);
    for (size_t i = 0; i < stretch_count; i++) {
        order[i] = ((uint64_t)cores->stretches[i].key << 16 & grouping) | i;
        if (i && order[i] < order[i - 1])
            found.in_logical_order = false;
    }
    if (!found.in_logical_order)
        qsort(order, stretch_count, sizeof *order, compare_words);

    for (size_t i = 0; i < stretch_count; i++) {
        uint64_t key = order[i] & grouping, stretch = (uint16_t)order[i];
        if (!i || key != found.list[found.count - 1].key)
            found.list[found.count++] = (struct group){.key = key};
        found.list[found.count - 1].cores +=
            cores->stretches[stretch].end - cores->stretches[stretch].first;
        found.of_stretch[stretch] = (uint16_t)(found.count - 1);
    }
    *groups = found;
    return 0;
}
