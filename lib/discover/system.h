/*
 * What the kernel tells in /sys and /proc. A path is a printf format, and starts with a slash.
 *
 * What is absent is an answer: the result is 0, and the output NULL or empty. What cannot be read
 * is TOPOIDX_EIO, with a message that names the path, and its cause in errno.
 */
#ifndef TOPOIDX_DISCOVER_SYSTEM_H
#define TOPOIDX_DISCOVER_SYSTEM_H

#include <stdint.h>

#include "base/arena.h"

#define CPU_FOLDER  "/sys/devices/system/cpu"
#define NODE_FOLDER "/sys/devices/system/node"
#define PCI_FOLDER  "/sys/bus/pci/devices"
#define KFD_NODES   "/sys/class/kfd/kfd/topology/nodes"
#define NVIDIA_GPUS "/proc/driver/nvidia/gpus"

struct system {
    struct arena *arena; /* holds what is read */
    const char *root;    /* "" for this machine; NULL for a recording, where all is absent */
};

struct folder {
    const char **names; /* without hidden ones, and with "2" before "10"; NULL if absent */
    size_t count;
};

[[gnu::format(printf, 3, 4)]] int tix_system_text(struct system system, const char **text,
                                                  const char *path, ...);

/* A list such as "0-3,8", as a bitmap with room for every id. */
[[gnu::format(printf, 3, 4)]] int tix_system_list(struct system system, uint64_t **words,
                                                  const char *path, ...);

/* The last part of what a symbolic link points to, such as a device's driver. */
[[gnu::format(printf, 3, 4)]] int tix_system_link(struct system system, const char **name,
                                                  const char *path, ...);

[[gnu::format(printf, 3, 4)]] int tix_system_folder(struct system system, struct folder *folder,
                                                    const char *path, ...);

#endif
