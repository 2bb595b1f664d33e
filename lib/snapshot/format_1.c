/* Takes the facts from among the tables of release 1.0. Nothing here may follow today's tables. */
#include <string.h>

#include "snapshot/snapshot.h"

enum {
    LOGICAL_COLUMNS = 10,
    ABSTRACT_PU_COLUMN = 11,
    COLUMNS = 18,
    SHAPE_WITHOUT_SPANS = 0,
    LINK_SIZE = 16
};

struct old_links {
    uint32_t count, scale;
};

struct old_header {
    struct envelope envelope;
    uint32_t threads_per_core;
    uint8_t socket_as, allow_ecores, has_devices, unused;
    uint32_t word_count, missing_word_count, partition_count, tier_count;
    uint32_t device_count, name_count, name_bytes, place_count;
    uint8_t levels_and_even[5], has_distances, levels_by_depth[6];
    uint8_t partition_of_column[COLUMNS], padding[10];
    struct {
        uint32_t slot_count, repeats;
    } labels[3];
    struct {
        uint32_t count, span_count, nests_in, shape;
        struct old_links to_pus, from_pus;
    } partitions[COLUMNS];
    struct {
        uint16_t partition_and_levels[4];
        struct old_links siblings;
    } tiers[LOGICAL_COLUMNS];
};

struct old_device {
    uint32_t domain;
    uint8_t bus, slot, function, kind;
    uint16_t vendor_id, device_id;
    uint32_t place, first_name, name_count;
};

static_assert(sizeof(struct old_header) == 864 && sizeof(struct old_device) == 24);

/* No offset is stored: each table follows the last. `offset` may run past the end. */
struct cursor {
    const struct old_header *header;
    uint64_t offset;
};

static const void *take(struct cursor *cursor, uint64_t count, uint64_t item_size)
{
    uint64_t start = cursor->offset;
    cursor->offset += aligned(count * item_size);
    return start <= cursor->header->envelope.size ? (const char *)cursor->header + start : nullptr;
}

#define TAKE(table, count) ((table) = take(cursor, count, sizeof *(table)))

static void skip_links(struct cursor *cursor, struct old_links links, uint64_t source_words)
{
    take(cursor, links.count ? source_words + 1 : 0, sizeof(uint32_t));
    take(cursor, links.count, LINK_SIZE);
}

/* Returns the P# of each abstract PU. */
static const uint16_t *take_columns(struct cursor *cursor, struct facts *facts)
{
    const struct old_header *header = cursor->header;
    const uint16_t *id_of_pu[COLUMNS] = {}, *first_pu[COLUMNS] = {};
    for (size_t i = 0; i < header->partition_count; i++) {
        auto head = header->partitions[i];
        TAKE(id_of_pu[i], facts->slot_count);
        TAKE(first_pu[i], head.count);
        take(cursor, head.shape == SHAPE_WITHOUT_SPANS ? 0 : head.count + 1ULL, sizeof(uint32_t));
        take(cursor, head.span_count, sizeof(uint16_t));
        take(cursor, head.span_count, sizeof(uint64_t));
        skip_links(cursor, head.to_pus, words_for(head.count));
        skip_links(cursor, head.from_pus, header->word_count);
    }
    for (size_t i = 0; i < header->tier_count; i++)
        skip_links(cursor, header->tiers[i].siblings, header->word_count);
    for (topoidx_level_t level = 0; level < LOGICAL_COLUMNS; level++) {
        size_t of = header->partition_of_column[level == TOPOIDX_HOME_NUMA ? TOPOIDX_NUMA : level];
        facts->id_of_pu[level] = id_of_pu[of];
        facts->counts[level] = header->partitions[of].count;
    }
    size_t abstract = header->partition_of_column[ABSTRACT_PU_COLUMN];
    facts->schedule_count = header->partitions[abstract].count;
    return first_pu[abstract];
}

/* Release 1.0 took AMD's MI300 for an accelerator. */
static bool is_instinct(const struct old_device *old)
{
    return old->kind == TOPOIDX_ACCELERATOR && old->vendor_id == 0x1002;
}

static int convert_devices(struct arena *arena, const struct old_device *old, struct facts *facts)
{
    struct device *list;
    ALLOCATE(arena, list, facts->devices.count);
    for (size_t i = 0; i < facts->devices.count; i++, old++)
        list[i] = (struct device){.domain = old->domain,
                                  .bus = old->bus,
                                  .slot = old->slot,
                                  .function = old->function,
                                  .kind = is_instinct(old) ? TOPOIDX_GPU : old->kind,
                                  .vendor_id = old->vendor_id,
                                  .device_id = old->device_id,
                                  .place = old->place,
                                  .first_name = old->first_name,
                                  .name_count = old->name_count};
    facts->devices.list = list;
    return 0;
}

static int check_header(const struct old_header *header, size_t size)
{
    REQUIRE(size >= sizeof *header, "size");
    REQUIRE(header->word_count <= words_for(TOPOIDX_MAX_ID), "word count");
    REQUIRE(header->partition_count <= COLUMNS && header->tier_count <= LOGICAL_COLUMNS, "count");
    for (size_t column = 0; column < COLUMNS; column++)
        REQUIRE(header->partition_of_column[column] < header->partition_count, "column");
    for (size_t i = 0; i < header->partition_count; i++)
        REQUIRE(header->partitions[i].count <= TOPOIDX_MAX_ID + 1, "object count");
    REQUIRE(header->place_count <= TOPOIDX_MAX_PUS, "place count");
    return 0;
}

int tix_read_format_1(struct arena *arena, const void *block, size_t size, struct facts *facts)
{
    const struct old_header *header = block;
    TRY(check_header(header, size));
    *facts = (struct facts){
        .settings = {header->threads_per_core, header->socket_as, header->allow_ecores},
        .word_count = header->word_count,
        .slot_count = header->word_count * WORD_BITS,
        .missing_word_count = header->missing_word_count,
        .schedule_state = SCHEDULE_OF_SETTINGS,
        .devices = {.count = header->device_count,
                    .name_count = header->name_count,
                    .name_bytes = header->name_bytes},
        .told.distances = header->device_count ? TOLD : NOT_IN_SNAPSHOT,
        .place_word_count = header->place_count * header->word_count,
    };
    memcpy(facts->levels_by_depth, header->levels_by_depth, sizeof header->levels_by_depth);

    struct cursor *cursor = &(struct cursor){header, sizeof *header};
    TAKE(facts->online, facts->word_count);
    TAKE(facts->allowed, facts->word_count);
    TAKE(facts->missing, facts->missing_word_count);
    facts->schedule = take_columns(cursor, facts);
    for (int label = 0; label < LABEL_COUNT; label++) {
        TAKE(facts->os_index[label], facts->counts[level_of_label(label)]);
        take(cursor, header->labels[label].slot_count, sizeof(uint16_t));
    }
    uint64_t nodes = facts->counts[TOPOIDX_NUMA];
    const struct old_device *devices;
    TAKE(facts->wider_node, nodes);
    TAKE(devices, facts->devices.count);
    TAKE(facts->devices.name_start, facts->devices.name_count);
    TAKE(facts->devices.names, facts->devices.name_bytes);
    TAKE(facts->places, facts->place_word_count);
    if (header->has_distances) {
        TAKE(facts->distances, nodes * nodes);
        facts->distance_count = (uint32_t)(nodes * nodes);
    }
    REQUIRE(cursor->offset == size, "size");
    if (header->has_devices)
        return convert_devices(arena, devices, facts);
    tix_forget_devices(facts);
    return 0;
}
