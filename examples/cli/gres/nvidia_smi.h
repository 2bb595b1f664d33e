/* Reading what `nvidia-smi topo -m` prints. */
#ifndef CLI_GRES_NVIDIA_SMI_H
#define CLI_GRES_NVIDIA_SMI_H

#include "gres/parsing.h"

static constexpr size_t MOST_TABLE_GPUS = 256;
static constexpr size_t MOST_CELLS =
    3; /* after the links: CPU Affinity, NUMA Affinity and GPU NUMA ID */

/* Lists of P#, or NULL for a blank cell and N/A. The CPUs may be cut short, or clipped to a job. */
struct smi_reading {
    const char *cpus, *nodes, *own_node;
};

/* A row that lacks a cell has a reading for each column that may be the empty one. */
struct smi_row {
    struct smi_reading readings[MOST_CELLS];
    size_t count;
    bool is_complete;
};

struct smi_table {
    struct smi_row rows[MOST_TABLE_GPUS]; /* by index */
    size_t count;
    char error[ERROR_SIZE];
};

/* Cuts the text up in place. */
[[nodiscard]] bool parse_nvidia_smi(char *text, struct smi_table *table);

#endif
