/* The lines of a log. A job may print anything: binary data, or a progress bar without an end. */
#ifndef CLI_JOB_LINES_H
#define CLI_JOB_LINES_H

#include <stdio.h>

constexpr size_t LONGEST_LINE = 1 << 20;

struct lines {
    FILE *file;
    char *buffer; /* the caller's, of LONGEST_LINE + 1 bytes */

    size_t number; /* of the latest line, from 1 */
    bool is_cut;   /* the latest is the start of a longer one, which comes in pieces */
    bool has_nul;

    size_t start, end;
    char ending; /* what ended the latest */
};

/* The text up to the next LF, CR or NUL, or NULL at the end. It lasts until the next call. */
char *next_line(struct lines *lines);

#endif
