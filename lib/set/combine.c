/* Changing one set by another. */
#include "set/set.h"

int topoidx_set_union(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (!set || !other)
        return FAIL_NULL("set and other");
    TRY(set_reserve(set, other->end));
    FOR_EACH_WORD (at, other)
        set->words[at] |= other->words[at];
    for (size_t block = 0; block < set_blocks(other); block++)
        set->summary[block] |= other->summary[block];
    if (other->end > set->end)
        set->end = other->end;
    return 0;
}

int topoidx_set_copy(topoidx_set_t *set, const topoidx_set_t *other)
{
    if (!set || !other)
        return FAIL_NULL("set and other");
    if (set == other)
        return 0;
    TRY(set_reserve(set, other->end));
    if (set->end > other->end)
        topoidx_set_clear(set);
    memcpy(set->words, other->words, other->end * sizeof *set->words);
    for (size_t block = 0; block < set_blocks(other); block++)
        set->summary[block] = other->summary[block];
    set->end = other->end;
    return 0;
}

/* Keeps the ids that are in `other` or, with a `flip` of all ones, those that are not. */
static int keep(topoidx_set_t *set, const topoidx_set_t *other, uint64_t flip)
{
    FOR_EACH_WORD (at, set)
        if (!(set->words[at] &= set_word(other, at) ^ flip))
            set->summary[at / BLOCK_WORDS] &= ~bit_of(at);
    set_trim(set);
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
