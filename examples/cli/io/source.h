/* Opening the machine that the command line names. */
#ifndef CLI_IO_SOURCE_H
#define CLI_IO_SOURCE_H

#include "arguments.h"

topoidx_t *open_source(const struct arguments *arguments);

/* Whether the index describes the machine that the command runs on. */
bool is_this_machine(const struct arguments *arguments);

#endif
