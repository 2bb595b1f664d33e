/* NUMA nodes: each PU's nearest, and from each node the way to the next wider one. */
#include <stdlib.h>

#include "machine/from_tree.h"

struct node {
    int32_t os_index;
    uint16_t id;
};

/* The nodes that are local to an object's PUs, nearest first. */
struct chain {
    uint16_t nearest;
    uint16_t last_own; /* the last of those that are local to these PUs alone */
};

static int by_falling_os_index(const void *left, const void *right)
{
    const struct node *a = left, *b = right;
    return (a->os_index < b->os_index) - (a->os_index > b->os_index);
}

/* Nodes with the same PUs may hang at several depths, so gather them at the highest. */
static uint32_t highest_with_same_pus(const struct object *objects, uint32_t object)
{
    while (object != TREE_ROOT &&
           objects[objects[object].parent].pu_count == objects[object].pu_count)
        object = objects[object].parent;
    return object;
}

static int link_nodes(struct arena *arena, const struct tree *tree, const uint32_t *nodes,
                      size_t count, struct chain *chains, uint16_t *wider)
{
    const struct object *objects = tree->objects;
    struct node *sorted;
    ALLOCATE(arena, sorted, count);
    for (size_t id = 0; id < count; id++)
        sorted[id] = (struct node){objects[nodes[id]].os_index, (uint16_t)id};
    qsort(sorted, count, sizeof *sorted, by_falling_os_index);

    for (size_t i = 0; i < tree->object_count; i++)
        chains[i] = (struct chain){NO_ID, NO_ID};
    for (size_t i = 0; i < count; i++) {
        uint16_t id = sorted[i].id;
        uint32_t holder = objects[nodes[id]].parent;
        wider[id] = NO_ID;
        if (!objects[holder].pu_count)
            continue;
        struct chain *chain = &chains[highest_with_same_pus(objects, holder)];
        wider[id] = chain->nearest;
        chain->nearest = id;
        if (chain->last_own == NO_ID)
            chain->last_own = id;
    }
    for (size_t i = 1; i < tree->object_count; i++) {
        const struct chain *above = &chains[objects[i].parent];
        if (chains[i].nearest == NO_ID)
            chains[i].nearest = above->nearest;
        else
            wider[chains[i].last_own] = above->nearest;
    }
    return 0;
}

int tix_number_nodes(struct arena *arena, const struct tree *tree, const struct pu_order *pus,
                     const uint32_t *nodes, size_t node_count, struct facts *facts)
{
    struct chain *chains;
    uint16_t *wider;
    int32_t *os_index;
    ALLOCATE(arena, chains, tree->object_count);
    ALLOCATE(arena, wider, node_count);
    ALLOCATE(arena, os_index, node_count);
    uint16_t *nearest = tix_new_column(arena, facts->slot_count);
    if (!nearest)
        return FAIL_NO_MEMORY();
    TRY(link_nodes(arena, tree, nodes, node_count, chains, wider));

    for (size_t id = 0; id < node_count; id++)
        os_index[id] = tree->objects[nodes[id]].os_index;
    for (size_t i = 0; i < pus->logical.count; i++)
        nearest[pus->logical.pus[i]] = chains[pus->object[pus->logical.pus[i]]].nearest;
    facts->wider_node = wider;
    facts->os_index[LABEL_NUMA] = os_index;
    facts->id_of_pu[TOPOIDX_NUMA] = facts->id_of_pu[TOPOIDX_HOME_NUMA] = nearest;
    facts->counts[TOPOIDX_NUMA] = facts->counts[TOPOIDX_HOME_NUMA] = (uint32_t)node_count;
    return 0;
}

int tix_allow_nodes(struct arena *arena, const uint64_t *words, size_t word_count,
                    struct facts *facts)
{
    const int32_t *first = facts->os_index[LABEL_NUMA], *end = first + facts->counts[TOPOIDX_NUMA];
    size_t id_end = 0;
    for (const int32_t *node = first; node < end; node++)
        if ((size_t)*node <= TOPOIDX_MAX_ID && (size_t)*node >= id_end)
            id_end = (size_t)*node + 1;
    uint64_t *allowed;
    ALLOCATE(arena, allowed, words_for(id_end));
    for (const int32_t *node = first; node < end; node++) {
        size_t id = (size_t)*node;
        if (id < id_end && (!words || (id / WORD_BITS < word_count && has_bit(words, id))))
            add_bit(allowed, id);
    }
    facts->allowed_nodes = allowed;
    facts->allowed_node_word_count = (uint32_t)words_for(id_end);
    return 0;
}
