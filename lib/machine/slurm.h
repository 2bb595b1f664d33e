/* How slurmd itself would count a machine, which takes hwloc 2's tree to tell. */
#ifndef TOPOIDX_MACHINE_SLURM_H
#define TOPOIDX_MACHINE_SLURM_H

#include <stdint.h>
#include <topoidx.h>

#include "base/arena.h"

/* Of the whole machine. All are 0 where slurmd would die. */
struct slurm_counts {
    uint32_t boards, sockets, cores;
};

/* Stored as it is, so it has no padding. It is all zero where the source does not tell it. */
struct slurm_view {
    uint32_t known;
    struct slurm_counts counts[2][3]; /* by allow_ecores, then by socket as package, NUMA or L3 */
};

struct tree;
struct settings;

int tix_view_as_slurm(struct arena *arena, const struct tree *tree, struct slurm_view *view);

/* One of the TOPOIDX_LAYOUT_SLURM figures. */
int tix_slurm_figure(const struct slurm_view *view, const struct settings *settings,
                     topoidx_layout_t figure);

#endif
