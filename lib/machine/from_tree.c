#include "machine/from_tree.h"

/* Lists the PUs, then the NUMA nodes, each in hwloc 2's order. */
static int order_leaves(struct arena *arena, const struct tree *tree, struct pu_order *pus,
                        uint32_t *nodes, size_t *node_count)
{
    uint32_t *leaves;
    ALLOCATE(arena, leaves, tree->object_count);
    size_t count = 0;
    if (tree->order_is_stale)
        for (size_t pu = 0; pu < tree->word_count * WORD_BITS; pu++)
            if (has_bit(tree->online, pu))
                leaves[count++] = pus->object[pu];
    for (uint32_t i = 0; i < tree->object_count; i++) {
        enum kind kind = tree->objects[i].kind;
        if (kind == KIND_NUMA || (kind == KIND_PU && !tree->order_is_stale))
            leaves[count++] = i;
    }
    if (tree->order_is_stale)
        TRY(tix_tree_sort_leaves(arena, tree, false, leaves, count));
    for (size_t i = 0; i < count; i++) {
        const struct object *leaf = &tree->objects[leaves[i]];
        if (leaf->kind == KIND_PU)
            pus->logical.pus[pus->logical.count++] = (uint16_t)leaf->os_index;
        else
            nodes[(*node_count)++] = leaves[i];
    }
    return 0;
}

/* Lists some of the online PUs as Slurm walks them. *schedule stays NULL if there are none. */
static int order_as_slurm(struct arena *arena, const struct tree *tree, const struct pu_order *pus,
                          const uint64_t *used, const uint16_t **schedule, uint32_t *count)
{
    uint32_t *leaves;
    ALLOCATE(arena, leaves, pus->logical.count);
    for (size_t at = 0; at < tree->word_count; at++)
        FOR_EACH_BIT (bit, tree->online[at] & used[at])
            leaves[(*count)++] = pus->object[at * WORD_BITS + bit];
    if (!*count)
        return 0;
    TRY(tix_tree_sort_leaves(arena, tree, true, leaves, *count));
    uint16_t *order;
    ALLOCATE(arena, order, *count);
    for (size_t i = 0; i < *count; i++)
        order[i] = (uint16_t)tree->objects[leaves[i]].os_index;
    *schedule = order;
    return 0;
}

int tix_facts_from_tree(struct arena *arena, const struct tree *tree, struct facts *facts)
{
    facts->word_count = (uint32_t)tree->word_count;
    facts->slot_count = facts->word_count * WORD_BITS;
    facts->online = tree->online;
    facts->allowed = tree->allowed;
    facts->missing_word_count = (uint32_t)tree->missing_word_count;
    facts->missing = tree->missing;
    facts->schedule_state = tree->ecores_unknown ? SCHEDULE_ECORES_UNKNOWN : SCHEDULE_KNOWN;

    struct pu_order pus = {.logical.slot_count = facts->slot_count};
    uint32_t *nodes;
    size_t node_count = 0;
    ALLOCATE(arena, pus.logical.pus, facts->slot_count);
    ALLOCATE(arena, pus.object, facts->slot_count);
    ALLOCATE(arena, nodes, tree->object_count);
    for (uint32_t i = 0; i < tree->object_count; i++)
        if (tree->objects[i].kind == KIND_PU)
            pus.object[tree->objects[i].os_index] = i;

    TRY(order_leaves(arena, tree, &pus, nodes, &node_count));
    TRY(tix_number_logical(arena, tree, &pus, facts));
    TRY(tix_number_nodes(arena, tree, &pus, nodes, node_count, facts));
    TRY(tix_allow_nodes(arena, tree->allowed_nodes, tree->allowed_node_word_count, facts));
    TRY(order_as_slurm(arena, tree, &pus, tree->online, &facts->schedule, &facts->schedule_count));
    TRY(order_as_slurm(arena, tree, &pus, tree->performance, &facts->performance_schedule,
                       &facts->performance_count));
    return tix_place_devices(arena, tree, facts);
}
