/* How many tasks an srun line starts on a host. */
#ifndef CLI_JOB_TASKS_H
#define CLI_JOB_TASKS_H

#include "job/job.h"

/* 0 if the line does not tell. A count of all tasks without one of nodes is kept in the job. */
int tasks_on_host(const char *line, struct job *job);

#endif
