/* PCI devices, as discovery lists them and the index stores them. */
#ifndef TOPOIDX_MACHINE_DEVICE_H
#define TOPOIDX_MACHINE_DEVICE_H

#include <stddef.h>
#include <stdint.h>

#define PCI_ADDRESS_FORMAT "%04x:%02x:%02x.%x"
#define PCI_ADDRESS_SIZE   24

struct device {
    uint32_t domain;
    uint8_t bus, slot, function;
    uint8_t kind;
    uint16_t vendor_id, device_id;
    uint32_t place; /* says which CPUs are local */
    uint32_t first_name, name_count;
};

enum : uint8_t {
    DEVICE_FABRIC = 1,
    DEVICE_BESIDE_FABRIC = 2, /* another NIC, on a machine that has fabric */
    DEVICE_SET_ASIDE = 4,     /* not for jobs: kept for a guest, excluded, or an integrated GPU */
    DEVICE_GPUS_UNKNOWN = 8
};

/* The bridges above a device. Ids are only compared, and 0 is none. */
struct bridges {
    uint32_t nearest, second, top; /* PCI bridges */
    uint32_t host;
};

/* What is known of a device beyond `struct device`. Format 1 snapshots lack it. */
struct device_traits {
    struct bridges bridges;
    uint32_t link_speed;         /* in MB/s, or 0 */
    uint16_t first_gpu, gpu_end; /* its indexes lie in this range, perhaps among others */
    uint16_t home;               /* the logical home node of all its CPUs, or NO_ID */
    uint8_t flags;
    uint8_t unused;
};

constexpr uint16_t UNKNOWN_DEVICE = UINT16_MAX;

struct devices {
    const struct device *list;  /* in address order */
    const uint32_t *name_start; /* where each name starts in `names` */
    const char *names;          /* printable ASCII, each with a NUL */
    uint32_t count, name_count, name_bytes;

    const struct device_traits *traits; /* beside `list`, or NULL */
    const uint16_t *of_gpu;             /* by GPU index: a device, or UNKNOWN_DEVICE */
    uint32_t gpu_count;
};

static inline uint64_t device_address(const struct device *device)
{
    return (uint64_t)device->domain << 24 | (uint64_t)device->bus << 16 |
           (uint64_t)device->slot << 8 | device->function;
}

#endif
