/* The value of --gpus, and the GPU that it gives each rank. */
#ifndef CLI_PLACE_GPU_LIST_H
#define CLI_PLACE_GPU_LIST_H

#include <topoidx.h>

struct gpu_entry {
    int device;
    int index; /* negative where it is unknown */
};

struct gpu_list {
    size_t count;
    struct gpu_entry *entries; /* for the caller to free */
};

/* Reads a list of indexes, "all" or "pci". Dies unless it names GPUs of this machine. */
struct gpu_list read_gpu_list(const topoidx_t *t, const char *text);

static inline struct gpu_entry gpu_of_rank(const struct gpu_list *gpus, size_t rank, size_t ranks)
{
    return gpus->entries[gpus->count > ranks ? rank : rank * gpus->count / ranks];
}

#endif
