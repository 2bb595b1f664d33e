/* GPU indexes, and the devices that hold them. */
#include "query/devices.h"

[[gnu::cold]] static int refuse_unknown(const topoidx_t *t, size_t device)
{
    const char *cause = t->facts.devices.gpu_count ? "some of AMD's KFD nodes cannot be read, as "
                                                     "inside a job"
                                                   : "neither NVIDIA's driver nor AMD's KFD nodes "
                                                     "give them here; ask on the machine, with the "
                                                     "driver loaded";
    return FAIL(TOPOIDX_ENOTFOUND, "the GPU indexes of %s are unknown: %s",
                tix_address_of(t, device).text, cause);
}

static inline int count_gpus(const topoidx_t *t)
{
    TRY(check_devices(t));
    TRY(check_traits(t, "GPU indexes"));
    const struct devices *devices = &t->facts.devices;
    for (size_t i = 0; !devices->gpu_count && i < devices->count; i++)
        if (devices->traits[i].flags & DEVICE_GPUS_UNKNOWN)
            return refuse_unknown(t, i);
    return (int)devices->gpu_count;
}

int topoidx_gpu_count(const topoidx_t *t)
{
    return count_gpus(t);
}

int topoidx_gpu_device(const topoidx_t *t, int index)
{
    int count = count_gpus(t);
    TRY(count);
    if (index < 0 || index >= count)
        return FAIL(TOPOIDX_ENOTFOUND, "no GPU index %d: this machine has %d, from 0", index,
                    count);
    int device = t->facts.devices.of_gpu[index];
    if (device == UNKNOWN_DEVICE)
        return FAIL(TOPOIDX_ENOTFOUND,
                    "the device of GPU index %d is unknown: its KFD node names none that is here, "
                    "or cannot be read, as another job's cannot",
                    index);
    return device;
}

int topoidx_device_gpus(const topoidx_t *t, int device, topoidx_set_t *out)
{
    TRY(check_device(t, device));
    TRY(check_traits(t, "GPU indexes"));
    if (!out)
        return FAIL_NULL("out");
    const struct device_traits *traits = &t->facts.devices.traits[device];
    if (traits->flags & DEVICE_GPUS_UNKNOWN)
        return refuse_unknown(t, (size_t)device);
    struct draft indexes;
    draft_init(&indexes);
    for (size_t gpu = traits->first_gpu; gpu < traits->gpu_end; gpu++)
        if (t->facts.devices.of_gpu[gpu] == device)
            draft_add(&indexes, gpu);
    return draft_commit(&indexes, out);
}
