/* The lines in which Slurm and Open MPI report a rank's binding. They need no machine. */
#ifndef CLI_JOB_REPORTS_H
#define CLI_JOB_REPORTS_H

#include "job/job.h"

constexpr size_t OPEN_MPI_CUTS_AT = 1023; /* its words, and its picture too */

struct report {
    const char *start; /* with the host's name */
    bool by_slurm;
    bool is_whole; /* if not, it starts as a report and then breaks off, and the rest is unset */
    int rank;
    struct span host, binding;
    enum form form;
};

/* Finds the next report in a line from `at` on, and moves `at` past it. */
bool find_report(const char *line, const char **at, struct report *report);

#endif
