/*
 * What two sets share. Tiers are tested from the widest inward, and one that is not shared rules
 * out all that lie inside it.
 */
#include "query/objects.h"

#define MOST_MARKS 4096U
#define FEW_PUS    8 /* as far as a set's words and its last one show them */

static ALWAYS_INLINE bool meet_by_links(const struct links *siblings, const topoidx_set_t *a,
                                        const topoidx_set_t *b, enum extent extent)
{
    FOR_EACH_WORD (at, a, extent) {
        const struct link *end = siblings->list + siblings->start[at + 1];
        for (const struct link *link =
                 siblings->list + (extent == ONE_WORD ? 0 : siblings->start[at]);
             link < end; link++)
            if (rotate_left(a->words[at] & link->bits, link->up) &
                word_within(b, link->other_word, extent))
                return true;
    }
    return false;
}

/* Few objects: each that `a` touches is tried once, against the words of `b`. */
static ALWAYS_INLINE bool meet_in_dense(const topoidx_t *t, const struct partition *partition,
                                        const topoidx_set_t *a, const topoidx_set_t *b,
                                        enum extent extent)
{
    uint64_t tried = 0;
    FOR_EACH_WORD (at, a, extent) {
        for (uint64_t rest = a->words[at]; rest;) {
            size_t object = partition->id_of_pu[at * WORD_BITS + lowest_bit(rest)];
            rest &= rest - 1;
            if (UNLIKELY(object == NO_ID))
                continue;
            const uint64_t *held = dense_pus(t, partition, object, extent);
            rest &= ~held[at];
            if (tried & bit_of(object))
                continue;
            tried |= bit_of(object);
            FOR_EACH_WORD (other, b, extent)
                if (held[other] & b->words[other])
                    return true;
        }
    }
    return false;
}

/* Many small objects: each that `a` touches is tried by its own words. */
static ALWAYS_INLINE bool meet_in_sparse(const struct partition *partition, const topoidx_set_t *a,
                                         const topoidx_set_t *b, enum extent extent)
{
    size_t previous = NO_ID;
    FOR_EACH_WORD (at, a, extent) {
        FOR_EACH_BIT (bit, a->words[at]) {
            size_t object = partition->id_of_pu[at * WORD_BITS + bit];
            if (object == previous || object == NO_ID)
                continue;
            previous = object;
            size_t end = partition->span_start[object + 1];
            for (size_t span = partition->span_start[object]; span < end; span++)
                if (partition->span_bits[span] & word_within(b, partition->span_word[span], extent))
                    return true;
        }
    }
    return false;
}

/* Many small objects, and sets that are all over the machine: one marks, and the other looks. */
static ALWAYS_INLINE bool meet_by_marks(const struct partition *partition, const topoidx_set_t *a,
                                        const topoidx_set_t *b, enum extent extent)
{
    bool marked[MOST_MARKS + 1]; /* by id plus one, so that NO_ID wraps to the first */
    memset(marked, false, partition->head.count + 1);
    FOR_EACH_ID (pu, a, extent)
        marked[(uint16_t)(partition->id_of_pu[pu] + 1)] = true;
    marked[0] = false;
    FOR_EACH_ID (pu, b, extent)
        if (marked[(uint16_t)(partition->id_of_pu[pu] + 1)])
            return true;
    return false;
}

static ALWAYS_INLINE bool meet_within(const topoidx_t *t, const struct partition *partition,
                                      const topoidx_set_t *a, const topoidx_set_t *b,
                                      enum extent extent)
{
    if (partition->head.shape == SHAPE_DENSE)
        return meet_in_dense(t, partition, a, b, extent);
    if (partition->head.shape != SHAPE_SPARSE)
        return false;
    bool is_spread = count_bits(a->summary[0]) + count_bits(a->words[a->end - 1]) > FEW_PUS;
    return is_spread && partition->head.count <= MOST_MARKS
               ? meet_by_marks(partition, a, b, extent)
               : meet_in_sparse(partition, a, b, extent);
}

static NEVER_INLINE bool meet_by_objects(const topoidx_t *t, const struct partition *partition,
                                         const topoidx_set_t *a, const topoidx_set_t *b)
{
    return CALL_WITH_EXTENT(t, meet_within, t, partition, a, b);
}

