/* slurmd counts objects of hwloc's by their type and depth, and has no stand-ins. */
#include "machine/slurm.h"

#include <limits.h>

#include "machine/tree.h"

static constexpr uint32_t TOO_MANY_SOCKETS = 1024; /* the size of its table */

/* It loads no cache but L3, and no devices. */
static bool is_loaded(enum kind kind)
{
    return kind != KIND_L1 && kind != KIND_L2 && kind != KIND_OTHER_CACHE && kind != KIND_IO_GROUP;
}

/* The type that hwloc gives an object. A PU that holds a node or a device is a group in the tree.
 */
static enum kind type_of(const struct tree *tree, size_t i)
{
    const struct object *object = &tree->objects[i];
    bool is_pu = i + 1 < tree->object_count && object[1].kind == KIND_PU && object[1].parent == i &&
                 object[1].depth == object->depth;
    return is_pu ? KIND_PU : object->kind;
}

/* If the root's first child is a group, each group at its depth is a board, with CPUs or not. */
static uint32_t count_boards(const struct tree *tree)
{
    size_t first = TREE_ROOT + 1;
    while (!is_loaded(tree->objects[first].kind) && first + 1 < tree->object_count)
        first++;
    if (type_of(tree, first) != KIND_GROUP)
        return 1;
    uint32_t count = 0;
    for (size_t i = first; i < tree->object_count; i++)
        count +=
            type_of(tree, i) == KIND_GROUP && tree->objects[i].depth == tree->objects[first].depth;
    return count;
}

/* Objects without cores do not count, unless all are so. Returns 0 if slurmd dies of them. */
static uint32_t count_sockets(const struct tree *tree, const uint32_t *cores, enum kind type)
{
    uint32_t all = 0, with_cores = 0;
    int32_t depth = 0;
    for (size_t i = TREE_ROOT + 1; i < tree->object_count; i++) {
        if (tree->objects[i].kind != type || type_of(tree, i) != type)
            continue;
        /* hwloc cannot count groups that lie at several depths. */
        if (type == KIND_GROUP && all && tree->objects[i].depth != depth)
            return 0;
        depth = tree->objects[i].depth;
        all++;
        with_cores += cores[i] > 0 && type != KIND_PU;
    }
    return all >= TOO_MANY_SOCKETS ? 0 : with_cores ? with_cores : all ? all : 1;
}

/* numa_node_as_socket takes the type of the first node's parent, whatever the other nodes have. */
static uint32_t count_nodes_as_sockets(const struct tree *tree, const uint32_t *cores)
{
    const struct object *objects = tree->objects;
    size_t at = TREE_ROOT;
    while (objects[at].kind != KIND_NUMA)
        at++;
    do
        at = objects[at].parent;
    while (!is_loaded(objects[at].kind));
    if (at == TREE_ROOT)
        return 1;
    return type_of(tree, at) == KIND_PU ? objects[TREE_ROOT].pu_count
                                        : count_sockets(tree, cores, objects[at].kind);
}

static int count_machine(struct arena *arena, const struct tree *tree, const uint64_t *used,
                         struct slurm_counts counts[3])
{
    uint32_t *cores; /* below each object, of those that have a PU in use */
    bool *in_use;
    ALLOCATE(arena, cores, tree->object_count);
    ALLOCATE(arena, in_use, tree->object_count);
    for (size_t i = tree->object_count - 1; i > TREE_ROOT; i--) {
        const struct object *object = &tree->objects[i];
        in_use[i] |= object->kind == KIND_PU && has_bit(used, (size_t)object->os_index);
        if (object->kind == KIND_CORE)
            cores[i] = in_use[i];
        in_use[object->parent] |= in_use[i];
        cores[object->parent] += cores[i];
    }
    const uint32_t sockets[] = {count_sockets(tree, cores, KIND_PACKAGE),
                                count_nodes_as_sockets(tree, cores),
                                count_sockets(tree, cores, KIND_L3)};
    uint32_t boards = count_boards(tree), all_cores = cores[TREE_ROOT] ? cores[TREE_ROOT] : 1;
    for (size_t i = 0; i < countof(sockets); i++)
        counts[i] = sockets[i] ? (struct slurm_counts){boards, sockets[i], all_cores}
                               : (struct slurm_counts){};
    return 0;
}

int tix_view_as_slurm(struct arena *arena, const struct tree *tree, struct slurm_view *view)
{
    bool is_hybrid = false;
    for (size_t at = 0; at < tree->word_count; at++)
        is_hybrid |= tree->performance[at] & tree->online[at];
    TRY(count_machine(arena, tree, tree->online, view->counts[true]));
    for (size_t i = 0; i < countof(view->counts[false]); i++)
        view->counts[false][i] = view->counts[true][i];
    if (is_hybrid)
        TRY(count_machine(arena, tree, tree->performance, view->counts[false]));
    view->known = true;
    return 0;
}

int tix_slurm_figure(const struct slurm_view *view, const struct settings *settings,
                     topoidx_layout_t figure)
{
    if (!view->known)
        return FAIL(TOPOIDX_ENOTFOUND, "what Slurm itself counts is known only of a machine that "
                                       "hwloc 2 has read, and not from a snapshot of format 1");
    size_t socket_as = settings->socket_as == TOPOIDX_SOCKET ? 0
                       : settings->socket_as == TOPOIDX_L3   ? 2
                                                             : 1;
    const struct slurm_counts *counts = &view->counts[settings->allow_ecores != 0][socket_as];
    uint32_t count = figure == TOPOIDX_LAYOUT_SLURM_BOARDS    ? counts->boards
                     : figure == TOPOIDX_LAYOUT_SLURM_SOCKETS ? counts->sockets
                                                              : counts->cores;
    return (int)(count & INT_MAX); /* a snapshot may hold anything */
}
