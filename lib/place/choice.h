/* The ways to hold a number of cores in the fewest bins, which are domains or L3s. */
#ifndef TOPOIDX_PLACE_CHOICE_H
#define TOPOIDX_PLACE_CHOICE_H

#include "place/scratch.h"

struct choice {
    size_t length;    /* how many bins it takes */
    size_t cores;     /* that the chosen bins hold */
    size_t work;      /* steps so far, for those who limit them */
    uint16_t *chosen; /* places in `bins`, rising */
    uint16_t *bins;   /* the largest first, and equal ones in the order given */

    size_t bin_count, need;
    uint16_t *before;      /* the cores of the bins before each place */
    uint16_t *end_of_size; /* the place after the last bin of each size */
};

/* Makes room for up to `cores` cores, in bins that are not empty. */
int tix_open_choice(struct scratch *scratch, size_t cores, struct choice *choice);

/* Chooses the largest bins. `sizes` is by bin, and all together must hold the need. */
void tix_first_choice(struct choice *choice, const uint16_t *bins, size_t count,
                      const uint16_t *sizes, size_t need);

/* Goes on to smaller bins, the last one first. With `sizes_only`, bins of a size count as alike. */
bool tix_next_choice(struct choice *choice, bool sizes_only);

#endif
