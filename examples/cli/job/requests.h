/* The bindings that srun was asked for: its --cpu-bind option, and the variables that repeat it. */
#ifndef CLI_JOB_REQUESTS_H
#define CLI_JOB_REQUESTS_H

#include "job/job.h"

enum list_type {
    LIST_OF_MASKS,
    LIST_OF_IDS,
    LIST_OF_OTHERS /* such as NUMA nodes */
};

/* What the lines so far have said. It starts as zeros. */
struct requests {
    enum list_type type; /* the latest SLURM_CPU_BIND_TYPE */
    bool has_list, has_type, type_comes_first;
    char *waiting; /* a SLURM_CPU_BIND_LIST whose type may follow */
    size_t waiting_line;
    char *latest; /* the latest variable's list, which every rank may print */
    enum list_type latest_type;
};

/* Adds a rank for each entry of the lists in a line. */
[[nodiscard]] bool read_requests(struct requests *requests, const char *line, struct job *job);
[[nodiscard]] bool end_requests(struct requests *requests, struct job *job);

void free_requests(struct requests *requests);

#endif
