/* The traces that a cpuset or a restriction leaves in a recording of a machine. */
#ifndef TOPOIDX_DISCOVER_PARTIAL_H
#define TOPOIDX_DISCOVER_PARTIAL_H

#include "discover/survey.h"

/* Needs the tree's online, allowed and missing PUs. */
int tix_refuse_if_saved_in_part(const struct survey *survey, hwloc_bitmap_t scratch);

#endif
