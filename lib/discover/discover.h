/* Asking hwloc for a machine. Each call fills a tree in an arena, and keeps nothing of hwloc's. */
#ifndef TOPOIDX_DISCOVER_DISCOVER_H
#define TOPOIDX_DISCOVER_DISCOVER_H

#include "machine/tree.h"

struct hwloc_topology;

struct discovery {
    struct arena *arena;
    bool devices, partial;
    topoidx_origin_t origin; /* preset by the caller; text that is no XML changes it */
    struct tree tree;
    struct facts facts; /* those that no rule has to work out from the tree */
};

/* The hwloc that was built on, and the file that is running, or NULL. */
const char *tix_hwloc_version(void);
int tix_hwloc_file_name(struct arena *arena, const char **name);

/* Before 2.1 its plug-ins cannot be turned off, and have a say in the devices. */
bool tix_hwloc_uses_plugins(void);

int tix_discover_this_machine(struct discovery *discovery);
int tix_discover_synthetic(struct discovery *discovery, const char *description);
int tix_discover_borrowed(struct discovery *discovery, struct hwloc_topology *topology,
                          unsigned api_version);

/* Rewrites `data`, which needs SPARE_BYTES after its size. */
int tix_discover_xml(struct discovery *discovery, char *data, size_t size);

#endif
