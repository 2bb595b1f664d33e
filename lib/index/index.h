/* The index: one block of facts and flat tables, and a handle that points into it. */
#ifndef TOPOIDX_INDEX_INDEX_H
#define TOPOIDX_INDEX_INDEX_H

#include "index/format.h"
#include "index/space.h"
#include "set/set.h"
#include "snapshot/snapshot.h"

/* A mapping from P#, a word at a time. */
struct links {
    struct links_header head;
    const uint32_t *start; /* by source word, and one more */
    const struct link *list;
};

/* A division of the PUs into objects. Columns that divide them alike share one. */
struct partition {
    struct partition_header head;
    const uint16_t *id_of_pu;   /* by P# */
    const uint16_t *first_pu;   /* by id */
    const uint32_t *span_start; /* by id, and one more */
    const uint16_t *span_word;
    const uint64_t *span_bits;
    struct links from_pus; /* to its ids */
};

/* A partition as locality tests it. Tiers go from the fewest objects to the most. */
struct tier {
    struct tier_header head;
    const uint16_t *id_of_pu;
    const struct partition *partition;
    struct links siblings; /* from each P# to the others of its object, with a scale of 0 */
};

/* P# by logical id, and a hash table that leads back. */
struct labels {
    struct label_header head;
    const int32_t *os_index;
    const uint16_t *slots;
};

struct tables {
    struct partition partitions[COLUMN_COUNT];
    struct tier tiers[LEVEL_COUNT];
    struct labels labels[LABEL_COUNT];
};

/*
 * Partitions by space, so that one id is translated with no look-up before it: the floor of
 * logical-to-physical leaves about one cycle over a bare call. Without a column, the masks are 0.
 */
struct routes {
    uint32_t limit[SPACE_END];
    uint32_t partition_bit[SPACE_END];
    uint32_t nests_in[SPACE_END];
    const uint16_t *first_pu[SPACE_END];
    const uint16_t *id_of_pu[SPACE_END];
};

struct topoidx {
    struct routes routes;
    size_t word_count;
    bool fits_word; /* all P#, and the ids of every column, are below 64 */
    unsigned levels_everywhere, levels_of_every_pu;
    size_t solid_words;      /* the leading words of `online` that have no hole */
    unsigned levels_to_test; /* those of tiers that sets can share without sharing a PU */
    unsigned levels_present;
    bool nodes_overlap;
    const struct tier *tiers_end;
    const struct partition *of_column[COLUMN_COUNT];
    struct facts facts;
    const struct index_header *header; /* the start of the cache */
    size_t cache_size;
    struct tables tables;
    void *block; /* which all of these point into */
    topoidx_origin_t origin;
    const char *why_discovered; /* static text */
};

static inline size_t label_slot(int32_t os_index, size_t slot_count)
{
    return ((uint32_t)os_index * UINT32_C(0x9e3779b1) >> 16) & (slot_count - 1);
}

/* The slot that holds a P#, or the free one where it belongs. */
static inline size_t find_label_slot(const struct labels *labels, int32_t os_index)
{
    size_t slot = label_slot(os_index, labels->head.slot_count);
    while (labels->slots[slot] != NO_ID && labels->os_index[labels->slots[slot]] != os_index)
        slot = (slot + 1) & (labels->head.slot_count - 1);
    return slot;
}

/* The column whose objects decide whether a level is shared. */
static inline int column_of_locality(topoidx_level_t level)
{
    return level == TOPOIDX_NUMA ? COLUMN_WIDEST_NUMA : level;
}

int tix_index_build(struct arena *arena, const struct facts *facts, topoidx_t **out);

/* Whether this very code wrote a cache. */
bool tix_is_current(struct cache cache);

/* Checks a current cache, and makes an index that takes over the block, unless that fails. */
int tix_index_adopt(void *block, const struct facts *facts, struct cache cache, topoidx_t **out);

#endif
