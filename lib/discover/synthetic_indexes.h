/* hwloc ignores an "indexes=" that it cannot use, and numbers the level 0, 1, 2 without a word. */
#ifndef TOPOIDX_DISCOVER_SYNTHETIC_INDEXES_H
#define TOPOIDX_DISCOVER_SYNTHETIC_INDEXES_H

#include <stddef.h>
#include <stdint.h>

#define MOST_SYNTHETIC_PARTS 64

/*
 * Refuses the value at `list`, within `text`, unless it numbers `width` objects. `types` has a bit
 * for the tix_hwloc_type_key of each level that the value may name.
 */
int tix_check_indexes(const char *text, const char *list, size_t width, uint64_t types);

#endif
