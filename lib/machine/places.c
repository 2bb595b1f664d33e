/* Puts what discovery lists by hwloc's objects in its place: devices, memory and distances. */
#include "machine/from_tree.h"

static uint32_t next_holder(const struct object *object)
{
    return object->io_group != TREE_ROOT ? object->io_group : object->parent;
}

static int list_places(struct arena *arena, const struct tree *tree, struct facts *facts)
{
    const struct object *objects = tree->objects;
    struct device *list;
    uint32_t place_count = 0;
    uint32_t *ordinal; /* by object: its place plus one, or zero */
    ALLOCATE(arena, list, tree->devices.count);
    ALLOCATE(arena, ordinal, tree->object_count);
    for (size_t i = 0; i < tree->devices.count; i++) {
        list[i] = tree->devices.list[i];
        uint32_t holder = list[i].place;
        while (!objects[holder].pu_count && objects[holder].kind != KIND_IO_GROUP)
            holder = objects[holder].parent;
        if (!ordinal[holder])
            ordinal[holder] = ++place_count;
        list[i].place = ordinal[holder] - 1;
    }
    uint64_t *places;
    ALLOCATE(arena, places, place_count * facts->word_count);
    for (uint32_t pu = 0; pu < tree->object_count; pu++) {
        for (uint32_t holder = pu; objects[pu].kind == KIND_PU;
             holder = next_holder(&objects[holder])) {
            if (ordinal[holder])
                add_bit(places + (ordinal[holder] - 1) * facts->word_count,
                        (size_t)objects[pu].os_index);
            if (holder == TREE_ROOT)
                break;
        }
    }
    facts->devices = tree->devices;
    facts->devices.list = list;
    facts->places = places;
    facts->place_word_count = place_count * facts->word_count;
    return 0;
}

/* The node that is home to all of some PUs, or NO_ID. */
static uint16_t home_of(const struct facts *facts, const uint64_t *pus)
{
    uint16_t home = NO_ID;
    for (size_t at = 0; at < facts->word_count; at++) {
        FOR_EACH_BIT (bit, pus[at]) {
            uint16_t node = facts->id_of_pu[TOPOIDX_NUMA][at * WORD_BITS + bit];
            if (node == NO_ID || (home != NO_ID && node != home))
                return NO_ID;
            home = node;
        }
    }
    return home;
}

static int find_homes(struct arena *arena, struct facts *facts)
{
    size_t place_count = facts->place_word_count / facts->word_count;
    uint16_t *homes;
    struct device_traits *traits;
    ALLOCATE(arena, homes, place_count);
    ALLOCATE(arena, traits, facts->devices.count);
    for (size_t place = 0; place < place_count; place++)
        homes[place] = home_of(facts, facts->places + place * facts->word_count);
    for (size_t i = 0; i < facts->devices.count; i++) {
        traits[i] = facts->devices.traits[i];
        traits[i].home = homes[facts->devices.list[i].place];
    }
    facts->devices.traits = traits;
    return 0;
}

/*
 * Finds each logical node's row in a table by P#; one that is left out gets `count`. Rows mostly
 * come in the nodes' order, so each search starts where the last one ended.
 */
static int find_rows(struct arena *arena, const struct facts *facts, const int32_t *os_index,
                     size_t count, size_t **rows)
{
    ALLOCATE(arena, *rows, facts->counts[TOPOIDX_NUMA]);
    for (size_t node = 0, at = 0; node < facts->counts[TOPOIDX_NUMA]; node++) {
        (*rows)[node] = count;
        for (size_t tried = 0; tried < count && (*rows)[node] == count; tried++) {
            if (os_index[at] == facts->os_index[LABEL_NUMA][node])
                (*rows)[node] = at;
            at = at + 1 < count ? at + 1 : 0;
        }
    }
    return 0;
}

static int order_distances(struct arena *arena, const struct distances *table, struct facts *facts)
{
    size_t count = facts->counts[TOPOIDX_NUMA], *row;
    uint16_t *distances;
    TRY(tix_check_distance_limit(count));
    TRY(find_rows(arena, facts, table->os_index, table->count, &row));
    ALLOCATE(arena, distances, count * count);
    for (size_t from = 0; from < count; from++) {
        for (size_t to = 0; to < count; to++) {
            bool known = row[from] < table->count && row[to] < table->count;
            distances[from * count + to] = known ? table->values[row[from] * table->count + row[to]]
                                           : from == to ? LOCAL_DISTANCE
                                                        : UNKNOWN_DISTANCE;
        }
    }
    facts->distances = distances;
    facts->distance_count = (uint32_t)(count * count);
    return 0;
}

/* One node may have no memory. Where none has any, the source does not tell sizes. */
static int order_memory(struct arena *arena, const struct node_memory *table, struct facts *facts)
{
    size_t *row;
    uint64_t *memory, any = 0;
    TRY(find_rows(arena, facts, table->os_index, table->count, &row));
    ALLOCATE(arena, memory, facts->counts[TOPOIDX_NUMA]);
    for (size_t node = 0; node < facts->counts[TOPOIDX_NUMA]; node++)
        any |= memory[node] = row[node] < table->count ? table->bytes[row[node]] : 0;
    facts->memory = any ? memory : nullptr;
    facts->told.memory = any ? TOLD : NOT_IN_SOURCE;
    return 0;
}

int tix_place_devices(struct arena *arena, const struct tree *tree, struct facts *facts)
{
    TRY(order_memory(arena, &tree->memory, facts));
    if (tree->distances.count)
        TRY(order_distances(arena, &tree->distances, facts));
    if (!facts->told.distances)
        facts->told.distances = NOT_IN_SOURCE;
    if (!facts->told.kinds)
        facts->told.kinds = NOT_IN_SOURCE;
    if (!tree->devices.list)
        return 0;
    TRY(list_places(arena, tree, facts));
    return find_homes(arena, facts);
}
