/* What the device queries share. */
#ifndef TOPOIDX_QUERY_DEVICES_H
#define TOPOIDX_QUERY_DEVICES_H

#include "query/nodes.h"
#include "query/objects.h"

/* Says why there is no such device: it may also be that the index has no devices, or is NULL. */
[[gnu::cold]] int tix_refuse_device(const topoidx_t *t, int device);

/* Tells compilers and analysers that a query ends with a refusal. */
static inline int as_failure(int code)
{
    if (code >= 0)
        __builtin_unreachable();
    return code;
}

static inline int check_devices(const topoidx_t *t)
{
    return t && t->facts.devices.list ? 0 : as_failure(tix_refuse_device(t, 0));
}

/* Without devices, their count is 0. */
static inline int check_device(const topoidx_t *t, int device)
{
    return t && (unsigned)device < t->facts.devices.count
               ? 0
               : as_failure(tix_refuse_device(t, device));
}

/* After one of the checks above. */
static inline int check_traits(const topoidx_t *t, const char *fact)
{
    return t->facts.devices.traits ? 0 : as_failure(tix_refuse_untold(NOT_IN_SNAPSHOT, fact));
}

/* The bitmap of a device's local PUs. */
static inline const uint64_t *pus_of_device(const topoidx_t *t, size_t device)
{
    return t->facts.places + (size_t)t->facts.devices.list[device].place * t->facts.word_count;
}

static inline const topoidx_set_t *view_device(const topoidx_t *t, size_t device,
                                               struct set_view *view)
{
    return tix_set_view(view, pus_of_device(t, device), t->facts.word_count);
}

/* A device's address, for messages. */
struct address {
    char text[PCI_ADDRESS_SIZE];
};

struct address tix_address_of(const topoidx_t *t, size_t device);

/* A TOPOIDX_PATH, or -1 where the source does not tell. The devices must have traits. */
int tix_path_between(const topoidx_t *t, size_t a, size_t b);

#endif
