/* hwloc passes over each file that it cannot read, so what it found is held against the kernel. */
#ifndef TOPOIDX_DISCOVER_KERNEL_CHECK_H
#define TOPOIDX_DISCOVER_KERNEL_CHECK_H

#include "discover/survey.h"

/* What the kernel has and the tree lacks. hwloc also drops what broken firmware contradicts. */
struct losses {
    size_t count;
    bool is_grave; /* no firmware explains it */
    char first[160];
};

/* After tix_survey. It reads only where the tree lacks something, and fails if it cannot. */
int tix_find_losses(const struct survey *survey, struct losses *losses);

#endif
