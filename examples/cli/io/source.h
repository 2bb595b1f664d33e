/* Opening the machine that the command line names. */
#ifndef CLI_IO_SOURCE_H
#define CLI_IO_SOURCE_H

#include "arguments.h"
#include "io/environment.h"

topoidx_t *open_source(const struct arguments *arguments);

/* Whether no source is named in place of the machine that the command runs on. */
bool is_this_machine(const struct arguments *arguments);

/* For the caller to free. */
char *snapshot_of(const topoidx_t *t, size_t *size);

/* The same machine under other options, for the caller to close. */
topoidx_t *copy_with(const topoidx_t *t, const topoidx_options_t *options);

#endif
