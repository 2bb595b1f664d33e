/* Changing one set by another. */
#include "set/set.h"

int topoidx_set_union(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (!set || !other)
        return FAIL_NULL("set and other");
    TRY(set_reserve(set, other->end));
    uint64_t *words = set->words;
    const uint64_t *added = other->words;
    if (LIKELY(other->end <= BLOCK_WORDS)) {
        for (size_t at = 0, end = other->end; at < end; at++)
            words[at] |= added[at];
        set->summary[0] |= other->summary[0];
    } else {
        FOR_EACH_WORD (at, other, ANY_SIZE) {
            words[at] |= added[at];
            add_bit(set->summary, at);
        }
    }
    if (other->end > set->end)
        set->end = other->end;
    return 0;
}

static NEVER_INLINE int copy_large(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (set == other)
        return 0;
    TRY(set_reserve(set, other->end));
    topoidx_set_clear(set);
    return topoidx_set_union(set, other);
}

int topoidx_set_copy(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (!set || !other)
        return FAIL_NULL("set and other");
    size_t end = set->end > other->end ? set->end : other->end;
    if (end <= 1)
        return set_assign_word(set, other->words[0]);
    return LIKELY(end <= BLOCK_WORDS) ? set_assign_block(set, other->words, other->summary[0])
                                      : copy_large(set, other);
}

/* Keeps the ids that are in `other` or, with a `flip` of all ones, those that are not. */
static ALWAYS_INLINE void keep_in_block(topoidx_set_t *set, size_t block, size_t end,
                                        const uint64_t *others, uint64_t flip)
{
    uint64_t *words = set->words + block * BLOCK_WORDS, summary = 0;
    for (size_t at = end; at-- > 0;)
        summary += summary + ((words[at] &= others[at] ^ flip) != 0);
    set->summary[block] = summary;
}

static NEVER_INLINE int keep_large(topoidx_set_t *set, const topoidx_set_t *other, uint64_t flip)
{
    for (size_t block = 0, blocks = set_blocks(set); block < blocks; block++)
        if (set->summary[block])
            keep_in_block(set, block, BLOCK_WORDS,
                          block < set_blocks(other) ? other->words + block * BLOCK_WORDS
                                                    : tix_empty_set.words,
                          flip);
    set_trim(set);
    return 0;
}

static ALWAYS_INLINE int keep(topoidx_set_t *set, const topoidx_set_t *other, uint64_t flip)
{
    if (UNLIKELY(set->end > BLOCK_WORDS))
        return keep_large(set, other, flip);
    keep_in_block(set, 0, set->end, other->words, flip);
    set->end = set->summary[0] ? (uint32_t)highest_bit(set->summary[0]) + 1 : 0;
    return 0;
}

int topoidx_set_intersect(topoidx_set_t *set, const topoidx_set_t *other)
{
    return set && other ? keep(set, other, 0) : FAIL_NULL("set and other");
}

int topoidx_set_subtract(topoidx_set_t *set, const topoidx_set_t *other)
{
    return set && other ? keep(set, other, ALL_BITS) : FAIL_NULL("set and other");
}
