/* The caller's cpuset. */
#ifndef TOPOIDX_SYSTEM_CPUSET_H
#define TOPOIDX_SYSTEM_CPUSET_H

#include "discover/system.h"
#include "machine/facts.h"

/*
 * Sets the allowed PUs and nodes from the caller's cgroup, by hwloc 2's rules. hwloc is not asked:
 * before 2.2 it does not know cgroup v2, and with the node's snapshot it is never loaded.
 */
int tix_read_cpuset(struct system system, struct facts *facts);

#endif
