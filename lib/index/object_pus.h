#ifndef TOPOIDX_INDEX_OBJECT_PUS_H
#define TOPOIDX_INDEX_OBJECT_PUS_H

#include "index/index.h"

/* An object's PUs, as the words of a bitmap of P#. */
struct object_pus {
    size_t count;
    const uint16_t *word;
    const uint64_t *bits;
    uint16_t own_word;
    uint64_t own_bits;
};

static inline void get_object_pus(const struct partition *partition, size_t object,
                                  struct object_pus *pus)
{
    if (partition->head.shape == SHAPE_SINGLE) {
        pus->own_word = partition->first_pu[object] / WORD_BITS;
        pus->own_bits = bit_of(partition->first_pu[object]);
        pus->count = 1;
        pus->word = &pus->own_word;
        pus->bits = &pus->own_bits;
        return;
    }
    size_t start = partition->span_start[object];
    pus->count = partition->span_start[object + 1] - start;
    pus->word = partition->span_word + start;
    pus->bits = partition->span_bits + start;
}

#endif
