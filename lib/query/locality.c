/*
 * What two sets share. Tiers are tested from the widest inward, and one that is not shared rules
 * out all that lie inside it.
 */
#include "query/objects.h"

/* One set marks the objects that it touches, and the other looks for a mark. */
static NEVER_INLINE bool meet_by_ids(const struct partition *partition, const topoidx_set_t *a,
                                     const topoidx_set_t *b)
{
    const uint16_t *id_of_pu = partition->id_of_pu;
    bool marked[TOPOIDX_MAX_PUS + 1]; /* by id plus one, so that NO_ID wraps to the first */
    memset(marked, false, partition->head.count + 1);
    FOR_EACH_ID (pu, a)
        marked[(uint16_t)(id_of_pu[pu] + 1)] = true;
    marked[0] = false;
    FOR_EACH_ID (pu, b)
        if (marked[(uint16_t)(id_of_pu[pu] + 1)])
            return true;
    return false;
}

/* Id by id, locality-scattered is 3.1x on Knights Landing, and its floor is 4. */
static bool meet_by_links(const struct links *siblings, const topoidx_set_t *a,
                          const topoidx_set_t *b)
{
    FOR_EACH_WORD (at, a) {
        const struct link *end = siblings->list + siblings->start[at + 1];
        for (const struct link *link = siblings->list + siblings->start[at]; link < end; link++)
            if (rotate_left(a->words[at] & link->bits, link->up) & set_word(b, link->other_word))
                return true;
    }
    return false;
}

/* Whether one object holds PUs of two sets that have none in common. `a` touches `object`. */
static bool meet(const topoidx_t *t, const struct tier *tier, size_t object, const topoidx_set_t *a,
                 const topoidx_set_t *b)
{
    /* Mostly that object decides. Without this, locality-core is 16x at 2048 PUs; its floor is 25.
     */
    if (LIKELY(tier->partition->head.shape == SHAPE_DENSE && object != NO_ID)) {
        const uint64_t *held = dense_pus(t, tier->partition, object);
        FOR_EACH_WORD (at, b)
            if (b->words[at] & held[at])
                return true;
        if (LIKELY(set_lies_within(a, held)))
            return false;
    }
    return tier->siblings.head.count ? meet_by_links(&tier->siblings, a, b)
                                     : meet_by_ids(tier->partition, a, b);
}

/* Sets with a PU in common share every level that it has, which is all of them on most machines. */
static int locality_of_overlapping(const topoidx_t *t, const topoidx_set_t *a,
                                   const topoidx_set_t *b)
{
    unsigned shared = TOPOIDX_ON_NODE | t->levels_of_every_pu;
    for (const struct tier *tier = t->tables.tiers;
         t->levels_present & ~shared && tier < t->tiers_end; tier++)
        if (!(shared & tier->head.levels) && meet_by_ids(tier->partition, a, b))
            shared |= tier->head.levels;
    return (int)shared;
}

static NEVER_INLINE int locality_of_any(const topoidx_t *t, const topoidx_set_t *a,
                                        const topoidx_set_t *b)
{
    if (UNLIKELY(!t))
        return FAIL(TOPOIDX_EINVAL, "topoidx_locality: t must not be NULL");
    a = set_or_empty(a);
    b = set_or_empty(b);
    TRY(check_pus(t, a));
    TRY(check_pus(t, b));
    if (UNLIKELY(!a->end || !b->end))
        return TOPOIDX_ON_NODE;
    if (sets_intersect(a, b))
        return locality_of_overlapping(t, a, b);
    unsigned shared = TOPOIDX_ON_NODE | t->levels_everywhere, open = t->levels_to_test;
    size_t first_a = set_first(a), first_b = set_first(b);
    for (const struct tier *tier = t->tables.tiers; open; tier++) {
        if (!(open & tier->head.levels))
            continue;
        size_t object = tier->id_of_pu[first_a];
        bool met =
            (object == tier->id_of_pu[first_b] && object != NO_ID) || meet(t, tier, object, a, b);
        shared |= met ? tier->head.levels : 0;
        open &= ~(unsigned)(tier->head.levels | (met ? 0 : tier->head.inner));
    }
    return (int)shared;
}

static bool meet_in_word(const struct tier *tier, uint64_t a, uint64_t b)
{
    for (uint64_t rest = a; rest;) {
        size_t object = tier->id_of_pu[lowest_bit(rest)];
        uint64_t held = LIKELY(object != NO_ID) ? tier->partition->span_bits[object] : 0;
        if (held & b)
            return true;
        rest &= (rest - 1) & ~held;
    }
    return false;
}

/* At 16 PUs, locality_of_any makes locality-scattered 1.7x, and its floor is 4. */
int topoidx_locality(const topoidx_t *t, const topoidx_set_t *a, const topoidx_set_t *b)
{
    if (!t || !t->fits_word || !a || !b || a->end != 1 || b->end != 1)
        return locality_of_any(t, a, b);
    uint64_t one = a->words[0], other = b->words[0];
    unsigned shared = TOPOIDX_ON_NODE | t->levels_everywhere, open = t->levels_to_test;
    if (UNLIKELY((one | other) & ~t->facts.online[0]))
        return locality_of_any(t, a, b);
    if (one & other)
        return locality_of_overlapping(t, a, b);
    for (const struct tier *tier = t->tables.tiers; open; tier++) {
        if (!(open & tier->head.levels) || tier->partition->head.shape != SHAPE_DENSE)
            continue;
        bool met = meet_in_word(tier, one, other);
        shared |= met ? tier->head.levels : 0;
        open &= ~(unsigned)(tier->head.levels | (met ? 0 : tier->head.inner));
    }
    return (int)shared;
}
