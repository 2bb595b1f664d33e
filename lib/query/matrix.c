/*
 * The locality of all pairs. Most ranks lie within one socket, one L3 and so on. That object's id
 * is the rank's key at that tier, and two ranks share the tiers at which their keys are equal:
 *
 *     rank         0    1    2    3
 *     socket key   0    0    0    1
 *     L3 key       0    0    -    2      rank 2 spreads over two L3s
 *
 * Keys cannot tell whether rank 2 shares an L3 with another rank. But it can do so only within its
 * socket, so topoidx_locality is asked about ranks 0 and 1, and not about rank 3.
 */
#include <stdlib.h>

#include "query/objects.h"

static constexpr size_t MOST_SETS = TOPOIDX_MAX_ID + 1;

/* Each array is by rank. The loops over them have no branch, so that they become vector code. */
struct matrix {
    const topoidx_t *t;
    const topoidx_set_t *const *sets;
    size_t n;
    uint16_t *base;     /* what a rank shares with any other that is bound */
    uint16_t *nearness; /* what another must share with it to be asked about; 0 if none need be */
    uint16_t *keys;     /* an array for each tier, with NO_ID for no key */
};

static void find_keys(const struct matrix *work, size_t rank)
{
    const topoidx_t *t = work->t;
    const topoidx_set_t *set = work->sets[rank];
    bool bound = set && set->end;
    size_t first_pu = bound ? set_first(set) : 0;
    unsigned held = bound ? levels_holding(t, set, first_pu) : 0, around = UINT16_MAX;
    uint16_t *key = work->keys + rank;
    for (const struct tier *tier = t->tables.tiers; tier < t->tiers_end; tier++, key += work->n) {
        *key = held & tier->head.levels ? tier->id_of_pu[first_pu] : NO_ID;
        around &= held & tier->head.levels ? UINT16_MAX : tier->head.outer;
    }
    work->base[rank] = bound ? (uint16_t)t->levels_everywhere : 0;
    work->nearness[rank] = bound && around != UINT16_MAX ? (around & held) | TOPOIDX_ON_NODE : 0;
}

static void compare_keys(const struct matrix *work, size_t rank, uint16_t *restrict row)
{
    const topoidx_t *t = work->t;
    const uint16_t *keys = work->keys, base = work->base[rank];
    size_t n = work->n;
    for (size_t other = 0; other < n; other++)
        row[other] = (work->base[other] & base) | TOPOIDX_ON_NODE;
    for (const struct tier *tier = t->tables.tiers; tier < t->tiers_end; tier++, keys += n) {
        uint16_t key = keys[rank], levels = tier->head.levels;
        for (size_t other = 0; other < (key == NO_ID ? 0 : n); other++)
            row[other] |= keys[other] == key ? levels : 0;
    }
}

static void ask_about_near_ranks(const struct matrix *work, size_t rank, uint16_t *out)
{
    size_t n = work->n;
    uint16_t *row = out + rank * n, nearness = work->nearness[rank], any = 0;
    row[rank] = 0;
    for (size_t other = 0; other < n; other++)
        any |= (row[other] & nearness) == nearness;
    for (size_t other = 0; any && other < n; other++) {
        bool asked = other < rank && work->nearness[other] == nearness;
        if ((row[other] & nearness) == nearness && !asked)
            row[other] = out[other * n + rank] =
                (uint16_t)topoidx_locality(work->t, work->sets[rank], work->sets[other]);
    }
    row[rank] = (uint16_t)topoidx_locality(work->t, work->sets[rank], work->sets[rank]);
}

int topoidx_locality_matrix(const topoidx_t *t, const topoidx_set_t *const *sets, size_t n,
                            uint16_t *out)
{
    if (!t || (n && (!sets || !out)))
        return FAIL_NULL("t, sets and out");
    if (n > MOST_SETS)
        return FAIL(TOPOIDX_ELIMIT, "%zu sets are past the limit of %zu", n, MOST_SETS);
    TRY(tix_check_pu_sets(t, sets, n));
    if (!n)
        return 0;
    uint16_t *arrays = malloc((2 + t->header->tier_count) * n * sizeof *arrays);
    if (!arrays)
        return FAIL_NO_MEMORY();
    struct matrix work = {t, sets, n, arrays, arrays + n, arrays + 2 * n};
    for (size_t rank = 0; rank < n; rank++)
        find_keys(&work, rank);
    for (size_t rank = 0; rank < n; rank++)
        compare_keys(&work, rank, out + rank * n);
    for (size_t rank = 0; rank < n; rank++)
        if (work.nearness[rank])
            ask_about_near_ranks(&work, rank, out);
    free(arrays);
    return 0;
}
