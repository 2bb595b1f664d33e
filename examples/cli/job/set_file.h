/* A file of nothing but SETs, a rank a line. That is known only at its end, so the lines wait. */
#ifndef CLI_JOB_SET_FILE_H
#define CLI_JOB_SET_FILE_H

#include "job/job.h"

/* It starts as zeros, but for the format. */
struct set_file {
    const topoidx_format_t *format;
    topoidx_set_t *scratch;
    struct job job; /* the ranks so far, or the reason why it is no such file */
};

/* Takes a cleaned line that is not empty. Fails only for lack of memory. */
[[nodiscard]] bool note_set_line(struct set_file *file, const char *line, struct job *job);

/* For a job that has no ranks from elsewhere. */
[[nodiscard]] bool add_set_lines(struct set_file *file, struct job *job);

void free_set_file(struct set_file *file);

#endif
