/* Opening the machine that the command line names. */
#ifndef CLI_IO_SOURCE_H
#define CLI_IO_SOURCE_H

#include "arguments.h"

topoidx_t *open_source(const struct arguments *arguments);

/* Whether no source is named in place of the machine that the command runs on. */
bool is_this_machine(const struct arguments *arguments);

/* An environment variable, or NULL if it is unset or empty. */
const char *variable(const char *name);

/* For the caller to free. */
char *snapshot_of(const topoidx_t *t, size_t *size);

#endif
