/* ROCm's order of AMD's GPUs and their partitions, which is often not PCI's. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "discover/cards.h"

static int check_limit(size_t count)
{
    if (count > TOPOIDX_MAX_PUS)
        return FAIL(TOPOIDX_ELIMIT, "%zu GPU indexes are past the limit of %d", count,
                    TOPOIDX_MAX_PUS);
    return 0;
}

/* The number on the line "key number", or -1. */
static long long property(const char *text, const char *key)
{
    size_t length = strlen(key);
    for (const char *at = text; at && (at = strstr(at, key)); at += length)
        if ((at == text || at[-1] == '\n') && at[length] == ' ' && is_digit(at[length + 1]))
            return strtoll(at + length, nullptr, 10);
    return -1;
}

/*
 * A location is bus << 8 | slot << 3 | function, and a partition's number takes the function's
 * place. Kernels before 5.8 give no domain.
 */
static uint16_t device_of_node(const struct cards *cards, const char *properties)
{
    long long domain = property(properties, "domain"),
              location = property(properties, "location_id");
    uint16_t found = UNKNOWN_DEVICE;
    for (size_t i = 0; location >= 0 && i < cards->count; i++) {
        const struct device *device = &cards->list[i];
        if (!is_gpu_of(device, VENDOR_AMD) || (domain >= 0 && device->domain != domain) ||
            device->bus != (location >> 8 & 0xff) || device->slot != (location >> 3 & 0x1f))
            continue;
        if (found != UNKNOWN_DEVICE && cards->list[found].domain != device->domain)
            return UNKNOWN_DEVICE;
        if (found == UNKNOWN_DEVICE || device->function == (location & 7))
            found = (uint16_t)i;
    }
    return found;
}

int tix_amd_gpus_from_kfd(struct cards *cards)
{
    struct system system = system_of(cards->survey);
    struct folder nodes;
    TRY(tix_system_folder(system, &nodes, KFD_NODES));
    if (!nodes.count)
        return 0;
    TRY(check_limit(nodes.count));
    ALLOCATE(system.arena, cards->of_gpu, nodes.count);
    ALLOCATE(system.arena, cards->render_minors, nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        if (!is_digit(nodes.names[i][0]))
            continue;
        /* Inside a job, other jobs' GPUs cannot be read, but they keep their index. */
        const char *text;
        int result = tix_system_text(system, &text, KFD_NODES "/%s/properties", nodes.names[i]);
        if (result < 0 && (result != TOPOIDX_EIO || errno == EMFILE || errno == ENFILE))
            return result;
        if (property(text, "simd_count") == 0)
            continue; /* a CPU */
        long long minor = property(text, "drm_render_minor");
        cards->render_minors[cards->gpu_count] = minor > 0 ? (uint32_t)minor : 0;
        cards->of_gpu[cards->gpu_count++] = device_of_node(cards, text);
    }
    return 0;
}

/* N of "rsmiN" or of "openclPdN", or -1 for a name with another stem. */
static long number_in_name(const char *name, const char *stem)
{
    if (!name || !starts_with_word(name, stem))
        return -1;
    const char *end = name + strlen(name), *digits = end;
    while (is_digit(digits[-1]))
        digits--;
    return digits < end ? strtol(digits, nullptr, 10) : -1;
}

/*
 * Lists devices by the numbers in their names. *count is 0 unless these run from 0 without a gap
 * and every GPU has one, since a job sees only its own GPUs, and numbers them anew.
 */
static int order_by_names(const struct cards *cards, const char *stem, uint16_t **order,
                          size_t *count)
{
    size_t named = 0, end = 0;
    *count = 0;
    ALLOCATE(cards->survey->discovery->arena, *order, TOPOIDX_MAX_PUS);
    memset(*order, 0xff, TOPOIDX_MAX_PUS * sizeof **order);
    for (size_t i = 0; i < cards->count; i++) {
        if (!is_gpu_of(&cards->list[i], VENDOR_AMD))
            continue;
        size_t before = named;
        for (hwloc_obj_t child = nullptr; (child = next_os_device(cards, i, child));) {
            long number = number_in_name(child->name, stem);
            if (number < 0)
                continue;
            if (number >= TOPOIDX_MAX_PUS || (*order)[number] != UNKNOWN_DEVICE)
                return 0;
            (*order)[number] = (uint16_t)i;
            end = (size_t)number < end ? end : (size_t)number + 1;
            named++;
        }
        if (named == before && !(cards->traits[i].flags & DEVICE_SET_ASIDE))
            return 0;
    }
    *count = named == end ? named : 0;
    return 0;
}

/* From ROCm 6 on rsmi may sort by address, so an order that is PCI's needs OpenCL as a witness. */
int tix_amd_gpus_from_names(struct cards *cards)
{
    uint16_t *rsmi, *opencl;
    size_t count, opencl_count;
    TRY(order_by_names(cards, "rsmi", &rsmi, &count));
    if (!count)
        return 0;
    TRY(order_by_names(cards, "opencl", &opencl, &opencl_count));
    bool is_trusted = opencl_count == count && !memcmp(rsmi, opencl, count * sizeof *rsmi);
    for (size_t i = 1; i < count; i++)
        is_trusted |= rsmi[i] < rsmi[i - 1];
    cards->of_gpu = rsmi;
    cards->render_minors = nullptr;
    cards->gpu_count = is_trusted ? count : 0;
    return 0;
}
