/* Following links: translating all the ids of a word at once. */
#ifndef TOPOIDX_QUERY_LINKS_H
#define TOPOIDX_QUERY_LINKS_H

#include "index/index.h"
#include "set/draft.h"

/* Moves bit n to bit 2n. */
static ALWAYS_INLINE uint64_t double_spacing(uint64_t bits)
{
    bits = (bits | bits << 16) & UINT64_C(0x0000ffff0000ffff);
    bits = (bits | bits << 8) & UINT64_C(0x00ff00ff00ff00ff);
    bits = (bits | bits << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits | bits << 2) & UINT64_C(0x3333333333333333);
    return (bits | bits << 1) & UINT64_C(0x5555555555555555);
}

/* Moves bit 2n to bit n. */
static ALWAYS_INLINE uint64_t halve_spacing(uint64_t bits)
{
    bits = (bits | bits >> 1) & UINT64_C(0x3333333333333333);
    bits = (bits | bits >> 2) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits | bits >> 4) & UINT64_C(0x00ff00ff00ff00ff);
    bits = (bits | bits >> 8) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(bits | bits >> 16);
}

static ALWAYS_INLINE uint64_t follow_link(const struct link *link, int scale, uint64_t word)
{
    uint64_t bits = (word & link->bits) >> link->down;
    for (; scale > 0; scale--)
        bits = double_spacing(bits);
    for (; scale < 0; scale++)
        bits = halve_spacing(bits);
    return rotate_left(bits, link->up);
}

/* For machines of one word. Like follow_links, it is false where some id has no link. */
static ALWAYS_INLINE bool follow_word(const struct links *links, uint64_t *word)
{
    uint64_t unlinked = *word, result = 0;
    for (const struct link *link = links->list; link < links->list + links->head.count; link++) {
        result |= follow_link(link, links->head.scale, *word);
        unlinked &= ~link->bits;
    }
    *word = result;
    return !unlinked;
}

static ALWAYS_INLINE bool follow_links(const struct links *links, size_t source_words,
                                       const uint64_t *words, size_t first, size_t end,
                                       struct draft *out)
{
    if (!links->head.count || end > source_words)
        return false;
    draft_init(out);
    int scale = links->head.scale;
    for (size_t at = first; at < end; at++) {
        uint64_t word = words[at], unlinked = word;
        if (!word)
            continue;
        const struct link *stop = links->list + links->start[at + 1];
        for (const struct link *link = links->list + links->start[at]; link < stop; link++) {
            draft_add_word(out, link->other_word, follow_link(link, scale, word));
            unlinked &= ~link->bits;
        }
        if (UNLIKELY(unlinked))
            return false;
    }
    return true;
}

#endif
