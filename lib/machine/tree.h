/* What discovery found: hwloc's objects in plain arrays, in one shape for every hwloc version. */
#ifndef TOPOIDX_MACHINE_TREE_H
#define TOPOIDX_MACHINE_TREE_H

#include <stdint.h>

#include "base/arena.h"
#include "machine/facts.h"

#define TREE_ROOT 0U

enum kind {
    KIND_GROUP, /* also the root */
    KIND_PACKAGE,
    KIND_DIE,
    KIND_L3,
    KIND_L2,
    KIND_L1,
    KIND_OTHER_CACHE,
    KIND_CORE,
    KIND_PU,
    KIND_IO_GROUP, /* a leaf, which stands for the objects that name it as their io_group */
    KIND_NUMA      /* a leaf, local to the PUs below its parent */
};

struct object {
    enum kind kind;
    uint32_t parent;
    uint32_t io_group; /* one that lies between it and its parent, or TREE_ROOT for none */
    int32_t os_index;
    int32_t depth;     /* hwloc's */
    uint32_t pu_count; /* of those below it */
};

/* The firmware's NUMA distances, or a count of 0. */
struct distances {
    size_t count;
    int32_t *os_index;
    uint16_t *values; /* count rows of count */
};

/* The nodes' sizes in bytes, or a count of 0. */
struct node_memory {
    size_t count;
    int32_t *os_index;
    uint64_t *bytes;
};

int tix_check_distance_limit(size_t node_count);

/* Sets the count, and leaves the rest to be filled in. */
int tix_allocate_distances(struct arena *arena, size_t count, struct distances *table);

/* Rounds without lround, which would link libm. */
static inline uint16_t narrow_distance(double distance)
{
    return distance >= 0 && distance < UINT16_MAX ? (unsigned)(2 * distance + 1) / 2
                                                  : UNKNOWN_DISTANCE;
}

struct tree {
    /* Each comes after its parent, and NUMA nodes after their siblings, as hwloc 2 counts them. */
    struct object *objects;
    size_t object_count;
    bool order_is_stale; /* offline PUs or I/O groups had a say in the order */

    /* Bitmaps of P#. */
    size_t word_count;
    uint64_t *online, *allowed;
    uint64_t *performance;        /* Intel's performance cores; empty on other machines */
    uint64_t *listed_performance; /* those that the running kernel names, or NULL */
    bool ecores_unknown;          /* the source cannot tell them, and there may be some */
    size_t missing_word_count;
    uint64_t *missing;

    /* A bitmap of nodes' P#, or NULL for all. It may name nodes that the machine lacks. */
    uint64_t *allowed_nodes;
    size_t allowed_node_word_count;

    struct devices devices; /* `list` is NULL without them; each one's `place` is an object */
    struct distances distances;
    struct node_memory memory;
};

/*
 * Puts leaves in the order of the tree whose siblings are sorted by the first of these leaves that
 * each holds. With `only_l3`, the other caches are first taken out of the tree.
 */
int tix_tree_sort_leaves(struct arena *arena, const struct tree *tree, bool only_l3,
                         uint32_t *leaves, size_t count);

#endif
