/*
 * The locality of all pairs. Where one object of a tier holds a whole set, its id is the set's key
 * there, and a row is a comparison of keys, eight cells at a time. Only a set that spreads over
 * several objects is compared pair by pair, and only with the sets that are near enough to matter.
 */
#include <stdlib.h>
#include <string.h>

#include "query/matrix.h"

#define LANES         8U
#define STACK_VECTORS 512
#define MOST_SETS     (TOPOIDX_MAX_ID + 1)
#define SETTLED       0 /* as a set's `nearness`: the keys say everything about its row */

typedef uint16_t lanes __attribute__((vector_size(LANES * sizeof(uint16_t))));

/* Eight sets, side by side. */
struct group {
    lanes base;     /* what each shares with any other set that is not empty */
    lanes nearness; /* the levels that another set must share to have any more in common */
    lanes shared;   /* the levels whose keys equal those of the row filled last */
    lanes keys[];   /* by tier */
};

#define GROUP_HEAD (sizeof(struct group) / sizeof(lanes))

struct matrix {
    const topoidx_t *t;
    const topoidx_set_t *const *sets;
    size_t n, tier_count;
    lanes *vectors;
};

static ALWAYS_INLINE struct group *group_of(const struct matrix *work, size_t rank)
{
    return (struct group *)(work->vectors + rank / LANES * (GROUP_HEAD + work->tier_count));
}

static ALWAYS_INLINE bool note_set(const struct matrix *work, size_t rank, enum extent extent)
{
    const topoidx_t *t = work->t;
    const topoidx_set_t *set = work->sets[rank];
    struct group *group = group_of(work, rank);
    size_t lane = rank % LANES;
    if (!set || !set->end)
        return true;
    if (UNLIKELY(!holds_only_online(t, set, extent)))
        return false;
    size_t first_pu = set_first(set, extent);
    unsigned held = levels_holding(t, set, first_pu, extent), nearness = UINT16_MAX;
    for (size_t i = 0; i < work->tier_count; i++) {
        const struct tier *tier = &t->tables.tiers[i];
        if (held & tier->head.levels)
            group->keys[i][lane] = tier->id_of_pu[first_pu];
        else
            nearness &= tier->head.outer;
    }
    group->base[lane] = TOPOIDX_ON_NODE | t->levels_everywhere;
    group->nearness[lane] = nearness == UINT16_MAX ? SETTLED : (nearness & held) | TOPOIDX_ON_NODE;
    return true;
}

/* Returns whether the row's set is near any but itself. */
static ALWAYS_INLINE bool fill_row(const struct matrix *work, size_t rank, uint16_t *out)
{
    const struct group *own = group_of(work, rank);
    size_t n = work->n, lane = rank % LANES, count = 0;
    lanes keys[LEVEL_COUNT], levels[LEVEL_COUNT];
    /* Counts the near sets, and starts at -1 in its own lane so that the row's set is left out. */
    lanes near = (lanes)((lanes){0, 1, 2, 3, 4, 5, 6, 7} == (uint16_t)lane);
    uint8_t tiers[LEVEL_COUNT];
    /* Ranks mostly come in order, so a row differs from the one before in few tiers. */
    uint16_t kept = 0;
    for (size_t i = 0; i < work->tier_count; i++) {
        if (own->keys[i][lane] == NO_ID)
            continue;
        if (rank && own->keys[i][lane] == group_of(work, rank - 1)->keys[i][(rank - 1) % LANES]) {
            kept |= work->t->tables.tiers[i].head.levels;
            continue;
        }
        keys[count] = (lanes){0} + own->keys[i][lane];
        levels[count] = (lanes){0} + work->t->tables.tiers[i].head.levels;
        tiers[count++] = (uint8_t)i;
    }
    uint16_t base = own->base[lane], nearness = own->nearness[lane];
    for (size_t column = 0, cell = rank * n; column < n; column += LANES, cell += LANES) {
        struct group *other = group_of(work, column);
        lanes cells = other->shared & kept;
        for (size_t i = 0; i < count; i++)
            cells |= (lanes)(other->keys[tiers[i]] == keys[i]) & levels[i];
        other->shared = cells;
        cells |= other->base & base;
        near -= (lanes)((cells & nearness) == nearness);
        cells |= TOPOIDX_ON_NODE;
        /* A spare lane spills into the next row, which is written later. */
        if (LIKELY(cell + LANES <= n * n))
            memcpy(out + cell, &cells, sizeof cells);
        else
            memcpy(out + cell, &cells, (n * n - cell) * sizeof *out);
    }
    uint64_t halves[2];
    memcpy(halves, &near, sizeof halves);
    return nearness != SETTLED && (halves[0] | halves[1]);
}

