/* Colours for MPI_Comm_split. */
#include "query/objects.h"

int topoidx_split(const topoidx_t *t, topoidx_level_t level, const topoidx_set_t *const *sets,
                  size_t n, int *colors)
{
    if (!t || (n && (!sets || !colors)))
        return FAIL_NULL("t, sets and colors");
    if ((unsigned)level >= LEVEL_COUNT)
        return FAIL(TOPOIDX_EINVAL,
                    "0x%x is not a level: give one such as TOPOIDX_NUMA, with no numbering",
                    (unsigned)level);
    const struct partition *partition =
        t->of_column[level == TOPOIDX_NUMA ? TOPOIDX_HOME_NUMA : level];
    TRY(tix_check_pu_sets(t, sets, n));
    struct draft used;
    draft_init(&used);
    int groups = 0;
    for (size_t i = 0, previous = NO_ID; i < n; i++) {
        const topoidx_set_t *set = sets[i];
        size_t holder = set && set->end ? holder_of(t, partition, set, set_first(set)) : NO_ID;
        colors[i] = holder == NO_ID ? TOPOIDX_NO_COLOR : (int)holder;
        if (holder != previous && holder != NO_ID && !draft_has(&used, holder)) {
            draft_add(&used, holder);
            groups++;
        }
        previous = holder;
    }
    return groups;
}
