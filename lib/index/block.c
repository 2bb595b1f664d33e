#include "index/block.h"

#include <string.h>

enum pass {
    MEASURE,
    FILL,
    ATTACH
};

struct cursor {
    enum pass pass;
    char *block;
    uint64_t size, offset;
};

static ALWAYS_INLINE const void *place(struct cursor *cursor, const void *const *table,
                                       uint64_t size)
{
    char *at = nullptr;
    if (cursor->pass != MEASURE && cursor->offset <= cursor->size)
        at = cursor->block + cursor->offset;
    if (cursor->pass == FILL && at && size)
        memcpy(at, *table, size);
    cursor->offset += aligned(size);
    return at;
}

#define PLACE(table, count)                                                                        \
    ((table) = place(cursor, &(const void *){cursor->pass == FILL ? (table) : nullptr},            \
                     (uint64_t)(count) * sizeof *(table)))

static ALWAYS_INLINE void place_links(struct cursor *cursor, struct links_header head,
                                      uint64_t source_words, struct links *links)
{
    links->head = head;
    PLACE(links->start, head.count ? source_words + 1 : 0);
    PLACE(links->list, head.count);
}

/* The one statement of the tables' order and sizes. */
static ALWAYS_INLINE uint64_t place_tables(struct cursor *cursor, const struct index_header *header,
                                           const struct facts *facts, struct tables *tables)
{
    uint64_t words = facts->word_count;
    cursor->offset = aligned(sizeof *header);
    for (size_t i = 0; i < header->partition_count; i++) {
        struct partition *partition = &tables->partitions[i];
        struct partition_header head = partition->head = header->partitions[i];
        if (head.level < LEVEL_COUNT)
            partition->id_of_pu = facts->id_of_pu[head.level];
        else
            PLACE(partition->id_of_pu, facts->slot_count);
        PLACE(partition->first_pu, head.count);
        PLACE(partition->span_start, head.shape == SHAPE_SINGLE ? 0 : head.count + 1);
        PLACE(partition->span_word, head.span_count);
        PLACE(partition->span_bits, head.span_count);
        place_links(cursor, head.from_pus, words, &partition->from_pus);
    }
    for (size_t i = 0; i < header->tier_count; i++) {
        struct tier *tier = &tables->tiers[i];
        tier->head = header->tiers[i];
        place_links(cursor, tier->head.siblings, words, &tier->siblings);
    }
    for (int i = 0; i < LABEL_COUNT; i++) {
        tables->labels[i].head = header->labels[i];
        tables->labels[i].os_index = facts->os_index[i];
        PLACE(tables->labels[i].slots, header->labels[i].slot_count);
    }
    return cursor->offset;
}

uint64_t tix_tables_size(const struct index_header *header, const struct facts *facts)
{
    struct tables unused;
    return place_tables(&(struct cursor){.pass = MEASURE}, header, facts, &unused);
}

void tix_tables_fill(const struct index_header *header, const struct facts *facts,
                     struct tables *tables, void *cache)
{
    memcpy(cache, header, sizeof *header);
    place_tables(&(struct cursor){.pass = FILL, cache, UINT64_MAX}, header, facts, tables);
}

uint64_t tix_tables_attach(struct cache cache, const struct facts *facts, struct tables *tables)
{
    struct cursor cursor = {.pass = ATTACH, (char *)cache.data, cache.size};
    return place_tables(&cursor, cache.data, facts, tables);
}
