/* Questions about sets. None can fail. */
#include "set/set.h"

int topoidx_set_count(const topoidx_set_t *set)
{
    set = set_or_empty(set);
    int count = 0;
    FOR_EACH_WORD (at, set, ANY_SIZE)
        count += count_bits(set->words[at]);
    return count;
}

bool topoidx_set_contains(const topoidx_set_t *set, int id)
{
    return set && (unsigned)id / WORD_BITS < set->end && has_bit(set->words, (unsigned)id);
}

bool topoidx_set_intersects(const topoidx_set_t *a, const topoidx_set_t *b)
{
    if (!a || !b)
        return false;
    for (size_t block = 0; block * BLOCK_WORDS < a->end && block * BLOCK_WORDS < b->end; block++)
        FOR_EACH_BIT (at, a->summary[block] & b->summary[block])
            if (a->words[block * BLOCK_WORDS + at] & b->words[block * BLOCK_WORDS + at])
                return true;
    return false;
}

bool topoidx_set_is_subset(const topoidx_set_t *part, const topoidx_set_t *whole)
{
    part = set_or_empty(part);
    whole = set_or_empty(whole);
    if (part->end > whole->end)
        return false;
    FOR_EACH_WORD (at, part, ANY_SIZE)
        if (part->words[at] & ~whole->words[at])
            return false;
    return true;
}

bool topoidx_set_equals(const topoidx_set_t *a, const topoidx_set_t *b)
{
    a = set_or_empty(a);
    b = set_or_empty(b);
    if (a->end != b->end)
        return false;
    for (size_t block = 0; block < set_blocks(a); block++)
        if (a->summary[block] != b->summary[block])
            return false;
    FOR_EACH_WORD (at, a, ANY_SIZE)
        if (a->words[at] != b->words[at])
            return false;
    return true;
}

int topoidx_set_next(const topoidx_set_t *set, int previous)
{
    size_t id = previous < 0 ? 0 : (size_t)previous + 1;
    size_t at = id / WORD_BITS;
    if (!set || at >= set->end)
        return -1;
    uint64_t rest = set->words[at] >> (id % WORD_BITS);
    if (rest)
        return (int)(id + lowest_bit(rest));
    if (++at == set->end)
        return -1;
    while (!(rest = set->summary[at / BLOCK_WORDS] >> (at % BLOCK_WORDS)))
        at = (at / BLOCK_WORDS + 1) * BLOCK_WORDS;
    at += lowest_bit(rest);
    return (int)(at * WORD_BITS + lowest_bit(set->words[at]));
}
