#include "machine/machine.h"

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
            pus->os_index[pus->count++] = (uint16_t)leaf->os_index;
        else
            nodes[(*node_count)++] = leaves[i];
    }
    return 0;
}

static int number_physical(struct arena *arena, const struct pu_order *pus, struct machine *machine)
{
    uint16_t *ids = tix_new_column(arena, machine);
    if (!ids)
        return FAIL_NO_MEMORY();
    for (size_t i = 0; i < pus->count; i++)
        ids[pus->os_index[i]] = pus->os_index[i];
    machine->columns[COLUMN_PHYSICAL_PU] = (struct column){ids, pu_slots(machine)};
    return 0;
}

int tix_machine_from_tree(struct arena *arena, const struct tree *tree, struct machine *machine)
{
    machine->word_count = tree->word_count;
    machine->online = tree->online;
    machine->allowed = tree->allowed;
    machine->missing_word_count = tree->missing_word_count;
    machine->missing = tree->missing;

    struct pu_order pus = {0};
    uint32_t *nodes;
    size_t node_count = 0;
    ALLOCATE(arena, pus.os_index, pu_slots(machine));
    ALLOCATE(arena, pus.object, pu_slots(machine));
    ALLOCATE(arena, nodes, tree->object_count);
    for (uint32_t i = 0; i < tree->object_count; i++)
        if (tree->objects[i].kind == KIND_PU)
            pus.object[tree->objects[i].os_index] = i;

    TRY(order_leaves(arena, tree, &pus, nodes, &node_count));
    TRY(number_physical(arena, &pus, machine));
    TRY(tix_number_logical(arena, tree, &pus, machine));
    TRY(tix_number_nodes(arena, tree, &pus, nodes, node_count, machine));
    TRY(tix_number_abstract(arena, tree, &pus, machine));
    return machine->settings.devices ? tix_place_devices(arena, tree, machine) : 0;
}