static NEVER_INLINE void compare_near_pairs(const struct matrix *work, uint16_t *out)
{
    size_t n = work->n;
    for (size_t i = 0; i < n; i++) {
        uint16_t nearness = group_of(work, i)->nearness[i % LANES];
        for (size_t j = 0; j < n && nearness != SETTLED; j++) {
            bool done = j < i && group_of(work, j)->nearness[j % LANES] == nearness;
            if ((out[i * n + j] & nearness) == nearness && !done)
                out[i * n + j] = out[j * n + i] =
                    (uint16_t)topoidx_locality(work->t, work->sets[i], work->sets[j]);
        }
    }
}

static ALWAYS_INLINE int fill_matrix(const struct matrix *work, uint16_t *out, enum extent extent)
{
    const topoidx_t *t = work->t;
    size_t n = work->n;
    for (size_t rank = 0; rank < n; rank += LANES) {
        struct group *group = group_of(work, rank);
        group->base = group->nearness = group->shared = (lanes){0};
        for (size_t i = 0; i < work->tier_count; i++)
            group->keys[i] = ~(lanes){0};
    }
    for (size_t rank = 0; rank < n; rank++)
        if (!note_set(work, rank, extent))
            return tix_check_pu_sets(t, work->sets, n);
    /* A set shares with itself every level that its PUs have, which is usually all of them. */
    bool any_near = t->levels_present != t->levels_of_every_pu;
    for (size_t rank = 0; rank < n; rank++) {
        bool near = fill_row(work, rank, out);
        struct group *group = group_of(work, rank);
        if (!near && group->base[rank % LANES] && t->levels_present == t->levels_of_every_pu) {
            out[rank * n + rank] = (uint16_t)(TOPOIDX_ON_NODE | t->levels_present);
            group->nearness[rank % LANES] = SETTLED;
        }
        any_near |= near;
    }
    if (any_near)
        compare_near_pairs(work, out);
    return 0;
}

static NEVER_INLINE int matrix_by_keys(const topoidx_t *t, const topoidx_set_t *const *sets,
                                       size_t n, uint16_t *out)
{
    if (n > MOST_SETS)
        return FAIL(TOPOIDX_ELIMIT, "%zu sets are past the limit of %d", n, MOST_SETS);
    lanes on_stack[STACK_VECTORS];
    struct matrix work = {t, sets, n, t->header->tier_count, on_stack};
    size_t vectors = (n + LANES - 1) / LANES * (GROUP_HEAD + work.tier_count);
    if (vectors > STACK_VECTORS && !(work.vectors = malloc(vectors * sizeof(lanes))))
        return FAIL_NO_MEMORY();
    int result = CALL_WITH_EXTENT(t, fill_matrix, &work, out);
    if (work.vectors != on_stack)
        free(work.vectors);
    return result;
}

int topoidx_locality_matrix(const topoidx_t *t, const topoidx_set_t *const *sets, size_t n,
                            uint16_t *out)
{
    if (!t || (n && (!sets || !out)))
        return FAIL_NULL("t, sets and out");
    return tix_matrix_of_few(t, sets, n, out) ? 0 : matrix_by_keys(t, sets, n, out);
}
