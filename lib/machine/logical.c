/* Logical ids of the levels that lie in the tree, with their stand-ins. */
#include "machine/from_tree.h"

struct numbering {
    struct arena *arena;
    const struct tree *tree;
    const struct pu_order *pus;
    struct facts *facts;
    uint32_t *owner; /* by object: itself or its ancestor at the level in hand, or NO_KEY */
    uint32_t *keys;  /* by P# */
};

static const enum kind kind_of_level[] = {
    [TOPOIDX_PU] = KIND_PU,   [TOPOIDX_CORE] = KIND_CORE, [TOPOIDX_L1] = KIND_L1,
    [TOPOIDX_L2] = KIND_L2,   [TOPOIDX_L3] = KIND_L3,     [TOPOIDX_SOCKET] = KIND_PACKAGE,
    [TOPOIDX_DIE] = KIND_DIE,
};

/* Whether an object starts one of this level, itself or as the stand-in for PUs with none. */
static bool starts(const struct object *object, topoidx_level_t level, bool owned)
{
    return object->kind == kind_of_level[level] ||
           (level == TOPOIDX_CORE && object->kind == KIND_PU && !owned) ||
           (level == TOPOIDX_DIE && object->kind == KIND_PACKAGE);
}

static int number_owners(const struct numbering *work, topoidx_level_t level)
{
    const struct pu_list *list = &work->pus->logical;
    for (size_t i = 0; i < list->count; i++)
        work->keys[list->pus[i]] = work->owner[work->pus->object[list->pus[i]]];
    struct column column;
    TRY(tix_number_by_key(work->arena, list, work->keys, work->tree->object_count, &column));
    work->facts->id_of_pu[level] = column.id_of_pu;
    work->facts->counts[level] = (uint32_t)column.count;
    return 0;
}

static int number_level(const struct numbering *work, topoidx_level_t level)
{
    const struct object *objects = work->tree->objects;
    work->owner[TREE_ROOT] = level == TOPOIDX_SOCKET || level == TOPOIDX_DIE ? TREE_ROOT : NO_KEY;
    for (uint32_t i = 1; i < work->tree->object_count; i++) {
        uint32_t inherited = work->owner[objects[i].parent];
        work->owner[i] = starts(&objects[i], level, inherited != NO_KEY) ? i : inherited;
    }
    return number_owners(work, level);
}

/* Follows number_level, whose keys it reads. A stand-in has no P#. */
static int label_level(const struct numbering *work, int label)
{
    topoidx_level_t level = level_of_label(label);
    int32_t *os_index;
    ALLOCATE(work->arena, os_index, work->facts->counts[level]);
    for (size_t i = 0; i < work->pus->logical.count; i++) {
        size_t pu = work->pus->logical.pus[i];
        const struct object *object = &work->tree->objects[work->keys[pu]];
        os_index[work->facts->id_of_pu[level][pu]] =
            object->kind == kind_of_level[level] ? object->os_index : NO_OS_INDEX;
    }
    work->facts->os_index[label] = os_index;
    return 0;
}

/* Boards are the parts of the first division, if each is a group of two or more packages. */
static int number_boards(const struct numbering *work)
{
    const struct object *objects = work->tree->objects;
    size_t count = work->tree->object_count;
    uint32_t *packages;
    ALLOCATE(work->arena, packages, count);
    for (size_t i = count - 1; i > TREE_ROOT; i--) {
        packages[i] += objects[i].kind == KIND_PACKAGE && objects[i].pu_count;
        packages[objects[i].parent] += packages[i];
    }
    uint32_t all = objects[TREE_ROOT].pu_count;
    bool are_boards = true;
    work->owner[TREE_ROOT] = TREE_ROOT;
    for (uint32_t i = 1; i < count; i++) {
        const struct object *object = &objects[i];
        bool is_part =
            object->pu_count && object->pu_count < all && objects[object->parent].pu_count == all;
        if (is_part && (object->kind != KIND_GROUP || packages[i] < 2))
            are_boards = false;
        work->owner[i] = is_part ? i : work->owner[object->parent];
    }
    for (size_t i = 0; i < count && !are_boards; i++)
        work->owner[i] = TREE_ROOT;
    return number_owners(work, TOPOIDX_BOARD);
}

/* Locality strings name the levels in the order of the tree, which is not the same everywhere. */
static void sort_levels_by_depth(const struct tree *tree, uint8_t sorted[TREE_LEVEL_COUNT])
{
    int32_t depth_of_kind[KIND_NUMA + 1] = {0};
    for (size_t i = 0; i < tree->object_count; i++)
        if (tree->objects[i].depth > depth_of_kind[tree->objects[i].kind])
            depth_of_kind[tree->objects[i].kind] = tree->objects[i].depth;
    if (!depth_of_kind[KIND_CORE])
        depth_of_kind[KIND_CORE] = depth_of_kind[KIND_PU];
    for (size_t count = 0; count < TREE_LEVEL_COUNT; count++) {
        uint8_t level = (uint8_t)(TOPOIDX_SOCKET - count);
        int32_t depth = depth_of_kind[kind_of_level[level]];
        size_t at = count;
        for (; at > 0 && depth_of_kind[kind_of_level[sorted[at - 1]]] > depth; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = level;
    }
}

int tix_number_logical(struct arena *arena, const struct tree *tree, const struct pu_order *pus,
                       struct facts *facts)
{
    struct numbering work = {.arena = arena, .tree = tree, .pus = pus, .facts = facts};
    ALLOCATE(arena, work.owner, tree->object_count);
    ALLOCATE(arena, work.keys, facts->slot_count);
    for (topoidx_level_t level = TOPOIDX_PU; level <= TOPOIDX_SOCKET; level++) {
        TRY(number_level(&work, level));
        if (level == TOPOIDX_CORE || level == TOPOIDX_SOCKET)
            TRY(label_level(&work, level == TOPOIDX_CORE ? LABEL_CORE : LABEL_SOCKET));
    }
    TRY(number_level(&work, TOPOIDX_DIE));
    sort_levels_by_depth(tree, facts->levels_by_depth);
    return number_boards(&work);
}
