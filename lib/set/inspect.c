/* Questions about sets. None can fail. */
#include "set/set.h"

/* Counts by bytes and adds up last, which compilers turn into vector code. */
static ALWAYS_INLINE int count_in_block(const uint64_t *words, size_t end)
{
    const uint64_t even_bytes = UINT64_C(0x00ff00ff00ff00ff);
    uint64_t sums = 0;
    for (size_t at = 0; at < end; at++) {
        uint64_t counts = count_bits_by_byte(words[at]);
        sums += (counts + (counts >> 8)) & even_bytes;
    }
    return (int)(sums * UINT64_C(0x0001000100010001) >> 48);
}

int topoidx_set_count(const topoidx_set_t *set)
{
    set = set_or_empty(set);
    if (set->end <= 1)
        return count_bits(set->words[0]);
    if (LIKELY(set->end <= BLOCK_WORDS))
        return count_in_block(set->words, set->end);
    int count = 0;
    FOR_EACH_WORD (at, set, ANY_SIZE)
        count += count_bits(set->words[at]);
    return count;
}

bool topoidx_set_contains(const topoidx_set_t *set, int id)
{
    return set && (unsigned)id / WORD_BITS < set->end && has_bit(set->words, (unsigned)id);
}

/* Whether `a`, which ends no later than `b`, has an id in it or, with a `flip`, outside it. */
static ALWAYS_INLINE bool has_id(const topoidx_set_t *a, const topoidx_set_t *b, uint64_t flip)
{
    size_t end = a->end;
    if (UNLIKELY(end > BLOCK_WORDS)) {
        FOR_EACH_WORD (at, a, ANY_SIZE)
            if (a->words[at] & (b->words[at] ^ flip))
                return true;
        return false;
    }
    for (size_t at = 0; at < end; at++)
        if (a->words[at] & (b->words[at] ^ flip))
            return true;
    return false;
}

bool topoidx_set_intersects(const topoidx_set_t *a, const topoidx_set_t *b)
{
    return a && b && (a->end < b->end ? has_id(a, b, 0) : has_id(b, a, 0));
}

bool topoidx_set_is_subset(const topoidx_set_t *part, const topoidx_set_t *whole)
{
    part = set_or_empty(part);
    whole = set_or_empty(whole);
    return part->end <= whole->end && !has_id(part, whole, ALL_BITS);
}

bool topoidx_set_equals(const topoidx_set_t *a, const topoidx_set_t *b)
{
    a = set_or_empty(a);
    b = set_or_empty(b);
    return a->end == b->end && !has_id(a, b, ALL_BITS) && !has_id(b, a, ALL_BITS);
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
