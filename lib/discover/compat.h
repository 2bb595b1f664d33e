/* One view of hwloc 1.x and 2.x. compat.c holds every test of the version. */
#ifndef TOPOIDX_DISCOVER_COMPAT_H
#define TOPOIDX_DISCOVER_COMPAT_H

#include <hwloc.h>

#include "machine/tree.h"

/* What an object of hwloc's is to the walk. */
enum role {
    ROLE_IN_TREE,
    ROLE_NODE_IN_TREE, /* a NUMA node of 1.x: a group with a node attached */
    ROLE_NODE,
    ROLE_PCI_DEVICE,
    ROLE_OTHER /* only its children matter */
};

/* Sets *kind for ROLE_IN_TREE. */
enum role tix_hwloc_role(hwloc_obj_t object, enum kind *kind);

/* Whether a group is only there to hold a PCI bus near its CPUs. 1.x does not say. */
bool tix_hwloc_is_io_group(hwloc_obj_t object);

/* Whether hwloc 2 would give this node the CPUs of the node before it. */
bool tix_hwloc_is_beside_previous_node(hwloc_obj_t node);

/* Sets the flags and filters of a topology that is not loaded yet. */
int tix_hwloc_configure(hwloc_topology_t topology, bool devices);

/* Refuses an environment that would replace the source which the caller chose. */
int tix_hwloc_check_environment(void);

bool tix_hwloc_shows_whole_system(hwloc_topology_t topology);
/* The name of a level that the topology was told to leave out, or NULL. 1.x does not say. */
const char *tix_hwloc_filtered_level(hwloc_topology_t topology);

bool tix_hwloc_shows_devices(hwloc_topology_t topology);

/* NULL where hwloc has already dropped the offline PUs. */
hwloc_const_bitmap_t tix_hwloc_online(hwloc_topology_t topology);

/* To those in `pus`, adds Intel's performance cores and, as Slurm does, any kind that is as fast.
 */
int tix_hwloc_performance_pus(hwloc_topology_t topology, hwloc_bitmap_t pus);

/* The kinds of CPU that hwloc found, or -1 if it did not look for them. */
int tix_hwloc_kind_count(hwloc_topology_t topology);
int tix_hwloc_kind_pus(hwloc_topology_t topology, int kind, hwloc_bitmap_t pus);

/* Of a NUMA node, or of the root of a machine that has none. */
uint64_t tix_hwloc_memory(hwloc_obj_t node);

bool tix_hwloc_is_openfabrics(hwloc_obj_t os_device);

/* False if the topology was told to leave them out. */
bool tix_hwloc_shows_bridges(hwloc_topology_t topology);
bool tix_hwloc_shows_distances(hwloc_topology_t topology);

int tix_hwloc_distances(struct arena *arena, hwloc_topology_t topology, struct distances *table);

/* A number below 64 for the type whose name starts some text, or -1. */
int tix_hwloc_type_key(const char *name);

/* hwloc_bitmap_set_ith_ulong, which reports a lack of memory only on 2.x. */
int tix_hwloc_set_word(hwloc_bitmap_t bitmap, unsigned at, unsigned long bits);

/* What the linked hwloc can read. */
struct hwloc_abilities {
    const char *name;
    unsigned newest_xml;
    bool dies;
    bool modern_synthetic; /* "[numa]", and levels without a type */
};

extern const struct hwloc_abilities tix_hwloc_abilities;

#endif
