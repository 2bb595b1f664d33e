/* Files and standard input, read whole or a line at a time. */
#ifndef CLI_IO_INPUT_H
#define CLI_IO_INPUT_H

#include <stddef.h>

/* Dies if something else has taken standard input already. */
void claim_standard_input(void);

/* A path, or "-". The caller frees the result, which has a NUL after it. */
char *read_whole(const char *path, size_t limit, size_t *size);

/* The same for up to TOPOIDX_MAX_TEXT bytes of text, without its byte-order mark. */
char *read_text(const char *path);

/* The next line of standard input without its ending, or NULL. It lasts until the next call. */
char *read_line(size_t *number);

/* "-", and the paths that stand for it. */
bool names_standard_input(const char *path);

const char *name_of_input(const char *path);

#endif
