/* Ids gathered on the stack, so that a call allocates nothing and changes its output last. */
#ifndef TOPOIDX_SET_DRAFT_H
#define TOPOIDX_SET_DRAFT_H

#include <string.h>

#include "set/set.h"

/* Only the window from `first` to `end` is valid, so a few ids never pay for zeroing 8 KB. */
struct draft {
    size_t first, end;
    uint64_t words[MAX_WORDS];
};

static inline void draft_init(struct draft *draft)
{
    draft->first = draft->end = 0;
}

/* Opens a window from word 0, into which ids can be put with no test. */
static inline void draft_init_zeroed(struct draft *draft, size_t end)
{
    draft->first = 0;
    draft->end = end;
    if (end <= 8)
        memset(draft->words, 0, 8 * sizeof *draft->words); /* a few stores, and no call */
    else
        memset(draft->words, 0, end * sizeof *draft->words);
}

static inline bool draft_covers(const struct draft *draft, size_t at)
{
    return at - draft->first < draft->end - draft->first;
}

void tix_draft_widen(struct draft *draft, size_t at);

static inline void draft_add_word(struct draft *draft, size_t at, uint64_t bits)
{
    if (LIKELY(draft_covers(draft, at))) {
        draft->words[at] |= bits;
        return;
    }
    if (!draft->end) {
        draft->first = at;
        draft->end = at + 1;
    } else if (at == draft->end) {
        draft->end++;
    } else if (at + 1 == draft->first) {
        draft->first--;
    } else {
        tix_draft_widen(draft, at);
    }
    draft->words[at] = bits;
}

static inline void draft_add(struct draft *draft, size_t id)
{
    draft_add_word(draft, id / WORD_BITS, bit_of(id));
}

static inline void draft_add_range(struct draft *draft, size_t first, size_t last)
{
    for (size_t at = first / WORD_BITS; at <= last / WORD_BITS; at++)
        draft_add_word(draft, at, range_in_word(first, last, at));
}

static inline uint64_t draft_word(const struct draft *draft, size_t at)
{
    return draft_covers(draft, at) ? draft->words[at] : 0;
}

static inline bool draft_has(const struct draft *draft, size_t id)
{
    return draft_word(draft, id / WORD_BITS) & bit_of(id);
}

/* Narrows the window to the words that hold ids, so that `end` is 0 if none does. */
static inline void draft_trim(struct draft *draft)
{
    while (draft->end > draft->first && !draft->words[draft->end - 1])
        draft->end--;
    while (draft->first < draft->end && !draft->words[draft->first])
        draft->first++;
    if (draft->first == draft->end)
        draft_init(draft);
}

static inline void draft_subtract(struct draft *draft, const uint64_t *words, size_t first,
                                  size_t end)
{
    for (size_t at = first > draft->first ? first : draft->first; at < end && at < draft->end; at++)
        draft->words[at] &= ~words[at];
}

static inline int draft_commit(const struct draft *draft, topoidx_set_t *set)
{
    return tix_set_assign(set, draft->words, draft->first, draft->end);
}

#endif
