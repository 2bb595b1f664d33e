/* Bitmaps as arrays of 64-bit words. */
#ifndef TOPOIDX_BASE_BITS_H
#define TOPOIDX_BASE_BITS_H

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

constexpr unsigned WORD_BITS = 64;
constexpr size_t LONG_BITS = ULONG_WIDTH;
constexpr size_t LONGS_PER_WORD = WORD_BITS / LONG_BITS;
constexpr uint64_t ALL_BITS = UINT64_MAX;

static inline size_t words_for(size_t bit_count)
{
    return (bit_count + WORD_BITS - 1) / WORD_BITS;
}

static inline uint64_t bit_of(size_t id)
{
    return UINT64_C(1) << (id % WORD_BITS);
}

/* The word must not be zero, here and in highest_bit. */
static inline size_t lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

static inline size_t highest_bit(uint64_t word)
{
    return WORD_BITS - 1 - (unsigned)__builtin_clzll(word);
}

static inline int count_bits(uint64_t word)
{
    return __builtin_popcountll(word);
}

/* For qsort. */
static inline int compare_words(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static inline uint64_t rotate_left(uint64_t word, unsigned distance)
{
    return word << (distance % WORD_BITS) | word >> (-distance % WORD_BITS);
}

static inline bool has_bit(const uint64_t *words, size_t id)
{
    return words[id / WORD_BITS] >> (id % WORD_BITS) & 1;
}

static inline void add_bit(uint64_t *words, size_t id)
{
    words[id / WORD_BITS] |= bit_of(id);
}

/* The bits of word `at` that lie in a range which reaches that word. */
static inline uint64_t range_in_word(size_t first, size_t last, size_t at)
{
    uint64_t from_first = at == first / WORD_BITS ? ALL_BITS << (first % WORD_BITS) : ALL_BITS;
    uint64_t up_to_last = at == last / WORD_BITS ? ALL_BITS >> (~last % WORD_BITS) : ALL_BITS;
    return from_first & up_to_last;
}

/* Runs its body with `bit` at each set position of a word, lowest first. */
#define FOR_EACH_BIT(bit, word)                                                                    \
    for (uint64_t bit##_rest = (word), (bit) = 0;                                                  \
         bit##_rest && ((bit) = lowest_bit(bit##_rest), true); bit##_rest &= bit##_rest - 1)

#endif
