/* Writing ids as a list. */
#ifndef TOPOIDX_SET_FORMAT_H
#define TOPOIDX_SET_FORMAT_H

#include "base/bits.h"
#include "base/text.h"

/* 43 numbers of five digits, their separators, and put_decimal's spare. */
constexpr size_t LONGEST_LIST_WORD = 264;

/* '-' follows ',' in ASCII, which saves a branch that no processor could predict. */
static inline char separator_after(uint64_t ends, size_t bit)
{
    return (char)('-' - (ends >> bit & 1));
}

/*
 * Writes one word's part of a list, with a separator after each number. Only ids that start or end
 * a run are written, which the words `below` and `above` help to tell: 2,3,4,7 gives "2-4,7,".
 */
static ALWAYS_INLINE char *put_list_word(char *at, size_t base, uint64_t below, uint64_t word,
                                         uint64_t above)
{
    uint64_t starts = word & ~(word << 1 | below >> (WORD_BITS - 1));
    uint64_t ends = word & ~(word >> 1 | above << (WORD_BITS - 1));
    FOR_EACH_BIT (bit, starts | ends) {
        at = put_decimal(at, base + bit);
        *at++ = separator_after(ends, bit);
    }
    return at;
}

/* Writes words[first] to words[end - 1] as a list, with a comma after it unless it is empty. */
static ALWAYS_INLINE char *put_list(struct text *text, char *at, const uint64_t *words,
                                    size_t first, size_t end)
{
    uint64_t below = 0;
    for (size_t i = first; i < end; below = words[i++])
        if (words[i])
            at = put_list_word(text_make_room(text, at), i * WORD_BITS, below, words[i],
                               i + 1 < end ? words[i + 1] : 0);
    return at;
}

struct brief_list {
    char text[160];
};

/* A list for a message: "none" if it is empty, and with "..." for the end of a long one. */
const char *tix_brief_list(struct brief_list *brief, const uint64_t *words, size_t first,
                           size_t end);

#endif
