/* From a block to an open index, and back to nothing. */
#include <stdlib.h>
#include <string.h>

#include "index/block.h"

static void lay_routes(topoidx_t *t)
{
    struct routes *routes = &t->routes;
    memset(routes->nests_in, 0, sizeof routes->nests_in);
    memset(routes->partition_bit, 0, sizeof routes->partition_bit);
    for (size_t column = 0; column < countof(tix_space_of_column); column++) {
        size_t space = tix_space_of_column[column];
        const struct partition *partition = t->of_column[column];
        routes->limit[space] = partition->head.count;
        routes->partition_bit[space] = 1U << t->header->partition_of_column[column];
        routes->nests_in[space] = partition->head.nests_in;
        routes->first_pu[space] = partition->first_pu;
        routes->id_of_pu[space] = partition->id_of_pu;
    }
}

static void derive(topoidx_t *t)
{
    const struct index_header *header = t->header;
    struct tables *tables = &t->tables;
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        t->of_column[column] = &tables->partitions[header->partition_of_column[column]];
    t->word_count = t->facts.word_count;
    t->fits_word = t->word_count == 1;
    for (size_t i = 0; i < header->partition_count; i++)
        t->fits_word &= tables->partitions[i].head.count <= WORD_BITS &&
                        tables->partitions[i].head.shape != SHAPE_SPARSE;
    t->levels_everywhere = header->levels_everywhere;
    t->levels_of_every_pu = header->levels_of_every_pu;
    t->solid_words = 0;
    while (t->solid_words < t->word_count && t->facts.online[t->solid_words] == ALL_BITS)
        t->solid_words++;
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
