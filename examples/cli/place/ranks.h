/* A job's ranks, and the CPUs that each is given. */
#ifndef CLI_PLACE_RANKS_H
#define CLI_PLACE_RANKS_H

#include "place/gpu_list.h"

struct job {
    const topoidx_t *t;
    const topoidx_set_t *cpus;
    size_t rank_count;
    int cores;            /* for each rank, or 0 for its share of all */
    struct gpu_list gpus; /* may be empty */
    topoidx_set_t **sets; /* by rank */
};

/* Each fills in the sets. The CPUs must suffice. */
void place_by_cores(const struct job *job);

/* `strays` gets the ranks that have CPUs which are not local to their GPU. */
void place_by_gpus(const struct job *job, topoidx_set_t *strays);

topoidx_set_t **new_sets(size_t count);
void free_sets(topoidx_set_t **sets, size_t count);

/* How many cores some physical PUs touch. */
int count_cores(const topoidx_t *t, const topoidx_set_t *pus);

#endif
