/*
 * What two sets share. Tiers are tested from the widest inward, and one that is not shared rules
 * out all that lie inside it. `blocks` is the constant 1 on machines of up to 4096 PUs.
 */
#include "query/objects.h"

static ALWAYS_INLINE uint64_t word_of(const topoidx_set_t *set, size_t at, size_t blocks)
{
    return blocks == 1 ? set->words[at] : set_word(set, at);
}

static ALWAYS_INLINE size_t blocks_of(const topoidx_set_t *set, size_t blocks)
{
    return blocks == 1 ? 1 : set_blocks(set);
}

static ALWAYS_INLINE bool meet_by_links(const struct tier *tier, const topoidx_set_t *a,
                                        const topoidx_set_t *b, size_t blocks)
{
    FOR_EACH_WORD (at, a, blocks_of(a, blocks)) {
        const struct link *end = tier->links + tier->link_start[at + 1];
        for (const struct link *link = tier->links + tier->link_start[at]; link < end; link++)
            if (rotate_left(a->words[at] & link->bits, link->rotation) &
                word_of(b, link->other_word, blocks))
                return true;
    }
    return false;
}

/* Few objects: each that `a` touches is tried once, against the words of `b`. */
static ALWAYS_INLINE bool meet_in_dense(const topoidx_t *t, const struct partition *partition,
                                        const topoidx_set_t *a, const topoidx_set_t *b,
                                        size_t blocks)
{
    uint64_t tried = 0;
    FOR_EACH_WORD (at, a, blocks_of(a, blocks)) {
        for (uint64_t rest = a->words[at]; rest;) {
            size_t object = partition->id_of_pu[at * WORD_BITS + lowest_bit(rest)];
            rest &= rest - 1;
            if (UNLIKELY(object == NO_ID))
                continue;
            const uint64_t *held = partition->span_bits + object * t->word_count;
            rest &= ~held[at];
            if (tried & bit_of(object))
                continue;
            tried |= bit_of(object);
            FOR_EACH_WORD (other, b, blocks_of(b, blocks))
                if (held[other] & b->words[other])
                    return true;
        }
    }
    return false;
}

/* Many small objects: each that `a` touches is tried by its own words. */
static ALWAYS_INLINE bool meet_in_sparse(const struct partition *partition, const topoidx_set_t *a,
                                         const topoidx_set_t *b, size_t blocks)
{
    size_t previous = NO_ID;
    FOR_EACH_WORD (at, a, blocks_of(a, blocks)) {
        FOR_EACH_BIT (bit, a->words[at]) {
            size_t object = partition->id_of_pu[at * WORD_BITS + bit];
            if (object == previous || object == NO_ID)
                continue;
            previous = object;
            size_t end = partition->span_start[object + 1];
            for (size_t span = partition->span_start[object]; span < end; span++)
                if (partition->span_bits[span] & word_of(b, partition->span_word[span], blocks))
                    return true;
        }
    }
    return false;
}

/* Whether one object holds two different PUs, one of each set. */
static ALWAYS_INLINE bool meet(const topoidx_t *t, const struct tier *tier, const topoidx_set_t *a,
                               const topoidx_set_t *b, size_t blocks)
{
    if (tier->head.link_count)
        return meet_by_links(tier, a, b, blocks);
    if (tier->partition->head.shape == SHAPE_DENSE)
        return meet_in_dense(t, tier->partition, a, b, blocks);
    return tier->partition->head.shape == SHAPE_SPARSE &&
           meet_in_sparse(tier->partition, a, b, blocks);
}

/* The levels of the PUs that are in both sets, where some PUs lack a level. */
static NEVER_INLINE unsigned levels_of_common_pus(const topoidx_t *t, const topoidx_set_t *a,
                                                  const topoidx_set_t *b)
{
    unsigned levels = 0;
    FOR_EACH_WORD (at, a, set_blocks(a))
        FOR_EACH_BIT (bit, a->words[at] & set_word(b, at))
            for (size_t i = 0; i < t->header->tier_count; i++)
                if (t->tables.tiers[i].id_of_pu[at * WORD_BITS + bit] != NO_ID)
                    levels |= t->tables.tiers[i].head.levels;
    return levels;
}

static ALWAYS_INLINE bool overlap(const topoidx_set_t *a, const topoidx_set_t *b, size_t blocks)
{
    if (blocks != 1)
        return topoidx_set_intersects(a, b);
    FOR_EACH_BIT (at, a->summary[0] & b->summary[0])
        if (a->words[at] & b->words[at])
            return true;
    return false;
}

static ALWAYS_INLINE int locality(const topoidx_t *t, const topoidx_set_t *a,
                                  const topoidx_set_t *b, size_t blocks)
{
    unsigned shared = TOPOIDX_ON_NODE | t->header->levels_everywhere, open = t->levels_to_test;
    if (overlap(a, b, blocks)) {
        if (LIKELY(t->levels_present == t->header->levels_of_every_pu))
            return (int)(shared | t->levels_present);
        shared |= levels_of_common_pus(t, a, b);
        open &= ~shared;
    }
    size_t first_a = set_first(a), first_b = set_first(b);
    for (const struct tier *tier = t->tables.tiers; open; tier++) {
        if (!(open & tier->head.levels))
            continue;
        size_t object = tier->id_of_pu[first_a];
        open &= ~(unsigned)tier->head.levels;
        if ((object == tier->id_of_pu[first_b] && object != NO_ID) || meet(t, tier, a, b, blocks))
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
    return a->end && b->end ? locality(t, a, b, MAX_WORDS / BLOCK_WORDS) : TOPOIDX_ON_NODE;
}

int topoidx_locality(const topoidx_t *t, const topoidx_set_t *a, const topoidx_set_t *b)
{
    if (LIKELY(t && a && b && t->word_count <= BLOCK_WORDS && a->end && b->end &&
               holds_only_online(t, a) && holds_only_online(t, b)))
        return locality(t, a, b, 1);
    return locality_of_any(t, a, b);
}
