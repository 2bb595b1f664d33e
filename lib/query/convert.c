#include "query/convert.h"

#include "index/link.h"

static ALWAYS_INLINE bool follow_at_scale(const struct links *links, int scale,
                                          const struct window *in, struct draft *out)
{
    for (size_t at = in->first, end = in->end; at < end; at++) {
        uint64_t word = in->words[at], unlinked = word;
        if (!word)
            continue;
        const struct link *stop = links->list + links->start[at + 1];
        for (const struct link *link = links->list + links->start[at]; link < stop; link++) {
            out->words[link->other_word] |= follow_link(link, scale, word);
            unlinked &= ~link->bits;
        }
        if (UNLIKELY(unlinked))
            return false;
    }
    return true;
}

/* Translates all the ids of a word at once. False where some id has no link. */
static ALWAYS_INLINE bool follow_links(const struct links *links, const struct window *in,
                                       size_t out_words, struct draft *out)
{
    draft_init_zeroed(out, out_words);
    int scale = links->head.scale;
    return scale == 1   ? follow_at_scale(links, 1, in, out)
           : scale == 2 ? follow_at_scale(links, 2, in, out)
                        : follow_at_scale(links, scale, in, out);
}

/* For small objects without links. False if a PU has no id. */
static bool scatter(const struct partition *partition, const struct window *pus,
                    struct draft *objects)
{
    size_t count = partition->head.count;
    draft_init_zeroed(objects, words_for(count));
    for (size_t at = pus->first, end = pus->end; at < end; at++) {
        const uint16_t *id_of_pu = partition->id_of_pu + at * WORD_BITS;
        FOR_EACH_BIT (bit, pus->words[at]) {
            if (UNLIKELY(id_of_pu[bit] >= count))
                return false;
            add_bit(objects->words, id_of_pu[bit]);
        }
    }
    return true;
}

bool tix_objects_of_pus(const topoidx_t *t, int column, const struct window *pus,
                        struct draft *objects)
{
    const struct partition *partition = t->of_column[column];
    if (partition->from_pus.head.count
            ? follow_links(&partition->from_pus, pus, words_for(partition->head.count), objects)
            : partition->head.shape != SHAPE_DENSE && column != TOPOIDX_NUMA &&
                  scatter(partition, pus, objects))
        return true;
    draft_init(objects);
    uint64_t lacking = 0;
    for (size_t at = pus->first; at < pus->end; at++)
        if (pus->words[at])
            lacking |= add_objects_of_word(t, column, at, pus->words[at], objects);
    return !lacking;
}

void tix_pus_of_objects(const topoidx_t *t, int column, const struct window *objects,
                        struct draft *pus)
{
    const struct partition *partition = t->of_column[column];
    if (partition->to_pus.head.count &&
        follow_links(&partition->to_pus, objects, t->word_count, pus))
        return;
    draft_init(pus);
    for (size_t at = objects->first; at < objects->end; at++) {
        FOR_EACH_BIT (bit, objects->words[at]) {
            struct object_pus held;
            get_object_pus(partition, at * WORD_BITS + bit, &held);
            for (size_t i = 0; i < held.count; i++)
                if (held.bits[i])
                    draft_add_word(pus, held.word[i], held.bits[i]);
        }
    }
}
