/* The rows of commands whose files have none. A row in the command's own file takes precedence. */
#include "commands/commands.h"

#pragma weak run_layout
#pragma weak run_devices
#pragma weak run_gres
#pragma weak run_check_gres

[[gnu::weak]] const struct command layout_command = {
    .name = "layout",
    .usage = "",
    .summary = "the host's line for slurm.conf",
    .group = GROUP_ADMIN,
    .run = run_layout,
};

[[gnu::weak]] const struct command devices_command = {
    .name = "devices",
    .usage = "",
    .summary = "GPUs, accelerators and network cards",
    .group = GROUP_MACHINE,
    .takes = TAKES_OUT,
    .devices = DEVICES,
    .run = run_devices,
};

[[gnu::weak]] const struct command gres_command = {
    .name = "gres",
    .usage = "",
    .summary = "the host's lines for gres.conf",
    .group = GROUP_ADMIN,
    .takes = TAKES_NVIDIA_SMI | TAKES_NODE,
    .devices = DEVICES_IF_ANY,
    .run = run_gres,
};

[[gnu::weak]] const struct command check_gres_command = {
    .name = "check-gres",
    .usage = "FILE",
    .summary = "find each wrong Cores= in a gres.conf",
    .group = GROUP_ADMIN,
    .takes = TAKES_NVIDIA_SMI | TAKES_NODE,
    .fewest_operands = 1,
    .most_operands = 1,
    .devices = DEVICES_IF_ANY,
    .run = run_check_gres,
};
