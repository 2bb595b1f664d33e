/* A snapshot is input: nothing in it is followed until it has been checked here. */
#include <string.h>

#include "base/ascii.h"
#include "index/block.h"
#include "index/link.h"

#define ALL_LEVELS ((1U << LEVEL_COUNT) - 1)

#define REQUIRE(condition, what)                                                                   \
    do {                                                                                           \
        if (UNLIKELY(!(condition)))                                                                \
            return FAIL(TOPOIDX_EFORMAT, "the snapshot is damaged: bad %s", what);                 \
    } while (0)

static int check_envelope(const struct index_header *header, size_t size)
{
    if (size >= offsetof(struct index_header, size) && header->version != FORMAT_VERSION) {
        if (header->version == __builtin_bswap32(FORMAT_VERSION))
            return FAIL(TOPOIDX_EUNSUPPORTED,
                        "the snapshot is from a machine of the other byte order");
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "the snapshot has format %u, and this libtopoidx reads format %u: it is "
                    "damaged, or needs a newer libtopoidx",
                    header->version, FORMAT_VERSION);
    }
    if (size < sizeof *header)
        return FAIL(TOPOIDX_EFORMAT, "the snapshot is cut off, after %zu bytes", size);
    if (size != header->size)
        return FAIL(TOPOIDX_EFORMAT, "the snapshot is %s: it has %zu bytes, and should have %u",
                    size < header->size ? "cut off" : "damaged", size, header->size);
    REQUIRE(size % TABLE_ALIGNMENT == 0, "size");
    REQUIRE(header->checksum == tix_block_checksum(header), "checksum");
    return 0;
}

static const struct partition_header *head_of(const struct index_header *header, int column)
{
    return &header->partitions[header->partition_of_column[column]];
}

static int check_partition_headers(const struct index_header *header)
{
    REQUIRE(header->partition_count <= COLUMN_COUNT, "partition count");
    for (int column = 0; column < COLUMN_COUNT; column++)
        REQUIRE(header->partition_of_column[column] < header->partition_count, "column");
    const struct partition_header *physical = head_of(header, COLUMN_PHYSICAL_PU);
    REQUIRE(physical->count == header->word_count * WORD_BITS, "PU count");
    for (int column = 0; column < COLUMN_COUNT; column++)
        REQUIRE(column == COLUMN_PHYSICAL_PU || head_of(header, column)->count <= TOPOIDX_MAX_PUS,
                "object count");
    for (size_t i = 0; i < header->partition_count; i++) {
        const struct partition_header *head = &header->partitions[i];
        REQUIRE(head->count <= physical->count || head->count <= TOPOIDX_MAX_PUS, "object count");
        if (head->shape == SHAPE_DENSE)
            REQUIRE(head->count <= MOST_DENSE_OBJECTS &&
                        head->span_count == head->count * header->word_count,
                    "span count");
        else
            REQUIRE(head->shape == SHAPE_SPARSE ||
                        (head->shape == SHAPE_SINGLE && !head->span_count),
                    "shape");
    }
    REQUIRE(physical->shape == SHAPE_SINGLE, "shape");
    REQUIRE(head_of(header, TOPOIDX_NUMA)->count == head_of(header, TOPOIDX_HOME_NUMA)->count,
            "node count");
    for (int column = COLUMN_ABSTRACT_PU; column <= COLUMN_ABSTRACT_BOARD; column++)
        REQUIRE(head_of(header, column)->count, "layout");
    return 0;
}

int tix_check_header(const struct index_header *header, size_t size)
{
    TRY(check_envelope(header, size));
    REQUIRE(header->word_count && header->word_count <= MAX_WORDS, "word count");
    REQUIRE(header->missing_word_count <= MAX_WORDS, "word count");
    uint8_t socket_as = header->settings.socket_as;
    REQUIRE(socket_as >= TOPOIDX_L3 && socket_as <= TOPOIDX_NUMA, "options");
    REQUIRE((header->settings.allow_ecores | header->settings.devices | header->even) <= 1,
            "options");
    TRY(check_partition_headers(header));

    unsigned levels = header->levels_everywhere | header->levels_of_every_pu, listed = 0;
    REQUIRE(header->tier_count <= LEVEL_COUNT, "tier count");
    for (size_t i = 0; i < header->tier_count; i++) {
        const struct tier_header *tier = &header->tiers[i];
        REQUIRE(tier->partition < header->partition_count, "tier");
        levels |= tier->levels | tier->inner | tier->outer;
    }
    for (size_t i = 0; i < TREE_LEVEL_COUNT; i++)
        listed |= 1U << (header->levels_by_depth[i] < TREE_LEVEL_COUNT ? header->levels_by_depth[i]
                                                                       : TREE_LEVEL_COUNT);
    REQUIRE(levels <= ALL_LEVELS && listed == (1U << TREE_LEVEL_COUNT) - 1, "levels");
    for (size_t i = 0; i < LABEL_COUNT; i++) {
        uint32_t slots = header->labels[i].slot_count;
        REQUIRE(slots && !(slots & (slots - 1)), "label table");
    }
    REQUIRE(header->device_count <= TOPOIDX_MAX_PUS, "device count");
    return 0;
}

/* The loops below have no branch, so that the compiler turns them into vector code. */

static bool all_below(const uint16_t *values, size_t count, size_t limit)
{
    if (limit > UINT16_MAX)
        return true;
    uint16_t bad = 0;
    for (size_t i = 0; i < count; i++)
        bad |= values[i] >= (uint16_t)limit;
    return !bad;
}

