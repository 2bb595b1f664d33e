#include "index/build.h"

#include <stdlib.h>
#include <string.h>

#include "index/block.h"
#include "index/even_domains.h"

static int build_labels(struct builder *builder, int label)
{
    size_t count = builder->machine->columns[level_of_label(label)].count;
    struct labels *labels = &builder->tables.labels[label];
    labels->os_index = builder->machine->facts->os_index[label];
    labels->head.slot_count = 1;
    while (labels->head.slot_count < 2 * count)
        labels->head.slot_count *= 2;
    uint16_t *slots;
    ALLOCATE(builder->arena, slots, labels->head.slot_count);
    labels->slots = memset(slots, 0xff, labels->head.slot_count * sizeof *slots);
    for (size_t id = 0; id < count; id++) {
        if (labels->os_index[id] == NO_OS_INDEX)
            continue;
        size_t slot = find_label_slot(labels, labels->os_index[id]);
        labels->head.repeats |= slots[slot] != NO_ID;
        slots[slot] = (uint16_t)id;
    }
    builder->header.labels[label] = labels->head;
    return 0;
}

/* Puts the facts and the tables in one block, laid out as a snapshot is. */
static int pack(struct builder *builder, topoidx_t **out)
{
    const struct facts *facts = builder->machine->facts;
    struct cache cache = {.size = tix_tables_size(&builder->header, facts)};
    uint64_t size = tix_write_sections(facts, cache, nullptr);
    if (size > TOPOIDX_MAX_FILE)
        return FAIL(TOPOIDX_ELIMIT, "the index would pass the limit of %d MiB",
                    TOPOIDX_MAX_FILE >> 20);
    char *block = calloc(1, size);
    if (!block)
        return FAIL_NO_MEMORY();
    tix_write_sections(facts, cache, block);
    tix_tables_fill(&builder->header, facts, &builder->tables, block + size - cache.size);

    /* What would not open again must not be saved, so it passes a snapshot's checks now. */
    struct facts packed;
    int result = tix_read_sections(block, size, &packed, &cache);
    if (result == 0)
        result = tix_check_facts(&packed);
    if (result == 0)
        result = tix_index_adopt(block, &packed, cache, out);
    if (result < 0)
        free(block);
    return result;
}

int tix_index_build(struct arena *arena, const struct facts *facts, topoidx_t **out)
{
    struct machine machine;
    TRY(tix_number_machine(arena, facts, &machine));
    struct builder builder = {
        .arena = arena, .machine = &machine, .header = {.stamp = tix_stamp, .even = machine.even}};
    TRY(tix_build_partitions(&builder));
    builder.header.even_domains = tix_count_even_domains(
        facts, builder.tables.partitions[builder.header.partition_of_column[TOPOIDX_PU]].first_pu);
    tix_build_tiers(&builder);
    TRY(tix_build_links(&builder));
    for (int label = 0; label < LABEL_COUNT; label++)
        TRY(build_labels(&builder, label));
    return pack(&builder, out);
}
