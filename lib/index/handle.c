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
    return column == COLUMN_PHYSICAL_PU ? t->facts.online[0] : range_in_word(0, head->count - 1, 0);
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
        topoidx_level_t level = i < TREE_LEVEL_COUNT ? t->facts.levels_by_depth[i] : TOPOIDX_NUMA;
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
    t->word_count = t->facts.word_count;
    t->extent = t->word_count == 1 ? ONE_WORD : t->word_count <= BLOCK_WORDS ? ONE_BLOCK : ANY_SIZE;
    t->levels_everywhere = header->levels_everywhere;
    t->levels_of_every_pu = header->levels_of_every_pu;
    t->solid_words = 0;
    while (t->solid_words < t->word_count && t->facts.online[t->solid_words] == ALL_BITS)
        t->solid_words++;
    t->online_summary = t->allowed_summary = 0;
    for (size_t at = 0; at < t->word_count && at < BLOCK_WORDS; at++) {
        t->online_summary |= (uint64_t)(t->facts.online[at] != 0) << at;
        t->allowed_summary |= (uint64_t)(t->facts.allowed[at] != 0) << at;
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

bool tix_is_current(struct cache cache)
{
    const struct index_header *header = cache.data;
    return cache.size >= sizeof *header && header->stamp == tix_stamp;
}

static int attach(topoidx_t *t, struct cache cache)
{
    TRY(tix_check_header(t->header, &t->facts));
    REQUIRE(tix_tables_attach(cache, &t->facts, &t->tables) == cache.size, "size of the tables");
    TRY(tix_check_tables(t->header, &t->facts, &t->tables));
    derive(t);
    return 0;
}

int tix_index_adopt(void *block, const struct facts *facts, struct cache cache, topoidx_t **out)
{
    topoidx_t *t = malloc(sizeof *t);
    if (!t)
        return FAIL_NO_MEMORY();
    t->block = block;
    t->facts = *facts;
    t->header = cache.data;
    t->cache_size = cache.size;
    t->origin = TOPOIDX_FROM_SNAPSHOT;
    t->why_discovered = "";
    int result = attach(t, cache);
    if (result < 0)
        free(t);
    else
        *out = t;
    return result;
}

void topoidx_close(topoidx_t *t)
{
    if (t)
        free(t->block);
    free(t);
}
