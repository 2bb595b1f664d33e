/* Reading what `nvidia-smi topo -m` prints. */
#ifndef CLI_GRES_NVIDIA_SMI_H
#define CLI_GRES_NVIDIA_SMI_H

#include "gres/parsing.h"

#define MOST_TABLE_GPUS 256

/* Lists of P#, or NULL for a blank cell and N/A. The CPUs may be cut short, or clipped to a job. */
struct smi_row {
    const char *cpus, *nodes;
};

struct smi_table {
    struct smi_row rows[MOST_TABLE_GPUS]; /* by index */
    size_t count;
    char error[ERROR_SIZE];
};

bool parse_nvidia_smi(char *text, struct smi_table *table);

#endif
