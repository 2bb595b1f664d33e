/* Where devices are: the PUs local to each, and the distances between nodes. */
#include "machine/from_tree.h"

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
        while (!objects[holder].pu_count)
            holder = objects[holder].parent;
        if (!ordinal[holder])
            ordinal[holder] = ++place_count;
        list[i].place = ordinal[holder] - 1;
    }
    uint64_t *places;
    ALLOCATE(arena, places, place_count * facts->word_count);
    for (uint32_t pu = 0; pu < tree->object_count; pu++) {
        for (uint32_t holder = pu; objects[pu].kind == KIND_PU; holder = objects[holder].parent) {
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

/* The firmware's table goes by P#, and may leave nodes out. */
static int order_distances(struct arena *arena, const struct distances *table, struct facts *facts)
{
    size_t count = facts->counts[TOPOIDX_NUMA];
    size_t *row;
    uint16_t *distances;
    ALLOCATE(arena, row, count);
    ALLOCATE(arena, distances, count * count);
    for (size_t node = 0; node < count; node++)
        while (row[node] < table->count &&
               table->os_index[row[node]] != facts->os_index[LABEL_NUMA][node])
            row[node]++;
    for (size_t from = 0; from < count; from++) {
        for (size_t to = 0; to < count; to++) {
            bool known = row[from] < table->count && row[to] < table->count;
            distances[from * count + to] = known ? table->values[row[from] * table->count + row[to]]
                                                 : assumed_distance(from, to);
        }
    }
    facts->distances = distances;
    facts->distance_count = (uint32_t)(count * count);
    return 0;
}

int tix_place_devices(struct arena *arena, const struct tree *tree, struct facts *facts)
{
    TRY(list_places(arena, tree, facts));
    bool needed = tree->distances.count && tree->devices.count;
    return needed ? order_distances(arena, &tree->distances, facts) : 0;
}
