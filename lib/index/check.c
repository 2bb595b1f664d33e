/* The cache is input too: a forged snapshot may carry the right stamp. */
#include "index/block.h"
#include "index/link.h"

static constexpr unsigned ALL_LEVELS = (1U << LEVEL_COUNT) - 1;

static const struct partition_header *head_of(const struct index_header *header, int column)
{
    return &header->partitions[header->partition_of_column[column]];
}

static int check_partition_headers(const struct index_header *header, const struct facts *facts)
{
    REQUIRE(header->partition_count <= COLUMN_COUNT, "partition count");
    for (int column = 0; column < COLUMN_COUNT; column++)
        REQUIRE(header->partition_of_column[column] < header->partition_count, "column");
    const struct partition_header *physical = head_of(header, COLUMN_PHYSICAL_PU);
    REQUIRE(physical->count == facts->slot_count, "PU count");
    for (int column = 0; column < COLUMN_COUNT; column++)
        REQUIRE(column == COLUMN_PHYSICAL_PU || head_of(header, column)->count <= TOPOIDX_MAX_PUS,
                "object count");
    for (size_t i = 0; i < header->partition_count; i++) {
        const struct partition_header *head = &header->partitions[i];
        REQUIRE(head->count <= physical->count || head->count <= TOPOIDX_MAX_PUS, "object count");
        REQUIRE(head->level <= LEVEL_COUNT, "column");
        if (head->shape == SHAPE_DENSE)
            REQUIRE(head->count <= MOST_DENSE_OBJECTS &&
                        head->span_count == head->count * facts->word_count,
                    "span count");
        else
            REQUIRE(head->shape == SHAPE_SPARSE ||
                        (head->shape == SHAPE_SINGLE && !head->span_count),
                    "shape");
    }
    REQUIRE(physical->shape == SHAPE_SINGLE, "shape");
    for (topoidx_level_t level = 0; level < LEVEL_COUNT; level++)
        REQUIRE(head_of(header, level)->count == facts->counts[level], "object count");
    for (int column = COLUMN_ABSTRACT_PU; column <= COLUMN_ABSTRACT_BOARD; column++)
        REQUIRE(head_of(header, column)->count || !knows_abstract_ids(facts), "layout");
    return 0;
}

int tix_check_header(const struct index_header *header, const struct facts *facts)
{
    TRY(check_partition_headers(header, facts));
    unsigned levels = header->levels_everywhere | header->levels_of_every_pu;
    REQUIRE(header->tier_count <= LEVEL_COUNT, "tier count");
    for (size_t i = 0; i < header->tier_count; i++) {
        const struct tier_header *tier = &header->tiers[i];
        REQUIRE(tier->partition < header->partition_count &&
                    header->partitions[tier->partition].count <= TOPOIDX_MAX_PUS,
                "tier");
        levels |= tier->levels | tier->inner | tier->outer;
    }
    REQUIRE(levels <= ALL_LEVELS && header->even <= 1, "levels");
    for (size_t i = 0; i < LABEL_COUNT; i++) {
        uint32_t slots = header->labels[i].slot_count;
        REQUIRE(slots && !(slots & (slots - 1)), "label table");
    }
    return 0;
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
    unsigned scale = links->head.scale;
    REQUIRE(scale <= MOST_SCALE, "link");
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
    return 0;
}

int tix_check_tables(const struct index_header *header, const struct facts *facts,
                     const struct tables *tables)
{
    size_t words = facts->word_count;
    for (size_t i = 0; i < header->partition_count; i++)
        TRY(check_partition(&tables->partitions[i], words));
    for (size_t i = 0; i < header->tier_count; i++)
        TRY(check_links(&tables->tiers[i].siblings, words, words * WORD_BITS));
    for (int i = 0; i < LABEL_COUNT; i++)
        TRY(check_labels(&tables->labels[i], facts->counts[level_of_label(i)]));
    return 0;
}
