/* Reading a job from its log, in memory that the other lines add nothing to. */
#ifndef CLI_JOB_LOG_H
#define CLI_JOB_LOG_H

#include <stdio.h>

#include "job/job.h"

/* Fills a job that is all zeros. A log with no binding is refused. */
[[nodiscard]] bool read_log(FILE *file, const topoidx_format_t *set_format, struct job *job);

#endif
