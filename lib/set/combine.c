/* Changing one set by another. */
#include <string.h>

#include "set/set.h"

int topoidx_set_union(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (!set || !other)
        return FAIL_NULL("set and other");
    TRY(set_reserve(set, other->end));
    uint64_t *words = set->words;
    const uint64_t *added = other->words;
    for (size_t block = 0, blocks = set_blocks(other); block < blocks; block++) {
        FOR_EACH_BIT (at, other->summary[block])
            words[block * BLOCK_WORDS + at] |= added[block * BLOCK_WORDS + at];
        set->summary[block] |= other->summary[block];
    }
    if (other->end > set->end)
        set->end = other->end;
    return 0;
}

int topoidx_set_copy(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (!set || !other)
        return FAIL_NULL("set and other");
    size_t end = set->end > other->end ? set->end : other->end;
    if (end <= 1)
        return set_assign_word(set, other->words[0]);
    if (set == other)
        return 0;
    if (end > BLOCK_WORDS || end > other->capacity) {
        TRY(set_reserve(set, other->end));
        topoidx_set_clear(set);
        return topoidx_set_union(set, other);
    }
    set->summary[0] = other->summary[0];
    set->end = other->end;
    memcpy(set->words, other->words, end * sizeof *set->words);
    return 0;
}

/* Keeps the ids that are in `other` or, with a `flip` of all ones, those that are not. */
static ALWAYS_INLINE void keep(topoidx_set_t *set, const topoidx_set_t *other, uint64_t flip)
{
    for (size_t block = 0, blocks = set_blocks(set); block < blocks; block++) {
        bool is_beyond = block * BLOCK_WORDS >= other->end;
        uint64_t *words = set->words + block * BLOCK_WORDS, summary = set->summary[block];
        const uint64_t *others =
            is_beyond ? tix_empty_set.words : other->words + block * BLOCK_WORDS;
        FOR_EACH_BIT (at, summary)
            summary ^= (uint64_t) !(words[at] &= others[at] ^ flip) << at;
        set->summary[block] = summary;
    }
    set_trim(set);
}

int topoidx_set_intersect(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (!set || !other)
        return FAIL_NULL("set and other");
    keep(set, other, 0);
    return 0;
}

int topoidx_set_subtract(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (!set || !other)
        return FAIL_NULL("set and other");
    keep(set, other, ALL_BITS);
    return 0;
}
