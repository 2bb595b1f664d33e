/*
 * The matrix of a few sets on a machine of one word, where setting up keys would cost more than it
 * saves. Each set is widened to the objects that it touches, and only those that then meet an
 * earlier set are compared.
 */
#include "query/matrix.h"

#define MOST_SETS 16U

static ALWAYS_INLINE uint64_t widen(const topoidx_t *t, const struct partition *partition,
                                    uint64_t pus)
{
    uint64_t reach = pus;
    if (partition->head.shape != SHAPE_SINGLE) {
        /* The lowest bit is cleared by itself, so that a forged snapshot cannot keep this going. */
        for (uint64_t rest = pus; rest;) {
            size_t object = partition->id_of_pu[lowest_bit(rest)];
            uint64_t held =
                LIKELY(object != NO_ID) ? *dense_pus(t, partition, object, ONE_WORD) : 0;
            reach |= held;
            rest &= (rest - 1) & ~held;
        }
    }
    return reach;
}

bool tix_matrix_of_few(const topoidx_t *t, const topoidx_set_t *const *sets, size_t n,
                       uint16_t *out)
{
    if (n > MOST_SETS || t->extent != ONE_WORD || t->levels_present != t->levels_of_every_pu)
        return false;
    for (const struct tier *tier = t->tables.tiers; tier < t->tiers_end; tier++)
        if (UNLIKELY(tier->partition->head.shape == SHAPE_SPARSE))
            return false;
    uint64_t pus[MOST_SETS], all = 0, repeated = 0;
    for (size_t i = 0; i < n; i++) {
        if (UNLIKELY(!sets[i]) || UNLIKELY(sets[i]->end != 1))
            return false;
        pus[i] = sets[i]->words[0];
        repeated |= all & pus[i];
        all |= pus[i];
    }
    if (UNLIKELY(all & ~t->facts.online[0]))
        return false;
    uint16_t base = (uint16_t)(TOPOIDX_ON_NODE | t->levels_everywhere);
    for (size_t cell = 0; cell < n * n; cell++)
        out[cell] = base;
    unsigned open = repeated ? t->levels_present : t->levels_to_test;
    for (const struct tier *tier = t->tables.tiers; tier < t->tiers_end; tier++) {
        uint16_t levels = tier->head.levels;
        uint64_t earlier = 0;
        for (size_t i = 0; i < n && (open & levels); earlier |= pus[i++]) {
            uint64_t reach = widen(t, tier->partition, pus[i]);
            for (size_t j = 0; j < i && (reach & earlier); j++)
                out[j * n + i] = out[i * n + j] |= reach & pus[j] ? levels : 0;
        }
    }
    for (size_t i = 0; i < n; i++)
        out[i * n + i] = (uint16_t)(TOPOIDX_ON_NODE | t->levels_present);
    return true;
}
