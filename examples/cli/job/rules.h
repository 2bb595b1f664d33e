/* What is wrong with the bindings of one host's ranks. */
#ifndef CLI_JOB_RULES_H
#define CLI_JOB_RULES_H

#include <topoidx.h>

enum problem {
    UNBOUND,
    OVERLAP,
    SHARED_CORE,
    SPANS_NUMA,
    FAR_GPU,
    PROBLEM_COUNT
};

/* Sets are physical PUs. */
struct judged_rank {
    topoidx_set_t *cpus;
    const topoidx_set_t *gpu_cpus; /* those of its GPU's home nodes, or NULL */

    unsigned problems; /* bit 1 << problem for each that it has */
    int cores;
};

struct judged_host {
    struct judged_rank *ranks;
    size_t count;

    const topoidx_set_t *available; /* the allowed CPUs, or all if a rank runs outside those */
    bool leaves_allowed;
    int available_cores;
    const topoidx_set_t *shared; /* the CPUs that ranks overlap on */
};

/* Room to judge hosts of one machine. NULL for lack of memory. */
struct judge *new_judge(const topoidx_t *t, size_t most_ranks);
void free_judge(struct judge *judge);

/* Fills in the findings. The sets last until the next call. Returns 0 or a library's error code. */
[[nodiscard]] int judge_host(struct judge *judge, struct judged_host *host);

/* Replaces `out` with the PUs of every object of a level that `cpus` touches. */
int widen_to(const topoidx_t *t, topoidx_level_t level, const topoidx_set_t *cpus,
             topoidx_set_t *out);

#endif
