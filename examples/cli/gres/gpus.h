/* A machine's GPUs, from its index or from nvidia-smi's table. */
#ifndef CLI_GRES_GPUS_H
#define CLI_GRES_GPUS_H

#include <topoidx.h>

struct gpu {
    char label[32];  /* the PCI address, or nvidia-smi's "GPU0" */
    char file[32];   /* empty where it cannot be known */
    size_t position; /* in PCI order */
    bool is_nvidia;
    topoidx_set_t *pus;   /* physical */
    topoidx_set_t *near;  /* the abstract cores of those */
    topoidx_set_t *cores; /* what Cores= should say */
};

struct gpus {
    struct gpu *list; /* in PCI order */
    size_t count;
};

/* `nvidia_smi` is a path, or NULL. Dies if the table does not fit the machine. */
void find_gpus(const topoidx_t *t, const char *nvidia_smi, struct gpus *gpus);
void free_gpus(struct gpus *gpus);

#endif
