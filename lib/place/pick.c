/* Picking cores near some CPUs. */
#include "place/fit.h"

static bool is_near(const struct cores *cores, size_t core, const topoidx_set_t *near)
{
    for (size_t at = cores->start[core]; at < cores->start[core + 1]; at++)
        if (set_word(near, cores->pus[at] / WORD_BITS) & bit_of(cores->pus[at]))
            return true;
    return false;
}

/* The cores outside `near`, a stretch at a time. */
struct others {
    size_t count;
    int *distances;
    uint16_t *cores;
};

static size_t count_within(const struct others *others, int distance)
{
    size_t sum = 0;
    for (size_t i = 0; i < others->count; i++)
        sum += others->distances[i] <= distance ? others->cores[i] : 0;
    return sum;
}

/* The least distance within which there are enough. */
static int reach_for(const struct others *others, size_t need)
{
    int low = 0, high = 0;
    for (size_t i = 0; i < others->count; i++)
        high = others->distances[i] > high ? others->distances[i] : high;
    while (low < high) {
        int middle = (low + high) / 2;
        if (count_within(others, middle) >= need)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Unknown distances do no harm if all the cores at them are taken, or lie in one node. */
static int check_known(const struct cores *cores, const struct others *others, size_t need)
{
    if (count_within(others, UNKNOWN_DISTANCE) == need)
        return 0;
    const struct stretch *first = nullptr;
    for (size_t i = 0; i < others->count; i++) {
        if (others->distances[i] != UNKNOWN_DISTANCE || !others->cores[i])
            continue;
        first = first ? first : &cores->stretches[i];
        if ((uint16_t)first->key != (uint16_t)cores->stretches[i].key)
            return FAIL(TOPOIDX_ENOTFOUND, "the near CPUs' nodes have too few cores, and this "
                                           "source does not tell which other node is nearest");
    }
    return 0;
}

/*
 * Finds the least distance within which there are enough cores. Those nearer are all taken, and
 * those at it are open to choice. Returns how many of the open ones are needed.
 */
static int reach_out(struct scratch *scratch, const topoidx_t *t, const struct cores *cores,
                     const topoidx_set_t *near, size_t need, enum standing *standings)
{
    struct others others = {.count = cores->stretch_count};
    TAKE(scratch, others.distances, others.count);
    TAKE_ZEROED(scratch, others.cores, others.count);
    TRY(tix_measure_stretches(scratch, t, cores, near, others.distances));
    for (size_t i = 0; i < others.count; i++)
        for (size_t core = cores->stretches[i].first; core < cores->stretches[i].end; core++)
            others.cores[i] += standings[core] == LEFT;
    int reach = reach_for(&others, need);
    if (reach == UNKNOWN_DISTANCE)
        TRY(check_known(cores, &others, need));
    for (size_t i = 0; i < others.count; i++) {
        int distance = others.distances[i];
        enum standing standing = distance < reach ? TAKEN : distance == reach ? OPEN : LEFT;
        for (size_t core = cores->stretches[i].first; core < cores->stretches[i].end; core++)
            standings[core] = standings[core] == OPEN ? TAKEN : standing;
    }
    return (int)(need - count_within(&others, reach - 1));
}

static int pick(struct scratch *scratch, const topoidx_t *t, const struct cores *cores, int need,
                const topoidx_set_t *near, topoidx_set_t *out)
{
    enum standing *standings;
    TAKE(scratch, standings, cores->count);
    int near_count = 0;
    for (size_t core = 0; core < cores->count; core++) {
        standings[core] = !near->end || is_near(cores, core, near) ? OPEN : LEFT;
        near_count += standings[core] == OPEN;
    }
    if (near_count < need)
        need = reach_out(scratch, t, cores, near, (size_t)(need - near_count), standings);
    TRY(need);
    TRY(tix_fit_cores(scratch, t, cores, (size_t)need, standings));

    TRY(tix_prepare_sets(&out, 1, cores->word_count));
    for (size_t core = 0; core < cores->count; core++)
        if (standings[core] == TAKEN)
            add_pus(out, cores->pus, cores->start[core], cores->start[core + 1]);
    return 0;
}

int topoidx_pick(const topoidx_t *t, const topoidx_set_t *cpus, int cores,
                 const topoidx_set_t *near, topoidx_set_t *out, unsigned flags)
{
    if (!t || !out)
        return FAIL_NULL("t and out");
    if (flags & ~(unsigned)TOPOIDX_WHOLE)
        return FAIL_FLAGS(flags);
    if (cores < 1)
        return FAIL(TOPOIDX_EINVAL, "cannot pick %d cores: ask for one or more", cores);
    near = set_or_empty(near);
    TRY(tix_check_placed_pus(t, near));

    [[gnu::cleanup(close_scratch)]] struct scratch scratch;
    open_scratch(&scratch);
    struct cores found;
    TRY(tix_list_cores(&scratch, t, cpus, flags & TOPOIDX_WHOLE, &found));
    if ((size_t)cores > found.count)
        return FAIL(TOPOIDX_ENOSPACE, "too few %scores: %d wanted, and the CPUs hold %zu",
                    flags & TOPOIDX_WHOLE ? "whole " : "", cores, found.count);
    return pick(&scratch, t, &found, cores, near, out);
}
