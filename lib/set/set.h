/* The inside of a set. */
#ifndef TOPOIDX_SET_SET_H
#define TOPOIDX_SET_SET_H

#include <string.h>
#include <topoidx.h>

#include "base/bits.h"
#include "base/error.h"

constexpr unsigned MAX_WORDS = (TOPOIDX_MAX_ID + 1) / WORD_BITS;
constexpr unsigned BLOCK_WORDS = WORD_BITS; /* that one summary word describes: 4096 ids */

/*
 * A bitmap with a summary of its non-zero words, so that work follows the ids that a set holds
 * and not how large they are. One block lies inside the set; larger ids move it to the heap once.
 */
struct topoidx_set {
    uint64_t *words;
    uint64_t *summary;
    uint32_t end;      /* one past the highest non-zero word */
    uint32_t capacity; /* in words; those from `end` on are zero */
    uint64_t own_summary;
    uint64_t own_words[BLOCK_WORDS];
};

/* What a NULL set is read as. */
[[gnu::visibility("hidden")]] extern const struct topoidx_set tix_empty_set;

[[nodiscard]] int tix_set_grow(topoidx_set_t *set);

/* Replaces a set's ids with words[first] to words[end - 1], which must not be its own. */
int tix_set_assign(topoidx_set_t *set, const uint64_t *words, size_t first, size_t end);

/* A plain bitmap seen as a set that may be read, for as long as the bitmap lasts. */
struct set_view {
    topoidx_set_t set;
    uint64_t summary[MAX_WORDS / BLOCK_WORDS];
};

const topoidx_set_t *tix_set_view(struct set_view *view, const uint64_t *words, size_t word_count);

static inline const topoidx_set_t *set_or_empty(const topoidx_set_t *set)
{
    return set ? set : &tix_empty_set;
}

static inline int set_reserve(topoidx_set_t *set, size_t word_count)
{
    return LIKELY(word_count <= set->capacity) ? 0 : tix_set_grow(set);
}

static inline uint64_t set_word(const topoidx_set_t *set, size_t at)
{
    return LIKELY(at < set->capacity) ? set->words[at] : 0;
}

static inline size_t set_blocks(const topoidx_set_t *set)
{
    return words_for(set->end);
}

/* One past the highest id. */
static inline size_t set_id_end(const topoidx_set_t *set)
{
    return set->end ? (set->end - 1) * (size_t)WORD_BITS + highest_bit(set->words[set->end - 1]) + 1
                    : 0;
}

/* Makes `end` true again after words have become zero. */
static inline void set_trim(topoidx_set_t *set)
{
    size_t blocks = set_blocks(set);
    while (blocks && !set->summary[blocks - 1])
        blocks--;
    set->end = blocks ? (blocks - 1) * BLOCK_WORDS + highest_bit(set->summary[blocks - 1]) + 1 : 0;
}

/* Runs its body with `at` at each non-zero word, lowest first. `break` does not leave it. */
#define FOR_EACH_WORD(at, set)                                                                     \
    for (size_t at##_base = 0, at##_end = (set)->end; at##_base < at##_end;                        \
         at##_base += BLOCK_WORDS)                                                                 \
        for (uint64_t at##_rest = (set)->summary[at##_base / BLOCK_WORDS], (at) = 0;               \
             at##_rest && ((at) = at##_base + lowest_bit(at##_rest), true);                        \
             at##_rest &= at##_rest - 1)

/* The same for each id. */
#define FOR_EACH_ID(id, set)                                                                       \
    FOR_EACH_WORD (id##_word, set)                                                                 \
        for (uint64_t id##_rest = (set)->words[id##_word], (id) = 0;                               \
             id##_rest && ((id) = id##_word * WORD_BITS + lowest_bit(id##_rest), true);            \
             id##_rest &= id##_rest - 1)

/* The set must not be empty, here and in set_first. */
static inline size_t set_first_word(const topoidx_set_t *set)
{
    size_t block = 0;
    while (UNLIKELY(!set->summary[block]))
        block++;
    return block * BLOCK_WORDS + lowest_bit(set->summary[block]);
}

static inline size_t set_first(const topoidx_set_t *set)
{
    size_t at = set_first_word(set);
    return at * WORD_BITS + lowest_bit(set->words[at]);
}

static inline bool sets_intersect(const topoidx_set_t *a, const topoidx_set_t *b)
{
    for (size_t base = 0; base < a->end && base < b->end; base += BLOCK_WORDS)
        FOR_EACH_BIT (at, a->summary[base / BLOCK_WORDS] & b->summary[base / BLOCK_WORDS])
            if (a->words[base + at] & b->words[base + at])
                return true;
    return false;
}

/* The bitmap must have as many words as the set. */
static inline bool set_lies_within(const topoidx_set_t *set, const uint64_t *bitmap)
{
    FOR_EACH_WORD (at, set)
        if (set->words[at] & ~bitmap[at])
            return false;
    return true;
}

/* tix_set_assign for ids below 64, without the call: translate-set has 6 ns in all at 16 PUs. */
static inline int set_assign_word(topoidx_set_t *set, uint64_t word)
{
    if (UNLIKELY(set->end > 1))
        topoidx_set_clear(set);
    set->words[0] = word;
    set->summary[0] = set->end = word != 0;
    return 0;
}

#endif
