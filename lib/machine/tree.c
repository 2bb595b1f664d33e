#include "machine/tree.h"

/* TREE_ROOT is nobody's child or sibling, so it also stands for none. */
struct kin {
    uint32_t parent, first_child, last_child, next_sibling;
    bool linked;
};

static bool is_minor_cache(enum kind kind)
{
    return kind == KIND_L1 || kind == KIND_L2 || kind == KIND_OTHER_CACHE;
}

static void link_to_root(struct kin *kin, uint32_t object)
{
    for (; object != TREE_ROOT && !kin[object].linked; object = kin[object].parent) {
        struct kin *parent = &kin[kin[object].parent];
        if (parent->last_child)
            kin[parent->last_child].next_sibling = object;
        else
            parent->first_child = object;
        parent->last_child = object;
        kin[object].linked = true;
    }
}

int tix_tree_sort_leaves(struct arena *arena, const struct tree *tree, bool only_l3,
                         uint32_t *leaves, size_t count)
{
    struct kin *kin;
    ALLOCATE(arena, kin, tree->object_count);
    for (size_t i = 1; i < tree->object_count; i++) {
        uint32_t parent = tree->objects[i].parent;
        bool skipped = only_l3 && is_minor_cache(tree->objects[parent].kind);
        kin[i].parent = skipped ? kin[parent].parent : parent;
    }
    for (size_t i = 0; i < count; i++)
        link_to_root(kin, leaves[i]);

    uint32_t object = TREE_ROOT;
    for (size_t i = 0; i < count; i++) {
        while (kin[object].first_child)
            object = kin[object].first_child;
        leaves[i] = object;
        while (object != TREE_ROOT && !kin[object].next_sibling)
            object = kin[object].parent;
        object = kin[object].next_sibling;
    }
    return 0;
}

int tix_check_distance_limit(size_t node_count)
{
    if (node_count > MOST_NODES_IN_TABLE)
        return FAIL(TOPOIDX_ELIMIT, "distances between %zu NUMA nodes are past the limit of %zu",
                    node_count, MOST_NODES_IN_TABLE);
    return 0;
}

int tix_allocate_distances(struct arena *arena, size_t count, struct distances *table)
{
    TRY(tix_check_distance_limit(count));
    ALLOCATE(arena, table->os_index, count);
    ALLOCATE(arena, table->values, count * count);
    table->count = count;
    return 0;
}
