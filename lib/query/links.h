/* Following links: translating all the ids of a word at once. */
#ifndef TOPOIDX_QUERY_LINKS_H
#define TOPOIDX_QUERY_LINKS_H

#include "index/link.h"
#include "query/convert.h"

/* For machines of one word. Like follow_links, it is false where some id has no link. */
static ALWAYS_INLINE bool follow_word(const struct links *links, uint64_t *word)
{
    uint64_t unlinked = *word, result = 0;
    const struct link *end = links->list + links->head.count;
    for (const struct link *link = links->list; link < end; link++) {
        result |= follow_link(link, links->head.scale, *word);
        unlinked &= ~link->bits;
    }
    *word = result;
    return !unlinked;
}

static ALWAYS_INLINE bool follow_links(const struct links *links, const struct window *in,
                                       struct draft *out)
{
    if (!links->head.count)
        return false;
    draft_init(out);
    int scale = links->head.scale;
    for (size_t at = in->first, end = in->end; at < end; at++) {
        uint64_t word = in->words[at], unlinked = word;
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
