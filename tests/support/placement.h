/* What the tests of placement share: machines, random subsets, and their cores by the public calls.
 */
#ifndef TESTS_PLACEMENT_H
#define TESTS_PLACEMENT_H

#include "support.h"

constexpr int MOST_CORES = 512;

/* Ids are logical, and negative where there is none. */
struct core {
    int socket, node, l3;
    int pu_count, pus[8]; /* those in the set, in logical order */
    bool is_whole;
};

struct core_list {
    int count;
    struct core at[MOST_CORES];
};

void list_cores(const topoidx_t *t, const topoidx_set_t *cpus, struct core_list *cores);

/* Up to `most` cores, some with only a part of their threads. */
void draw_cpus(const topoidx_t *t, int most, uint64_t *seed, topoidx_set_t *cpus);

/* Runs a check on invented machines of each awkward kind, or on the recorded ones. */
void for_each_invented_machine(void (*check)(const topoidx_t *t, const char *name));
void for_each_recorded_machine(void (*check)(const topoidx_t *t, const char *name));

#endif
