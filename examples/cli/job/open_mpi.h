/* The CPUs that Open MPI means. It sees only the job's cpuset, which the allowed set stands for. */
#ifndef CLI_JOB_OPEN_MPI_H
#define CLI_JOB_OPEN_MPI_H

#include "job/job.h"

struct open_mpi_view {
    const topoidx_t *t;
    char *shape; /* its picture of the allowed CPUs, with no B */
    topoidx_set_t *allowed, *ids, *part;
};

/* False for lack of memory. It is to be closed either way. */
[[nodiscard]] bool open_view(struct open_mpi_view *view, const topoidx_t *t);
void close_view(struct open_mpi_view *view);

/* Replaces `cpus` with those of a binding in one of Open MPI's forms. */
[[nodiscard]] bool resolve_open_mpi(const struct open_mpi_view *view, enum form form,
                                    const char *text, topoidx_set_t *cpus, struct job *job);

#endif
