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

struct devices {
    const struct device *list;  /* in address order */
    const uint32_t *name_start; /* where each name starts in `names` */
    const char *names;          /* printable ASCII, each with a NUL */
    uint32_t count, name_count, name_bytes;
};

static inline uint64_t device_address(const struct device *device)
{
    return (uint64_t)device->domain << 24 | (uint64_t)device->bus << 16 |
           (uint64_t)device->slot << 8 | device->function;
}

#endif
