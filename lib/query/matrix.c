/*
 * The locality of all pairs, without visiting any pair. Each object gets a bitmap of the sets that
 * touch it; a set's row then comes from the bitmaps of the objects that it touches.
 */
#include <stdlib.h>
#include <string.h>

#include "query/objects.h"

#define STACK_WORDS 1024
#define LANES       8U

typedef uint16_t lanes __attribute__((vector_size(LANES * sizeof(uint16_t))));

struct matrix {
    const topoidx_t *t;
    const topoidx_set_t *const *sets;
    size_t n;
    uint64_t *bound;    /* the sets that are not empty */
    uint64_t *sharers;  /* those that share the tier in hand with the row in hand */
    uint64_t *touchers; /* by object, tier after tier */
};

/* `width` is the words in a bitmap of sets, and the constant 1 for up to 64 of them. */
static ALWAYS_INLINE void note_set(const struct matrix *work, size_t rank, size_t width)
{
    const topoidx_t *t = work->t;
    const topoidx_set_t *set = set_or_empty(work->sets[rank]);
    uint64_t *touchers = work->touchers + rank / WORD_BITS, bit = bit_of(rank);
    if (set->end)
        work->bound[rank / WORD_BITS] |= bit;
    for (size_t i = 0; i < t->header->tier_count; i++) {
        const struct tier *tier = &t->tables.tiers[i];
        FOR_EACH_ID (pu, set)
            if (LIKELY(tier->id_of_pu[pu] != NO_ID))
                touchers[tier->id_of_pu[pu] * width] |= bit;
        touchers += tier->partition->head.count * width;
    }
}

/* Adds `levels` to the cells of a row that a bitmap of sets names. */
static ALWAYS_INLINE void mark_cells(uint16_t *row, size_t n, const uint64_t *sets, size_t width,
                                     uint16_t levels)
{
    const lanes lane_bits = {1, 2, 4, 8, 16, 32, 64, 128};
    for (size_t at = 0; at < width; at++) {
        for (uint64_t rest = sets[at]; rest;) {
            size_t shift = lowest_bit(rest) / LANES * LANES, cell = at * WORD_BITS + shift;
            uint16_t chosen = (uint8_t)(rest >> shift);
            rest &= ~(UINT64_C(0xff) << shift);
            if (UNLIKELY(cell + LANES > n)) {
                FOR_EACH_BIT (lane, chosen)
                    row[cell + lane] |= levels;
                continue;
            }
            lanes cells;
            memcpy(&cells, row + cell, sizeof cells);
            cells |= (lanes)((lane_bits & chosen) == lane_bits) & levels;
            memcpy(row + cell, &cells, sizeof cells);
        }
    }
}

static ALWAYS_INLINE void mark_tiers(const struct matrix *work, const topoidx_set_t *set,
                                     uint16_t *row, size_t width)
{
    const topoidx_t *t = work->t;
    const uint64_t *touchers = work->touchers;
    uint64_t one_word, *sharers = width == 1 ? &one_word : work->sharers;
    for (size_t i = 0; i < t->header->tier_count; i++) {
        const struct tier *tier = &t->tables.tiers[i];
        memset(sharers, 0, width * sizeof *sharers);
        size_t previous = NO_ID;
        FOR_EACH_ID (pu, set) {
            size_t object = tier->id_of_pu[pu];
            if (UNLIKELY(object == NO_ID) || (width > 1 && object == previous))
                continue;
            previous = object;
            for (size_t at = 0; at < width; at++)
                sharers[at] |= touchers[object * width + at];
        }
        mark_cells(row, work->n, sharers, width, tier->head.levels);
        touchers += tier->partition->head.count * width;
    }
}

static ALWAYS_INLINE void fill_matrix(const struct matrix *work, uint16_t *out, size_t width)
{
    size_t n = work->n;
    for (size_t rank = 0; rank < n; rank++)
        note_set(work, rank, width);
    /* The last row serves as the blank for the others until its own turn. */
    uint16_t *blank = out + (n - 1) * n;
    for (size_t i = 0; i < n; i++)
        blank[i] = TOPOIDX_ON_NODE;
    mark_cells(blank, n, work->bound, width, work->t->header->levels_everywhere);
    for (size_t rank = 0; rank < n; rank++) {
        uint16_t *row = out + rank * n;
        if (!has_bit(work->bound, rank)) {
            for (size_t i = 0; i < n; i++)
                row[i] = TOPOIDX_ON_NODE;
            continue;
        }
        if (row != blank)
            memcpy(row, blank, n * sizeof *row);
        mark_tiers(work, work->sets[rank], row, width);
    }
}

int topoidx_locality_matrix(const topoidx_t *t, const topoidx_set_t *const *sets, size_t n,
                            uint16_t *out)
{
    if (!t || (n && (!sets || !out)))
        return FAIL_NULL("t, sets and out");
    if (n > TOPOIDX_MAX_ID + 1)
        return FAIL(TOPOIDX_ELIMIT, "%zu sets are past the limit of %d", n, TOPOIDX_MAX_ID + 1);
    TRY(tix_check_pu_sets(t, sets, n));
    if (!n)
        return 0;
    size_t width = words_for(n), bitmaps = 2;
    for (size_t i = 0; i < t->header->tier_count; i++)
        bitmaps += t->tables.tiers[i].partition->head.count;
    uint64_t on_stack[STACK_WORDS];
    uint64_t *words = bitmaps * width <= STACK_WORDS
                          ? memset(on_stack, 0, bitmaps * width * sizeof *words)
                          : calloc(bitmaps * width, sizeof *words);
    if (!words)
        return FAIL_NO_MEMORY();
    struct matrix work = {t, sets, n, words, words + width, words + 2 * width};
    if (width == 1)
        fill_matrix(&work, out, 1);
    else
        fill_matrix(&work, out, width);
    if (words != on_stack)
        free(words);
    return 0;
}
