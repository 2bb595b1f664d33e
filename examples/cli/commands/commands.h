/* Each command returns its exit status. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "arguments.h"

typedef int command_function(const topoidx_t *t, const struct arguments *arguments);

command_function run_show, run_layout, run_translate, run_locality, run_locality_string, run_split,
    run_matrix, run_binding, run_devices, run_gres, run_check_gres, run_save;

/* The node's line for slurm.conf. It lasts until the next call. */
const char *layout_line(const topoidx_t *t);

/* Warns if Slurm's own CPU map cannot be trusted. */
void note_holes(const topoidx_t *t);

/* The locality string of physical PUs. It lasts until the next call. */
const char *locality_string(const topoidx_t *t, const topoidx_set_t *pus);

#endif
