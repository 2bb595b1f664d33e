/* What a device is, and finding one. */
#include "query/devices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/text.h"

int tix_refuse_device(const topoidx_t *t, int device)
{
    if (!t)
        return FAIL(TOPOIDX_EINVAL, "a device query needs an index, not NULL");
    if (!t->facts.devices.list)
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "the index was opened without devices: set the devices option");
    return FAIL(TOPOIDX_ENOTFOUND, "no device %d: this machine has %u", device,
                t->facts.devices.count);
}

struct address tix_address_of(const topoidx_t *t, size_t device)
{
    const struct device *found = &t->facts.devices.list[device];
    struct address address;
    snprintf(address.text, sizeof address.text, PCI_ADDRESS_FORMAT, found->domain, found->bus,
             found->slot, found->function);
    return address;
}

int topoidx_device_count(const topoidx_t *t)
{
    TRY(check_devices(t));
    return (int)t->facts.devices.count;
}

int topoidx_device_kind(const topoidx_t *t, int device)
{
    TRY(check_device(t, device));
    return t->facts.devices.list[device].kind;
}

int topoidx_device_vendor_id(const topoidx_t *t, int device)
{
    TRY(check_device(t, device));
    return t->facts.devices.list[device].vendor_id;
}

int topoidx_device_device_id(const topoidx_t *t, int device)
{
    TRY(check_device(t, device));
    return t->facts.devices.list[device].device_id;
}

int topoidx_device_address(const topoidx_t *t, int device, char *buf, size_t size)
{
    TRY(check_device(t, device));
    struct address address = tix_address_of(t, (size_t)device);
    return tix_copy_text(address.text, strlen(address.text), buf, size);
}

int topoidx_device_name_count(const topoidx_t *t, int device)
{
    TRY(check_device(t, device));
    return (int)t->facts.devices.list[device].name_count;
}

static const char *name_of(const struct devices *devices, const struct device *device, size_t index)
{
    return devices->names + devices->name_start[device->first_name + index];
}

int topoidx_device_name(const topoidx_t *t, int device, int index, char *buf, size_t size)
{
    TRY(check_device(t, device));
    const struct device *found = &t->facts.devices.list[device];
    if ((unsigned)index >= found->name_count)
        return FAIL(TOPOIDX_ENOTFOUND, "no name %d: device %d has %u", index, device,
                    found->name_count);
    const char *name = name_of(&t->facts.devices, found, (size_t)index);
    return tix_copy_text(name, strlen(name), buf, size);
}

int topoidx_device_cpus(const topoidx_t *t, int device, topoidx_set_t *out)
{
    TRY(check_device(t, device));
    if (!out)
        return FAIL_NULL("out");
    return tix_set_assign(out, pus_of_device(t, (size_t)device), 0, t->facts.word_count);
}

int topoidx_device_nodes(const topoidx_t *t, int device, topoidx_set_t *out)
{
    struct set_view cpus;
    TRY(check_device(t, device));
    if (!out)
        return FAIL_NULL("out");
    return topoidx_translate_set(t, TOPOIDX_PHYSICAL, view_device(t, (size_t)device, &cpus),
                                 TOPOIDX_PHYSICAL | TOPOIDX_NUMA, out, TOPOIDX_SKIP_MISSING);
}

/* Reads [pci@][DOMAIN:]BUS:SLOT[.FUNCTION], in hexadecimal of any width. */
static bool read_address(const char *at, size_t length, struct device *device)
{
    const char *end = at + length;
    if (starts_with_word(at, "pci") && at[3] && strchr("@=:-", at[3]))
        at += 4;
    unsigned long parts[4] = {0}; /* domain, bus, slot, function */
    size_t count = 0;
    for (char sign = ':'; sign; at++) {
        size_t digits = strspn(at, HEX_DIGITS);
        if (!digits || digits > 8)
            return false;
        if (sign == ':') {
            memmove(parts, parts + 1, 2 * sizeof *parts);
            count++;
        }
        parts[sign == ':' ? 2 : 3] = strtoul(at, nullptr, 16);
        at += digits;
        if (at != end && (sign == '.' || (*at != ':' && *at != '.')))
            return false;
        sign = (char)(at == end ? '\0' : *at);
    }
    *device = (struct device){.domain = (uint32_t)parts[0],
                              .bus = (uint8_t)parts[1],
                              .slot = (uint8_t)parts[2],
                              .function = (uint8_t)parts[3]};
    return (count == 2 || count == 3) && (parts[1] | parts[2] | parts[3]) <= UINT8_MAX;
}

/* NVIDIA's UUIDs start with "GPU-". ROCm adds that to AMD's, and CUDA drops it. */
static const char *without_gpu_prefix(const char *name)
{
    return starts_with_word(name, "GPU-") ? name + 4 : name;
}

static bool has_name(const struct devices *devices, const struct device *device, const char *name,
                     size_t length)
{
    for (size_t i = 0; i < device->name_count; i++) {
        const char *own = without_gpu_prefix(name_of(devices, device, i));
        if (starts_with_word(name, own) && strlen(own) == length)
            return true;
    }
    return false;
}

int topoidx_device_find(const topoidx_t *t, const char *address_or_name)
{
    TRY(check_devices(t));
    if (!address_or_name)
        return FAIL_NULL("address_or_name");
    const char *text = skip_preamble(address_or_name);
    if (starts_with_word(text, "/dev/"))
        text = strrchr(text, '/') + 1;
    text = without_gpu_prefix(text);
    size_t length = trim_end(text, strlen(text));
    struct device wanted = {0};
    bool by_address = read_address(text, length, &wanted);

    const struct devices *devices = &t->facts.devices;
    int found = -1;
    for (size_t i = 0; i < devices->count; i++) {
        const struct device *device = &devices->list[i];
        if (by_address ? device_address(device) != device_address(&wanted)
                       : !has_name(devices, device, text, length))
            continue;
        if (found >= 0)
            return FAIL(TOPOIDX_EAMBIGUOUS, "devices %d and %zu are both \"%.80s\"", found, i,
                        address_or_name);
        found = (int)i;
    }
    if (found < 0)
        return FAIL(TOPOIDX_ENOTFOUND, "no GPU, accelerator or network card has the %s \"%.80s\"",
                    by_address ? "address" : "name", address_or_name);
    return found;
}
