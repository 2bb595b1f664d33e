/* Questions about sets. None can fail. */
#include "set/set.h"

int topoidx_set_count(const topoidx_set_t *set)
{
    set = set_or_empty(set);
    int count = 0;
    FOR_EACH_WORD (at, set)
        count += count_bits(set->words[at]);
    return count;
}

bool topoidx_set_contains(const topoidx_set_t *set, int id)
{
    return set && (unsigned)id / WORD_BITS < set->end && has_bit(set->words, (unsigned)id);
}

bool topoidx_set_intersects(const topoidx_set_t *a, const topoidx_set_t *b)
{
    return a && b && sets_intersect(a, b);
}

bool topoidx_set_is_subset(const topoidx_set_t *part, const topoidx_set_t *whole)
{
    part = set_or_empty(part);
    whole = set_or_empty(whole);
    return part->end <= whole->end && set_lies_within(part, whole->words);
}

bool topoidx_set_equals(const topoidx_set_t *a, const topoidx_set_t *b)
{
    a = set_or_empty(a);
    b = set_or_empty(b);
    return a->end == b->end && set_lies_within(a, b->words) && set_lies_within(b, a->words);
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