/* Whether one object holds two different PUs, one of each set. `object` is one that `a` touches. */
static ALWAYS_INLINE bool meet(const topoidx_t *t, const struct tier *tier, size_t object,
                               const topoidx_set_t *a, const topoidx_set_t *b, enum extent extent)
{
    if (LIKELY(tier->partition->head.shape == SHAPE_DENSE && object != NO_ID)) {
        const uint64_t *held = dense_pus(t, tier->partition, object, extent);
        uint64_t beyond = 0;
        FOR_EACH_WORD (at, b, extent)
            if (b->words[at] & held[at])
                return true;
        FOR_EACH_WORD (at, a, extent)
            beyond |= a->words[at] & ~held[at];
        if (LIKELY(!beyond))
            return false;
    }
    if (tier->siblings.head.count)
        return meet_by_links(&tier->siblings, a, b, extent);
    return meet_by_objects(t, tier->partition, a, b);
}

/* The levels of the PUs that are in both sets, where some PUs lack a level. */
static NEVER_INLINE unsigned levels_of_common_pus(const topoidx_t *t, const topoidx_set_t *a,
                                                  const topoidx_set_t *b)
{
    unsigned levels = 0;
    FOR_EACH_WORD (at, a, ANY_SIZE)
        FOR_EACH_BIT (bit, a->words[at] & set_word(b, at))
            for (size_t i = 0; i < t->header->tier_count; i++)
                if (t->tables.tiers[i].id_of_pu[at * WORD_BITS + bit] != NO_ID)
                    levels |= t->tables.tiers[i].head.levels;
    return levels;
}

static ALWAYS_INLINE bool overlap(const topoidx_set_t *a, const topoidx_set_t *b,
                                  enum extent extent)
{
    if (extent == ANY_SIZE)
        return topoidx_set_intersects(a, b);
    FOR_EACH_BIT (at, summary_within(a, 0, extent) & summary_within(b, 0, extent))
        if (a->words[at] & b->words[at])
            return true;
    return false;
}

static int locality_of_any(const topoidx_t *t, const topoidx_set_t *a, const topoidx_set_t *b);

static ALWAYS_INLINE int locality(const topoidx_t *t, const topoidx_set_t *a,
                                  const topoidx_set_t *b, enum extent extent)
{
    unsigned shared = TOPOIDX_ON_NODE | t->levels_everywhere, open = t->levels_to_test;
    if (overlap(a, b, extent)) {
        if (LIKELY(t->levels_present == t->levels_of_every_pu))
            return (int)(shared | t->levels_present);
        if (extent != ANY_SIZE)
            return locality_of_any(t, a, b);
        shared |= levels_of_common_pus(t, a, b);
        open &= ~shared;
    }
    size_t first_a = set_first(a, extent), first_b = set_first(b, extent);
    for (const struct tier *tier = t->tables.tiers; open; tier++) {
        if (!(open & tier->head.levels))
            continue;
        size_t object = tier->id_of_pu[first_a];
        open &= ~(unsigned)tier->head.levels;
        if ((object == tier->id_of_pu[first_b] && object != NO_ID) ||
            meet(t, tier, object, a, b, extent))
            shared |= tier->head.levels;
        else
            open &= ~(unsigned)tier->head.inner;
    }
    return (int)shared;
}

static NEVER_INLINE int locality_of_any(const topoidx_t *t, const topoidx_set_t *a,
                                        const topoidx_set_t *b)
{
    if (!t)
        return FAIL(TOPOIDX_EINVAL, "topoidx_locality: t must not be NULL");
    a = set_or_empty(a);
    b = set_or_empty(b);
    TRY(check_pus(t, a));
    TRY(check_pus(t, b));
    return a->end && b->end ? locality(t, a, b, ANY_SIZE) : TOPOIDX_ON_NODE;
}

static ALWAYS_INLINE int check_and_compare(const topoidx_t *t, const topoidx_set_t *a,
                                           const topoidx_set_t *b, enum extent extent)
{
    if (LIKELY(a->end && b->end && holds_only_online(t, a, extent) &&
               holds_only_online(t, b, extent)))
        return locality(t, a, b, extent);
    return locality_of_any(t, a, b);
}

/* Apart from its caller, so that small machines do not save the registers that this needs. */
static NEVER_INLINE int locality_in_block(const topoidx_t *t, const topoidx_set_t *a,
                                          const topoidx_set_t *b)
{
    return check_and_compare(t, a, b, ONE_BLOCK);
}

static NEVER_INLINE int locality_in_word(const topoidx_t *t, const topoidx_set_t *a,
                                         const topoidx_set_t *b)
{
    return check_and_compare(t, a, b, ONE_WORD);
}

int topoidx_locality(const topoidx_t *t, const topoidx_set_t *a, const topoidx_set_t *b)
{
    if (UNLIKELY(!t || !a || !b || t->extent == ANY_SIZE))
        return locality_of_any(t, a, b);
    return t->extent == ONE_WORD ? locality_in_word(t, a, b) : locality_in_block(t, a, b);
}
