/* From a block to an open index, and back to nothing. */
#include <stdlib.h>
#include <string.h>

#include "index/block.h"

static uint64_t ids_in_word(const topoidx_t *t, size_t column)
{
    const struct partition_header *head = &t->of_column[column]->head;
    if (t->extent != ONE_WORD || !head->count || head->count > WORD_BITS || !head->nests_in ||
        head->shape == SHAPE_SPARSE)
        return 0;
    return column == COLUMN_PHYSICAL_PU ? t->tables.online[0]
                                        : range_in_word(0, head->count - 1, 0);
}

static void lay_routes(topoidx_t *t)
{
    struct routes *routes = &t->routes;
    memset(routes->nests_in, 0, sizeof routes->nests_in);
    memset(routes->partition_bit, 0, sizeof routes->partition_bit);
    memset(routes->ids_in_word, 0, sizeof routes->ids_in_word);
    for (size_t column = 0; column < countof(tix_space_of_column); column++) {
        size_t space = tix_space_of_column[column];
        const struct partition *partition = t->of_column[column];
        routes->limit[space] = partition->head.count;
        routes->partition_bit[space] = 1U << t->header->partition_of_column[column];
        routes->nests_in[space] = partition->head.nests_in;
        routes->ids_in_word[space] = ids_in_word(t, column);
        routes->first_pu[space] = partition->first_pu;
        routes->id_of_pu[space] = partition->id_of_pu;
        routes->partition[space] = partition;
    }
}

static void lay_fields(topoidx_t *t)
{
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        topoidx_level_t level = i < TREE_LEVEL_COUNT ? t->header->levels_by_depth[i] : TOPOIDX_NUMA;
        t->fields[i] = (struct field){t->of_column[level]->id_of_pu,
                                      1U << level,
                                      {field_tags[level][0], field_tags[level][1]}};
    }
}

static void derive(topoidx_t *t)
{
    const struct index_header *header = t->header;
    struct tables *tables = &t->tables;
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        t->of_column[column] = &tables->partitions[header->partition_of_column[column]];
    t->word_count = header->word_count;
    t->extent = t->word_count == 1 ? ONE_WORD : t->word_count <= BLOCK_WORDS ? ONE_BLOCK : ANY_SIZE;
    t->levels_everywhere = header->levels_everywhere;
    t->levels_of_every_pu = header->levels_of_every_pu;
    t->solid_words = 0;
    while (t->solid_words < t->word_count && tables->online[t->solid_words] == ALL_BITS)
        t->solid_words++;
    t->online_summary = t->allowed_summary = 0;
    for (size_t at = 0; at < t->word_count && at < BLOCK_WORDS; at++) {
        t->online_summary |= (uint64_t)(tables->online[at] != 0) << at;
        t->allowed_summary |= (uint64_t)(tables->allowed[at] != 0) << at;
    }
    t->tiers_end = tables->tiers + header->tier_count;
    t->levels_to_test = 0;
    t->levels_present = header->levels_everywhere;
    for (size_t i = 0; i < header->tier_count; i++) {
        struct tier *tier = &tables->tiers[i];
        tier->partition = &tables->partitions[tier->head.partition];
        tier->id_of_pu = tier->partition->id_of_pu;
        t->levels_present |= tier->head.levels;
        if (tier->partition->head.shape != SHAPE_SINGLE)
            t->levels_to_test |= tier->head.levels;
    }
    t->nodes_overlap = t->of_column[TOPOIDX_NUMA] != t->of_column[TOPOIDX_HOME_NUMA];
    lay_routes(t);
    lay_fields(t);
}

static int attach(topoidx_t *t, size_t size)
{
    TRY(tix_check_header(t->header, size));
    if (tix_block_attach(t->header, &t->tables) != size)
        return FAIL(TOPOIDX_EFORMAT,
                    "the snapshot is damaged: its tables do not add up to its size");
    TRY(tix_check_tables(t->header, &t->tables));
    derive(t);
    return 0;
}

int tix_index_adopt(void *block, size_t size, topoidx_t **out)
{
    topoidx_t *t = malloc(sizeof *t);
    if (!t) {
        free(block);
        return FAIL_NO_MEMORY();
    }
    t->header = block;
    int result = attach(t, size);
    if (result < 0) {
        topoidx_close(t);
        return result;
    }
    *out = t;
    return 0;
}

void topoidx_close(topoidx_t *t)
{
    if (t)
        free(t->header);
    free(t);
}

void tix_index_machine(const topoidx_t *t, struct machine *machine)
{
    const struct index_header *header = t->header;
    const struct tables *tables = &t->tables;
    *machine = (struct machine){
        .settings = header->settings,
        .word_count = header->word_count,
        .missing_word_count = header->missing_word_count,
        .online = tables->online,
        .allowed = tables->allowed,
        .missing = tables->missing,
        .wider_node = tables->wider_node,
        .even = header->even,
        .devices = tables->devices,
        .place_count = header->place_count,
        .places = tables->places,
        .distances = header->has_distances ? tables->distances : nullptr,
    };
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        machine->columns[column] =
            (struct column){t->of_column[column]->id_of_pu, t->of_column[column]->head.count};
    for (size_t label = 0; label < LABEL_COUNT; label++)
        machine->os_index[label] = tables->labels[label].os_index;
    memcpy(machine->levels_by_depth, header->levels_by_depth, sizeof header->levels_by_depth);
}