static bool all_ids_or_none(const uint16_t *ids, size_t count, size_t limit)
{
    if (limit >= UINT16_MAX)
        return true;
    uint16_t bad = 0;
    for (size_t i = 0; i < count; i++)
        bad |= (uint16_t)(ids[i] + 1) > (uint16_t)limit;
    return !bad;
}

static bool rises_to(const uint32_t *starts, size_t count, uint32_t end)
{
    uint32_t bad = 0;
    for (size_t i = 0; i < count; i++)
        bad |= starts[i] > starts[i + 1];
    return !bad && starts[0] == 0 && starts[count] == end;
}

static int check_links(const struct links *links, size_t source_words, size_t target_count)
{
    if (!links->head.count)
        return 0;
    int scale = links->head.scale;
    REQUIRE(scale >= -MOST_SCALE && scale <= MOST_SCALE, "link");
    REQUIRE(rises_to(links->start, source_words, links->head.count), "link offset");
    for (const struct link *link = links->list; link < links->list + links->head.count; link++) {
        REQUIRE(link->other_word < words_for(target_count) && (link->down | link->up) < WORD_BITS,
                "link");
        REQUIRE(link->other_word < target_count / WORD_BITS ||
                    follow_link(link, scale, ALL_BITS) < bit_of(target_count),
                "link");
    }
    return 0;
}

static int check_partition(const struct partition *partition, size_t words)
{
    const struct partition_header *head = &partition->head;
    REQUIRE(all_ids_or_none(partition->id_of_pu, words * WORD_BITS, head->count), "id");
    REQUIRE(all_below(partition->first_pu, head->count, words * WORD_BITS), "PU");
    TRY(check_links(&partition->to_pus, words_for(head->count), words * WORD_BITS));
    TRY(check_links(&partition->from_pus, words, head->count));
    if (head->shape == SHAPE_SINGLE)
        return 0;
    REQUIRE(rises_to(partition->span_start, head->count, head->span_count), "span offset");
    REQUIRE(all_below(partition->span_word, head->span_count, words), "span");
    for (size_t id = 0; head->shape == SHAPE_DENSE && id < head->count; id++)
        REQUIRE(partition->span_start[id] == id * words, "span offset");
    return 0;
}

static int check_labels(const struct labels *labels, size_t count)
{
    REQUIRE(all_ids_or_none(labels->slots, labels->head.slot_count, count), "label table");
    size_t slot = 0;
    while (slot < labels->head.slot_count && labels->slots[slot] != NO_ID)
        slot++;
    REQUIRE(slot < labels->head.slot_count, "label table"); /* a search ends at a free slot */
    uint32_t bad = 0;
    for (size_t id = 0; id < count; id++)
        bad |= labels->os_index[id] < NO_OS_INDEX;
    REQUIRE(!bad, "P#");
    return 0;
}

/* Each chain of wider nodes must end. A walk stops at a node that an earlier one has cleared. */
static int check_node_chains(const uint16_t *wider, size_t count)
{
    REQUIRE(all_ids_or_none(wider, count, count), "node");
    uint64_t ends[TOPOIDX_MAX_PUS / WORD_BITS];
    memset(ends, 0, words_for(count) * sizeof *ends);
    for (size_t first = 0; first < count; first++) {
        size_t steps = 0;
        for (size_t node = first; node != NO_ID && !has_bit(ends, node); node = wider[node])
            REQUIRE(steps++ < count, "node");
        for (size_t node = first; steps-- > 0; node = wider[node])
            add_bit(ends, node);
    }
    return 0;
}

static int check_devices(const struct devices *devices, size_t place_count)
{
    for (size_t i = 0; i < devices->count; i++) {
        const struct device *device = &devices->list[i];
        REQUIRE(device->kind == TOPOIDX_GPU || device->kind == TOPOIDX_ACCELERATOR ||
                    device->kind == TOPOIDX_NIC,
                "device");
        REQUIRE(device->place < place_count, "device");
        REQUIRE((uint64_t)device->first_name + device->name_count <= devices->name_count,
                "name offset");
    }
    size_t at = 0;
    for (size_t i = 0; i < devices->name_count; i++, at++) {
        size_t start = at;
        REQUIRE(devices->name_start[i] == start, "name offset");
        while (at < devices->name_bytes && is_visible(devices->names[at]))
            at++;
        REQUIRE(at < devices->name_bytes && !devices->names[at] && at - start <= TOPOIDX_MAX_NAME,
                "name");
    }
    return 0;
}

int tix_check_tables(const struct index_header *header, const struct tables *tables)
{
    size_t words = header->word_count;
    REQUIRE(tables->online[words - 1], "online set");
    for (size_t at = 0; at < words; at++)
        REQUIRE(!(tables->allowed[at] & ~tables->online[at]), "allowed set");
    for (size_t i = 0; i < header->partition_count; i++)
        TRY(check_partition(&tables->partitions[i], words));
    for (size_t i = 0; i < header->tier_count; i++)
        TRY(check_links(&tables->tiers[i].siblings, words, words * WORD_BITS));
    for (int i = 0; i < LABEL_COUNT; i++)
        TRY(check_labels(&tables->labels[i], head_of(header, level_of_label(i))->count));
    TRY(check_node_chains(tables->wider_node, head_of(header, TOPOIDX_NUMA)->count));
    return check_devices(&tables->devices, header->place_count);
}
