#include "gres/gpus.h"

#include <stdlib.h>
#include <string.h>

#include "gres/cores.h"
#include "gres/growing.h"
#include "io/cleanup.h"
#include "io/sets.h"

/* A device whose GPU indexes are unknown. */
struct card {
    int device, vendor;
    char file[32];
};

bool is_numbered(const char *text, const char *stem)
{
    size_t length = strlen(stem);
    size_t digits = strncmp(text, stem, length) ? 0 : strspn(text + length, DIGITS);
    return digits && digits < 8 && !text[length + digits];
}

struct gpu *add_gpu(struct gpus *gpus)
{
    struct gpu *gpu = APPEND(gpus->list, gpus->count);
    *gpu = (struct gpu){.pus = new_set(), .near = new_set(), .cores = new_set()};
    return gpu;
}

void find_cores(const topoidx_t *t, struct gpu *gpu)
{
    must(topoidx_translate_set(t, TOPOIDX_PHYSICAL, gpu->pus, ABSTRACT_CORES, gpu->near,
                               TOPOIDX_SKIP_MISSING));
    accepted_cores(t, gpu->near, gpu->cores);
    int near = topoidx_set_count(gpu->near);
    gpu->is_located = (near && near < topoidx_count(t, ABSTRACT_CORES)) ||
                      topoidx_count(t, ABSTRACT_SOCKETS) == 1;
}

/* Counts a device's names that are the stem and a number, and copies the `wanted`th. */
static int find_names(const topoidx_t *t, int device, const char *stem, int wanted, char found[16])
{
    int count = 0;
    for (int i = 0; i < topoidx_device_name_count(t, device); i++) {
        char name[TOPOIDX_MAX_NAME + 1];
        must(topoidx_device_name(t, device, i, name, sizeof name));
        if (is_numbered(name, stem) && count++ == wanted)
            snprintf(found, 16, "%.15s", name);
    }
    return count;
}

/* NVIDIA's GPUs have a render node too, but Slurm must be given the driver's own file. */
static void find_file(const topoidx_t *t, int device, int partition, char file[32])
{
    bool is_nvidia = topoidx_device_vendor_id(t, device) == VENDOR_NVIDIA;
    char name[16];
    if (find_names(t, device, is_nvidia ? "nvidia" : "renderD", partition, name) > partition)
        snprintf(file, 32, "/dev/%s%s", is_nvidia ? "" : "dri/", name);
}

static void add_partition(const topoidx_t *t, int device, int partition, struct gpus *gpus)
{
    struct gpu *gpu = add_gpu(gpus);
    gpus->vendor = topoidx_device_vendor_id(t, device);
    gpus->left_out -= partition == 0;
    must(topoidx_device_address(t, device, gpu->label, sizeof gpu->label));
    must(topoidx_device_cpus(t, device, gpu->pus));
    find_file(t, device, partition, gpu->file);
    find_cores(t, gpu);
}

static bool list_by_index(const topoidx_t *t, int count, struct gpus *gpus)
{
    for (int index = 0; index < count; index++)
        if (topoidx_gpu_device(t, index) < 0)
            return REFUSE(gpus, "%s; run this outside a job", topoidx_last_error());
    AUTO_FREE int *partitions = must_have(calloc((size_t)topoidx_device_count(t), sizeof(int)));
    for (int index = 0; index < count; index++) {
        int device = topoidx_gpu_device(t, index);
        add_partition(t, device, partitions[device]++, gpus);
    }
    gpus->has_indexes = true;
    return true;
}

/* The highest get the lines. Beside a card with a file, one without has no driver. */
static int standing(const struct card *card)
{
    int of_vendor = card->vendor == VENDOR_NVIDIA ? 2 : card->vendor == VENDOR_AMD;
    return 2 * of_vendor + (*card->file != '\0');
}

/* NVIDIA counts in PCI order. For others, the render nodes are the best sign of it. */
static int by_standing_and_order(const void *left, const void *right)
{
    const struct card *a = left, *b = right;
    if (standing(a) != standing(b))
        return standing(b) - standing(a);
    int by_file = a->vendor == VENDOR_NVIDIA ? 0 : strverscmp(a->file, b->file);
    return by_file ? by_file : a->device - b->device;
}

static void list_without_indexes(const topoidx_t *t, struct card *cards, size_t count,
                                 struct gpus *gpus)
{
    qsort(cards, count, sizeof *cards, by_standing_and_order);
    for (size_t i = 0; i < count && standing(&cards[i]) == standing(cards); i++) {
        int device = cards[i].device, partitions = 1;
        if (cards[i].vendor == VENDOR_AMD) {
            int files = find_names(t, device, "renderD", -1, nullptr);
            int named = find_names(t, device, "rsmi", -1, nullptr);
            partitions = files > named ? files : named ? named : 1;
        }
        for (int partition = 0; partition < partitions; partition++)
            add_partition(t, device, partition, gpus);
    }
}

bool gpus_of_machine(const topoidx_t *t, struct gpus *gpus)
{
    *gpus = (struct gpus){};
    if (topoidx_count(t, ABSTRACT_CORES) < 0)
        return REFUSE(gpus, "%s", topoidx_last_error());
    int devices = topoidx_device_count(t), indexes = topoidx_gpu_count(t);
    if (devices <= 0)
        return true;
    AUTO_FREE struct card *cards = must_have(calloc((size_t)devices, sizeof *cards));
    int origin = topoidx_get_origin(t);
    bool drivers_known = origin == TOPOIDX_FROM_DISCOVERY || origin == TOPOIDX_FROM_NODE_SNAPSHOT;
    AUTO_SET own = new_set();
    size_t count = 0;
    for (int device = 0; device < devices; device++) {
        if (topoidx_device_kind(t, device) != TOPOIDX_GPU)
            continue;
        gpus->left_out++;
        struct card card = {device, topoidx_device_vendor_id(t, device), ""};
        find_file(t, device, 0, card.file);
        /* Jobs need a card's driver. NVIDIA's gives an index, which only an old snapshot lacks.
         * Any other gives a render node, which only XML may lack. */
        int result = topoidx_device_gpus(t, device, own);
        if (card.vendor == VENDOR_NVIDIA ? result == TOPOIDX_EUNSUPPORTED
                                         : result < 0 && (*card.file || !drivers_known))
            cards[count++] = card;
    }
    if (indexes > 0)
        return list_by_index(t, indexes, gpus);
    list_without_indexes(t, cards, count, gpus);
    return true;
}

void free_gpus(struct gpus *gpus)
{
    for (size_t i = 0; i < gpus->count; i++) {
        topoidx_set_free(gpus->list[i].pus);
        topoidx_set_free(gpus->list[i].near);
        topoidx_set_free(gpus->list[i].cores);
    }
    free(gpus->list);
}
