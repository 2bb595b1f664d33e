/* The steps that turn PCI functions into devices. */
#ifndef TOPOIDX_DISCOVER_CARDS_H
#define TOPOIDX_DISCOVER_CARDS_H

#include "discover/survey.h"

constexpr uint16_t VENDOR_AMD = 0x1002;
constexpr uint16_t VENDOR_NVIDIA = 0x10de;

/* What is read of a device on the way, and not kept. */
struct card {
    hwloc_obj_t object;
    const char *driver;      /* NULL if it has none, or the source is a recording */
    const char *information; /* the NVIDIA driver's file, or NULL */
    bool is_integrated;
};

struct cards {
    const struct survey *survey;
    size_t count;
    struct card *cards; /* these three are in address order */
    struct device *list;
    struct device_traits *traits;

    size_t gpu_count;
    uint16_t *of_gpu;        /* by GPU index */
    uint32_t *render_minors; /* by GPU index, 0 if unknown; NULL unless the indexes are KFD's */
};

/* TOPOIDX_GPU, TOPOIDX_ACCELERATOR, TOPOIDX_NIC, or 0 for anything else. */
uint8_t tix_kind_of_function(hwloc_obj_t function);
bool tix_is_integrated_gpu(hwloc_obj_t function);
void tix_mark_fabric(const struct cards *cards);

int tix_index_gpus(struct cards *cards);

/* Each leaves gpu_count at 0 where its source does not tell. */
int tix_amd_gpus_from_kfd(struct cards *cards);
int tix_amd_gpus_from_names(struct cards *cards);

int tix_name_devices(const struct cards *cards, struct devices *devices);

/* The text after a label such as "Device Minor:" in the NVIDIA driver's file, or "". */
const char *tix_nvidia_field(const struct card *card, const char *label);

/* The OS devices of a PCI function, starting from NULL. */
static inline hwloc_obj_t next_os_device(const struct cards *cards, size_t device,
                                         hwloc_obj_t child)
{
    do
        child = hwloc_get_next_child(cards->survey->topology, cards->cards[device].object, child);
    while (child && child->type != HWLOC_OBJ_OS_DEVICE);
    return child;
}

static inline bool is_gpu_of(const struct device *device, uint16_t vendor)
{
    return device->kind == TOPOIDX_GPU && device->vendor_id == vendor;
}

#endif
