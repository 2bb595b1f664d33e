/* The cpusets of processes, from their cgroups. */
#ifndef TOPOIDX_SYSTEM_CPUSET_H
#define TOPOIDX_SYSTEM_CPUSET_H

#include <stdlib.h>

#include "discover/system.h"
#include "machine/facts.h"

static inline struct system this_system(struct arena *arena)
{
    const char *root = getenv("HWLOC_FSROOT");
    return (struct system){arena, root ? root : ""};
}

/*
 * Sets the allowed PUs and nodes from the caller's cgroup. hwloc is not asked:
 * before 2.2 it does not know cgroup v2, and with the node's snapshot it is never loaded.
 */
int tix_read_cpuset(struct system system, bool pus_are_given, struct facts *facts);

#endif
