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
    uint64_t offset;
};

static ALWAYS_INLINE const void *place(struct cursor *cursor, const void *const *table,
                                       uint64_t size)
{
    char *at = nullptr;
    if (cursor->pass != MEASURE && cursor->offset <= ((struct index_header *)cursor->block)->size)
        at = cursor->block + cursor->offset;
    if (cursor->pass == FILL && at && size)
        memcpy(at, *table, size);
    cursor->offset += (size + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT * TABLE_ALIGNMENT;
    return at;
}

#define PLACE(table, count)                                                                        \
    ((table) = place(cursor, &(const void *){cursor->pass == FILL ? (table) : nullptr},            \
                     (uint64_t)(count) * sizeof *(table)))

static uint32_t count_of_level(const struct index_header *header, topoidx_level_t level)
{
    return header->partitions[header->partition_of_column[level]].count;
}

static ALWAYS_INLINE void place_links(struct cursor *cursor, struct links_header head,
                                      uint64_t source_words, struct links *links)
{
    links->head = head;
    PLACE(links->start, head.count ? source_words + 1 : 0);
    PLACE(links->list, head.count);
}

/* The one statement of the tables' order and sizes. */
static ALWAYS_INLINE uint64_t place_tables(struct cursor *cursor, const struct index_header *header,
                                           struct tables *tables)
{
    uint64_t words = header->word_count, nodes = count_of_level(header, TOPOIDX_NUMA);
    cursor->offset = sizeof *header;
    PLACE(tables->online, words);
    PLACE(tables->allowed, words);
    PLACE(tables->missing, header->missing_word_count);
    for (size_t i = 0; i < header->partition_count; i++) {
        struct partition *partition = &tables->partitions[i];
        struct partition_header head = partition->head = header->partitions[i];
        PLACE(partition->id_of_pu, words * WORD_BITS);
        PLACE(partition->first_pu, head.count);
        PLACE(partition->span_start, head.shape == SHAPE_SINGLE ? 0 : head.count + 1);
        PLACE(partition->span_word, head.span_count);
        PLACE(partition->span_bits, head.span_count);
        place_links(cursor, head.to_pus, words_for(head.count), &partition->to_pus);
        place_links(cursor, head.from_pus, words, &partition->from_pus);
    }
    for (size_t i = 0; i < header->tier_count; i++) {
        struct tier *tier = &tables->tiers[i];
        tier->head = header->tiers[i];
        place_links(cursor, tier->head.siblings, words, &tier->siblings);
    }
    for (int i = 0; i < LABEL_COUNT; i++) {
        tables->labels[i].head = header->labels[i];
        PLACE(tables->labels[i].os_index, count_of_level(header, level_of_label(i)));
        PLACE(tables->labels[i].slots, header->labels[i].slot_count);
    }
    PLACE(tables->wider_node, nodes);
    struct devices *devices = &tables->devices;
    PLACE(devices->list, devices->count = header->device_count);
    PLACE(devices->name_start, devices->name_count = header->name_count);
    PLACE(devices->names, devices->name_bytes = header->name_bytes);
    PLACE(tables->places, header->place_count * words);
    PLACE(tables->distances, header->has_distances ? nodes * nodes : 0);
    return cursor->offset;
}

uint64_t tix_block_size(const struct index_header *header)
{
    struct tables unused;
    return place_tables(&(struct cursor){.pass = MEASURE}, header, &unused);
}

void tix_block_fill(struct index_header *header, struct tables *tables)
{
    place_tables(&(struct cursor){.pass = FILL, .block = (char *)header}, header, tables);
}

uint64_t tix_block_attach(struct index_header *header, struct tables *tables)
{
    return place_tables(&(struct cursor){.pass = ATTACH, .block = (char *)header}, header, tables);
}

uint64_t tix_block_checksum(const struct index_header *header)
{
    /* Fletcher's sums, in two lanes. */
    typedef uint64_t lanes __attribute__((vector_size(TABLE_ALIGNMENT)));
    const char *block = (const char *)header;
    lanes sum = {0, 0};
    memcpy(&sum, &header->settings, sizeof header->settings);
    lanes weighted = sum;
    for (size_t at = offsetof(struct index_header, word_count); at < header->size;
         at += sizeof sum) {
        lanes next;
        memcpy(&next, block + at, sizeof next);
        sum += next;
        weighted += sum;
    }
    /* Each word counts an odd number of times, so no change to one word can cancel out. */
    return sum[0] + sum[1] * UINT64_C(0x9e3779b97f4a7c15) + weighted[0] * 2 +
           weighted[1] * UINT64_C(0xc2b2ae3d27d4eb4e);
}
