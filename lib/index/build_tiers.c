/* The plan that locality follows: each distinct way to divide the PUs, and how to test it. */
#include "index/build.h"

/* Past this many, on average, walking a set's PUs costs less than a word's links. */
#define MOST_LINKS_PER_WORD 8U

/* Whether each PU that has an id in `inner` has one in `outer`. */
static bool is_covered(const uint16_t *inner, const uint16_t *outer, size_t slots)
{
    uint16_t uncovered = 0;
    for (size_t pu = 0; pu < slots; pu++)
        uncovered |= (inner[pu] != NO_ID) & (outer[pu] == NO_ID);
    return !uncovered;
}

static void add_level(struct builder *builder, topoidx_level_t level)
{
    struct index_header *header = &builder->header;
    const struct partition *partitions = builder->tables.partitions;
    uint16_t chosen = header->partition_of_column[column_of_locality(level)], bit = 1U << level;
    size_t count = partitions[chosen].head.count;
    if (is_covered(builder->machine->columns[TOPOIDX_PU].id_of_pu, partitions[chosen].id_of_pu,
                   pu_slots(builder->machine)))
        header->levels_of_every_pu |= bit;
    if (count == 1 && (header->levels_of_every_pu & bit))
        header->levels_everywhere |= bit;
    if (!count || (header->levels_everywhere & bit))
        return;
    for (size_t i = 0; i < header->tier_count; i++) {
        if (header->tiers[i].partition == chosen) {
            header->tiers[i].levels |= bit;
            return;
        }
    }
    size_t at = header->tier_count++;
    for (; at > 0 && partitions[header->tiers[at - 1].partition].head.count > count; at--)
        header->tiers[at] = header->tiers[at - 1];
    header->tiers[at] = (struct tier_header){.partition = chosen, .levels = bit};
}

static void relate(const struct builder *builder, struct tier_header *inner,
                   struct tier_header *outer)
{
    const struct partition *partitions = builder->tables.partitions;
    if (inner == outer ||
        ((partitions[inner->partition].head.nests_in >> outer->partition & 1) &&
         is_covered(partitions[inner->partition].id_of_pu, partitions[outer->partition].id_of_pu,
                    pu_slots(builder->machine)))) {
        inner->outer |= outer->levels;
        outer->inner |= inner->levels;
    }
}

struct link_list {
    struct link *links;
    size_t first_of_word, count, capacity;
};

static bool add_link(struct link_list *list, size_t pu, size_t other)
{
    struct link link = {.other_word = (uint32_t)(other / WORD_BITS),
                        .rotation = (other - pu) % WORD_BITS};
    size_t at = list->first_of_word;
    while (at < list->count && (list->links[at].other_word != link.other_word ||
                                list->links[at].rotation != link.rotation))
        at++;
    if (at == list->count) {
        if (at == list->capacity || at - list->first_of_word == WORD_BITS)
            return false;
        list->links[list->count++] = link;
    }
    list->links[at].bits |= bit_of(pu);
    return true;
}

static bool link_pu(struct link_list *list, const struct partition *partition, size_t pu)
{
    size_t id = partition->id_of_pu[pu];
    if (id == NO_ID)
        return true;
    for (size_t span = partition->span_start[id]; span < partition->span_start[id + 1]; span++) {
        FOR_EACH_BIT (bit, partition->span_bits[span]) {
            size_t other = (size_t)partition->span_word[span] * WORD_BITS + bit;
            if (other != pu && !add_link(list, pu, other))
                return false;
        }
    }
    return true;
}

/*
 * Kernels number sibling threads at fixed distances, so a few rotations of a word reach the
 * siblings of all its PUs at once. Where objects are large or P# irregular, a tier gets no links.
 */
static int build_links(struct builder *builder, size_t tier)
{
    struct tier_header *head = &builder->header.tiers[tier];
    const struct partition *partition = &builder->tables.partitions[head->partition];
    size_t words = builder->machine->word_count;
    if (partition->head.shape == SHAPE_SINGLE)
        return 0;
    struct link_list list = {.capacity = words * MOST_LINKS_PER_WORD};
    uint32_t *start;
    ALLOCATE(builder->arena, list.links, list.capacity);
    ALLOCATE(builder->arena, start, words + 1);
    for (size_t word = 0; word < words; word++) {
        list.first_of_word = list.count;
        FOR_EACH_BIT (bit, builder->machine->online[word])
            if (!link_pu(&list, partition, word * WORD_BITS + bit))
                return 0;
        start[word + 1] = (uint32_t)list.count;
    }
    head->link_count = (uint32_t)list.count;
    builder->tables.tiers[tier].link_start = start;
    builder->tables.tiers[tier].links = list.links;
    return 0;
}

int tix_build_tiers(struct builder *builder)
{
    struct index_header *header = &builder->header;
    for (topoidx_level_t level = 0; level < LEVEL_COUNT; level++)
        add_level(builder, level);
    for (size_t i = 0; i < header->tier_count; i++) {
        for (size_t j = 0; j < header->tier_count; j++)
            relate(builder, &header->tiers[i], &header->tiers[j]);
        TRY(build_links(builder, i));
    }
    return 0;
}
