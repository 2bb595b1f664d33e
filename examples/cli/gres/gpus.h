/* The GPUs that a node offers to Slurm, from its index or from nvidia-smi's table. */
#ifndef CLI_GRES_GPUS_H
#define CLI_GRES_GPUS_H

#include <topoidx.h>

#include "gres/nvidia_smi.h"

enum : int {
    VENDOR_AMD = 0x1002,
    VENDOR_NVIDIA = 0x10de
};

/* One line of gres.conf: a card, or one partition of it. */
struct gpu {
    char label[32];       /* the PCI address, or nvidia-smi's "GPU0" */
    char file[32];        /* empty where it cannot be known */
    bool is_located;      /* false where it is near every socket, as in most guests */
    topoidx_set_t *pus;   /* physical */
    topoidx_set_t *near;  /* the abstract cores of those */
    topoidx_set_t *cores; /* what Cores= should say */
};

struct gpus {
    struct gpu *list; /* in the order of their lines */
    size_t count;
    int vendor;       /* of them all, since one node's lines share their Flags= */
    bool has_indexes; /* a GPU's place in the list is known to be its index */
    size_t left_out;  /* cards that get no line */
    char error[ERROR_SIZE];
};

/* Both need free_gpus, even on failure. */
[[nodiscard]] bool gpus_of_machine(const topoidx_t *t, struct gpus *gpus);
[[nodiscard]] bool gpus_of_table(const topoidx_t *t, const struct smi_table *table,
                                 struct gpus *gpus);
void free_gpus(struct gpus *gpus);

/* Appends a GPU with empty sets. Once its `pus` are filled, `find_cores` gives it the rest. */
struct gpu *add_gpu(struct gpus *gpus);
void find_cores(const topoidx_t *t, struct gpu *gpu);

/* Whether some text is a stem and then a number, as "renderD128" is. */
bool is_numbered(const char *text, const char *stem);

#endif
