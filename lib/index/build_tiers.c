/* The plan that locality follows: each distinct way to divide the PUs, and which lies in which. */
#include "index/build.h"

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
                   builder->machine->facts->slot_count))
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
                    builder->machine->facts->slot_count))) {
        inner->outer |= outer->levels;
        outer->inner |= inner->levels;
    }
}

void tix_build_tiers(struct builder *builder)
{
    struct index_header *header = &builder->header;
    for (topoidx_level_t level = 0; level < LEVEL_COUNT; level++)
        add_level(builder, level);
    for (size_t i = 0; i < header->tier_count; i++) {
        for (size_t j = 0; j < header->tier_count; j++)
            relate(builder, &header->tiers[i], &header->tiers[j]);
    }
}
