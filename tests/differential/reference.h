/* A machine as plain lists of hwloc bitmaps, read from hwloc with none of the library's logic. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include <topoidx/hwloc.h>

#include "support.h"

struct objects {
    int count;
    hwloc_bitmap_t *pus; /* by logical id */
    int *os_index;
};

struct reference {
    hwloc_bitmap_t online;
    struct objects levels[LEVEL_COUNT];
};

/* `source` is a path or a synthetic description. */
hwloc_topology_t load_topology(const char *source, bool whole_system);

void read_reference(hwloc_topology_t topology, struct reference *reference);
void free_reference(struct reference *reference);

void add_object(struct objects *objects, hwloc_const_bitmap_t pus, int os_index);
void free_objects(struct objects *objects);

int scan_locality(const struct reference *reference, hwloc_const_bitmap_t a,
                  hwloc_const_bitmap_t b);

/* One PU, a core, a run of cores, scattered PUs or cores, a socket, or nothing. */
void draw_pus(const struct reference *reference, uint64_t *seed, hwloc_bitmap_t pus);

/* A synthetic description, with P# as Linux gives them, interleaved, shuffled or sparse. */
const char *draw_machine(uint64_t *seed);

topoidx_set_t *set_from(hwloc_const_bitmap_t bitmap);

#endif
