/* Lists the GPUs, accelerators and network cards among PCI functions, and where they hang. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "discover/cards.h"

#define ADDRESS_OF(device) (device)->domain, (device)->bus, (device)->slot, (device)->function

static struct device describe(const struct pci_function *function)
{
    const union hwloc_obj_attr_u *attr = function->object->attr;
    return (struct device){
        .domain = attr->pcidev.domain,
        .bus = attr->pcidev.bus,
        .slot = attr->pcidev.dev,
        .function = attr->pcidev.func,
        .kind = tix_kind_of_function(function->object),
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

static struct bridges bridges_above(hwloc_obj_t function)
{
    struct bridges bridges = {};
    for (hwloc_obj_t above = function->parent; above; above = above->parent) {
        if (above->type != HWLOC_OBJ_BRIDGE)
            continue;
        uint32_t id = above->logical_index + 1;
        if (above->attr->bridge.upstream_type == HWLOC_OBJ_BRIDGE_HOST) {
            bridges.host = id;
            break;
        }
        if (!bridges.nearest)
            bridges.nearest = id;
        else if (!bridges.second)
            bridges.second = id;
        bridges.top = id;
    }
    return bridges;
}

static uint32_t link_speed_of(hwloc_obj_t function)
{
    double speed = 1000.0 * function->attr->pcidev.linkspeed;
    return speed > 0 && speed < INT32_MAX / 2 ? ((uint32_t)(2 * speed) + 1) / 2 : 0;
}

/* These drivers only hold a device for a virtual machine. */
static bool is_kept_for_guest(const char *driver)
{
    return driver &&
           (strstr(driver, "vfio") || !strcmp(driver, "pci-stub") || !strcmp(driver, "pciback"));
}

static int read_card(const struct cards *cards, size_t i)
{
    struct system system = system_of(cards->survey);
    struct card *card = &cards->cards[i];
    const struct device *device = &cards->list[i];
    int result = tix_system_link(system, &card->driver, PCI_FOLDER "/" PCI_ADDRESS_FORMAT "/driver",
                                 ADDRESS_OF(device));
    if (result < 0 && (result != TOPOIDX_EIO || errno != EINVAL)) /* a copy of /sys has no links */
        return result;
    if (is_gpu_of(device, VENDOR_NVIDIA))
        TRY(tix_system_text(system, &card->information,
                            NVIDIA_GPUS "/" PCI_ADDRESS_FORMAT "/information", ADDRESS_OF(device)));
    card->is_integrated = device->kind == TOPOIDX_GPU && tix_is_integrated_gpu(card->object);
    cards->traits[i].link_speed = link_speed_of(card->object);
    cards->traits[i].flags = is_kept_for_guest(card->driver) ? DEVICE_SET_ASIDE : 0;
    if (tix_hwloc_shows_bridges(cards->survey->topology))
        cards->traits[i].bridges = bridges_above(card->object);
    return 0;
}

int tix_survey_devices(const struct survey *survey)
{
    struct arena *arena = survey->discovery->arena;
    struct pci_function *functions = survey->functions;
    size_t count = 0;
    for (size_t i = 0; i < survey->function_count; i++)
        if (tix_kind_of_function(functions[i].object))
            functions[count++] = functions[i];
    if (count > TOPOIDX_MAX_PUS)
        return FAIL(TOPOIDX_ELIMIT, "%zu devices are past the limit of %d", count, TOPOIDX_MAX_PUS);
    qsort(functions, count, sizeof *functions, by_address);

    struct cards cards = {.survey = survey, .count = count};
    ALLOCATE(arena, cards.cards, count);
    ALLOCATE(arena, cards.list, count);
    ALLOCATE(arena, cards.traits, count);
    for (size_t i = 0; i < count; i++) {
        cards.cards[i].object = functions[i].object;
        cards.list[i] = describe(&functions[i]);
        TRY(read_card(&cards, i));
    }
    tix_mark_fabric(&cards);
    TRY(tix_index_gpus(&cards));

    struct devices *devices = &survey->discovery->tree.devices;
    *devices = (struct devices){.list = cards.list,
                                .count = (uint32_t)count,
                                .traits = cards.traits,
                                .of_gpu = cards.of_gpu,
                                .gpu_count = (uint32_t)cards.gpu_count};
    return tix_name_devices(&cards, devices);
}
