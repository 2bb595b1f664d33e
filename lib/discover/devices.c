/* Picks the GPUs, accelerators and network cards among PCI functions, and gathers names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "discover/survey.h"

#define CLASS_VGA     0x0300
#define VENDOR_NVIDIA 0x10de

/* Names are gathered twice: to count them while `text` is NULL, then to copy them. */
struct names {
    char *text;
    uint32_t *start;
    uint32_t count, bytes;
};

/* Management controllers and hypervisors show a VGA device that is no GPU. */
static bool is_console(unsigned vendor, unsigned device)
{
    static const uint16_t vendors[] = {0x0000 /* unreadable */,
                                       0x1013 /* Cirrus */,
                                       0x102b /* Matrox */,
                                       0x1234 /* QEMU */,
                                       0x1414 /* Hyper-V */,
                                       0x15ad /* VMware */,
                                       0x18ca /* XGI */,
                                       0x19e5 /* Huawei iBMC */,
                                       0x1a03 /* ASPEED */,
                                       0x1af4 /* virtio */,
                                       0x1b36 /* QXL */,
                                       0x1d0f /* Amazon */,
                                       0x80ee /* VirtualBox */};
    for (size_t i = 0; i < countof(vendors); i++)
        if (vendors[i] == vendor)
            return true;
    return vendor == 0x1002 && device == 0x515e; /* ATI ES1000 */
}

static uint8_t kind_of(hwloc_obj_t function)
{
    unsigned class = function->attr->pcidev.class_id;
    if (class == CLASS_VGA)
        return is_console(function->attr->pcidev.vendor_id, function->attr->pcidev.device_id)
                   ? 0
                   : TOPOIDX_GPU;
    if (class == 0x0302 || class == 0x0380)
        return TOPOIDX_GPU;
    if (class == 0x1200)
        return TOPOIDX_ACCELERATOR;
    return class >> 8 == 0x02 || class == 0x0c06 ? TOPOIDX_NIC : 0;
}

static struct device describe(const struct pci_function *function)
{
    const union hwloc_obj_attr_u *attr = function->object->attr;
    return (struct device){
        .domain = attr->pcidev.domain,
        .bus = attr->pcidev.bus,
        .slot = attr->pcidev.dev,
        .function = attr->pcidev.func,
        .kind = kind_of(function->object),
        .vendor_id = attr->pcidev.vendor_id,
        .device_id = attr->pcidev.device_id,
        .place = function->holder,
    };
}

static int by_address(const void *left, const void *right)
{
    struct device a = describe(left), b = describe(right);
    return (device_address(&a) > device_address(&b)) - (device_address(&a) < device_address(&b));
}

/* Names go into config files and terminals, so anything but visible ASCII becomes '?'. */
static void add_name(struct names *names, const char *prefix, const char *name, size_t length)
{
    size_t prefix_length = strlen(prefix), total = prefix_length + length;
    if (!length || total > TOPOIDX_MAX_NAME)
        return;
    if (names->text) {
        char *copy = names->text + names->bytes;
        snprintf(copy, total + 1, "%s%.*s", prefix, (int)length, name);
        for (; *copy; copy++)
            if (!is_visible(*copy))
                *copy = '?';
        names->start[names->count] = names->bytes;
    }
    names->count++;
    names->bytes += (uint32_t)total + 1;
}

static void add_whole_name(struct names *names, const char *name)
{
    if (name)
        add_name(names, "", name, strlen(name));
}

/* Adds the word after a label in the NVIDIA driver's file, if it starts as it should. */
static bool add_driver_name(struct names *names, const char *file, const char *label,
                            const char *prefix, const char *allowed)
{
    const char *at = file ? strstr(file, label) : nullptr;
    if (!at)
        return false;
    at += strlen(label);
    at += strspn(at, " \t");
    size_t length = strspn(at, allowed);
    if (at[length] && !is_blank(at[length]))
        return false; /* a GPU that is asleep shows question marks */
    add_name(names, prefix, at, length);
    return length > 0;
}

static void add_names(struct names *names, hwloc_topology_t topology, hwloc_obj_t function,
                      const char *driver_file)
{
    add_driver_name(names, driver_file, "Device Minor:", "nvidia", DIGITS);
    bool has_uuid = add_driver_name(names, driver_file, "GPU UUID:", "", "GPU-" HEX_DIGITS);
    for (hwloc_obj_t child = nullptr; (child = hwloc_get_next_child(topology, function, child));) {
        if (child->type != HWLOC_OBJ_OS_DEVICE)
            continue;
        add_whole_name(names, child->name);
        if (!has_uuid)
            add_whole_name(names, hwloc_obj_get_info_by_name(child, "NVIDIAUUID"));
        add_whole_name(names, hwloc_obj_get_info_by_name(child, "AMDUUID"));
        add_whole_name(names, hwloc_obj_get_info_by_name(child, "LevelZeroUUID"));
    }
}

static int read_driver_file(const struct survey *survey, const struct device *device,
                            const char **text)
{
    char path[sizeof "/proc/driver/nvidia/gpus//information" + PCI_ADDRESS_SIZE];
    snprintf(path, sizeof path, "/proc/driver/nvidia/gpus/" PCI_ADDRESS_FORMAT "/information",
             device->domain, device->bus, device->slot, device->function);
    return device->vendor_id == VENDOR_NVIDIA ? tix_read_system_file(survey, path, text) : 0;
}

int tix_survey_devices(const struct survey *survey)
{
    struct arena *arena = survey->discovery->arena;
    struct pci_function *functions = survey->functions;
    size_t count = 0;
    for (size_t i = 0; i < survey->function_count; i++)
        if (kind_of(functions[i].object))
            functions[count++] = functions[i];
    if (count > TOPOIDX_MAX_PUS)
        return FAIL(TOPOIDX_ELIMIT, "%zu devices are past the limit of %d", count, TOPOIDX_MAX_PUS);
    qsort(functions, count, sizeof *functions, by_address);

    struct device *list;
    const char **driver_files;
    struct names sizes = {0}, names = {0};
    ALLOCATE(arena, list, count);
    ALLOCATE(arena, driver_files, count);
    for (size_t i = 0; i < count; i++) {
        list[i] = describe(&functions[i]);
        TRY(read_driver_file(survey, &list[i], &driver_files[i]));
        add_names(&sizes, survey->topology, functions[i].object, driver_files[i]);
    }
    ALLOCATE(arena, names.text, sizes.bytes);
    ALLOCATE(arena, names.start, sizes.count);
    for (size_t i = 0; i < count; i++) {
        list[i].first_name = names.count;
        add_names(&names, survey->topology, functions[i].object, driver_files[i]);
        list[i].name_count = names.count - list[i].first_name;
    }
    survey->discovery->tree.devices =
        (struct devices){list, names.start, names.text, (uint32_t)count, names.count, names.bytes};
    return 0;
}
