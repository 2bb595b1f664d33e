/* The inside of a set. */
#ifndef TOPOIDX_SET_SET_H
#define TOPOIDX_SET_SET_H

#include <topoidx.h>

#include "base/bits.h"
#include "base/error.h"

#define MAX_WORDS   ((TOPOIDX_MAX_ID + 1) / WORD_BITS)
#define BLOCK_WORDS WORD_BITS /* the words that one summary word describes: 4096 ids */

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
extern const struct topoidx_set tix_empty_set __attribute__((visibility("hidden")));

int tix_set_grow(topoidx_set_t *set);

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

/*
 * Runs its body with `at` at each non-zero word, lowest first. Leave it by `return`, not `break`.
 * Hot code is compiled a second time with `blocks` as the constant 1, which drops the outer loop.
 */
#define FOR_EACH_WORD(at, set, blocks)                                                             \
    for (size_t at##_block = 0; at##_block < (blocks); at##_block++)                               \
        for (uint64_t at##_rest = (set)->summary[at##_block], (at) = 0;                            \
             at##_rest && ((at) = at##_block * BLOCK_WORDS + lowest_bit(at##_rest), true);         \
             at##_rest &= at##_rest - 1)

static inline size_t set_blocks(const topoidx_set_t *set)
{
    return words_for(set->end);
}

/* Runs its body with each id of a set, lowest first. Leave it by `return`. */
#define FOR_EACH_ID(id, set)                                                                       \
    FOR_EACH_WORD (id##_word, set, set_blocks(set))                                                \
        for (uint64_t id##_rest = (set)->words[id##_word], (id) = 0;                               \
             id##_rest && ((id) = id##_word * WORD_BITS + lowest_bit(id##_rest), true);            \
             id##_rest &= id##_rest - 1)

/* Zero for an empty set. */
static inline size_t set_first_word(const topoidx_set_t *set)
{
    if (LIKELY(set->summary[0]))
        return lowest_bit(set->summary[0]);
    FOR_EACH_WORD (at, set, set_blocks(set))
        return at;
    return 0;
}

/* The set must not be empty. */
static inline size_t set_first(const topoidx_set_t *set)
{
    size_t at = set_first_word(set);
    return at * WORD_BITS + lowest_bit(set->words[at]);
}

/* tix_set_assign for ids below 64, which is all that most machines need. */
static inline int set_assign_word(topoidx_set_t *set, uint64_t word)
{
    if (UNLIKELY(set->end > 1))
        topoidx_set_clear(set);
    set->words[0] = word;
    set->summary[0] = set->end = word != 0;
    return 0;
}

#endif
