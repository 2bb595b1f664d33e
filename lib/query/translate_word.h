/* Translating to and from sets of one word, where no draft is needed. */
#ifndef TOPOIDX_QUERY_TRANSLATE_WORD_H
#define TOPOIDX_QUERY_TRANSLATE_WORD_H

#include "query/objects.h"

/* On a machine of one word, the PUs of some objects, which must exist. */
static ALWAYS_INLINE uint64_t pus_in_word(const struct partition *partition, uint64_t objects)
{
    uint64_t pus = 0;
    if (partition->head.shape == SHAPE_SINGLE)
        FOR_EACH_BIT (object, objects)
            pus |= bit_of(partition->first_pu[object]);
    else
        FOR_EACH_BIT (object, objects)
            pus |= partition->span_bits[object];
    return pus;
}

/* Replaces the PUs of a machine of one word with their ids. False if one has none. */
static ALWAYS_INLINE bool number_word(const uint16_t *id_of_pu, uint64_t *word)
{
    uint64_t ids = 0;
    size_t any = 0;
    FOR_EACH_BIT (pu, *word) {
        size_t id = id_of_pu[pu];
        ids |= bit_of(id);
        any |= id;
    }
    *word = ids;
    return any < WORD_BITS;
}

/* The objects of a dense partition that some PUs touch or, with `whole`, cover. */
static ALWAYS_INLINE uint64_t test_each_object(const struct partition *partition,
                                               const uint64_t *pus, size_t word_count, bool whole)
{
    uint64_t objects = 0;
    for (size_t object = partition->head.count; object-- > 0;) {
        const uint64_t *held = partition->span_bits + object * word_count;
        uint64_t inside = 0, outside = 0;
        for (size_t at = 0; at < word_count; at++) {
            inside |= held[at] & pus[at];
            outside |= held[at] & ~pus[at];
        }
        objects += objects + ((inside != 0) & !(whole & (outside != 0)));
    }
    return objects;
}

#endif
