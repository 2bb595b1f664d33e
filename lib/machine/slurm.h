/* How Slurm itself would count a machine, where that takes the tree to tell. */
#ifndef TOPOIDX_MACHINE_SLURM_H
#define TOPOIDX_MACHINE_SLURM_H

#include <stdint.h>

/* Stored as it is, so it has no padding. It is all zero where a snapshot lacks it. */
struct slurm_view {
    uint32_t known;
};

#endif
