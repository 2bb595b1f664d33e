#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "command.h"

typedef int command_function(const topoidx_t *t, const struct arguments *arguments);

command_function run_layout, run_devices, run_gres, run_check_gres;

/* The node's line for slurm.conf. It lasts until the next call. */
const char *layout_line(const topoidx_t *t);

/* Warns if Slurm's own CPU map cannot be trusted. */
void note_holes(const topoidx_t *t);

#endif
