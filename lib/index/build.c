#include "index/build.h"

#include <stdlib.h>
#include <string.h>

#include "index/block.h"

static int build_labels(struct builder *builder, int label)
{
    size_t count = builder->machine->columns[level_of_label(label)].count;
    struct labels *labels = &builder->tables.labels[label];
    labels->os_index = builder->machine->os_index[label];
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

static void take_from_machine(struct builder *builder)
{
    const struct machine *machine = builder->machine;
    builder->header = (struct index_header){
        .version = FORMAT_VERSION,
        .settings = machine->settings,
        .word_count = (uint32_t)machine->word_count,
        .missing_word_count = (uint32_t)machine->missing_word_count,
        .device_count = machine->devices.count,
        .name_count = machine->devices.name_count,
        .name_bytes = machine->devices.name_bytes,
        .place_count = (uint32_t)machine->place_count,
        .even = machine->even,
        .has_distances = machine->distances != nullptr,
    };
    memcpy(builder->header.magic, SNAPSHOT_MAGIC, MAGIC_SIZE);
    memcpy(builder->header.levels_by_depth, machine->levels_by_depth, TREE_LEVEL_COUNT);
    builder->tables = (struct tables){
        .online = machine->online,
        .allowed = machine->allowed,
        .missing = machine->missing,
        .wider_node = machine->wider_node,
        .devices = machine->devices,
        .places = machine->places,
        .distances = machine->distances,
    };
}

int tix_index_build(struct arena *arena, const struct machine *machine, topoidx_t **out)
{
    struct builder builder = {.arena = arena, .machine = machine};
    take_from_machine(&builder);
    TRY(tix_build_partitions(&builder));
    tix_build_tiers(&builder);
    TRY(tix_build_links(&builder));
    for (int label = 0; label < LABEL_COUNT; label++)
        TRY(build_labels(&builder, label));

    uint64_t size = tix_block_size(&builder.header);
    if (size > TOPOIDX_MAX_FILE)
        return FAIL(TOPOIDX_ELIMIT, "the index would pass the limit of %d MiB",
                    TOPOIDX_MAX_FILE >> 20);
    struct index_header *block = calloc(1, size);
    if (!block)
        return FAIL_NO_MEMORY();
    *block = builder.header;
    block->size = (uint32_t)size;
    tix_block_fill(block, &builder.tables);
    block->checksum = tix_block_checksum(block);
    return tix_index_adopt(block, size, out);
}
