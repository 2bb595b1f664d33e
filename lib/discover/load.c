#include "discover/load.h"

#include "discover/kernel_check.h"
#include "discover/partial.h"

#define MAJOR_OF(api_version) ((api_version) >> 16)

static int check_version(unsigned api_version, const char *whose)
{
    if (MAJOR_OF(api_version) != MAJOR_OF(HWLOC_API_VERSION))
        return FAIL(TOPOIDX_EUNSUPPORTED, "libtopoidx was built on hwloc %u.x, but %s hwloc %u.x",
                    MAJOR_OF((unsigned)HWLOC_API_VERSION), whose, MAJOR_OF(api_version));
    return 0;
}

static int check_running_version(void)
{
    return check_version(hwloc_get_api_version(), "this process has loaded");
}

int tix_load_and_survey(struct survey *survey, topology_loader *load, const void *source)
{
    TRY(check_running_version());
    TRY(tix_hwloc_check_environment());
    if (hwloc_topology_init(&survey->topology) < 0)
        return FAIL_NO_MEMORY();
    int result = tix_hwloc_configure(survey->topology, survey->discovery->devices) < 0
                     ? FAIL(TOPOIDX_EUNSUPPORTED, "hwloc refuses to show the whole machine: %m")
                     : load(survey, source);
    if (result == 0)
        result = tix_survey(survey);
    if (result == 0 && survey->losses)
        result = tix_find_losses(survey, survey->losses);
    hwloc_topology_destroy(survey->topology);
    return result;
}

int tix_discover_borrowed(struct discovery *discovery, hwloc_topology_t topology,
                          unsigned api_version)
{
    TRY(check_version(api_version, "the topology is from"));
    TRY(check_running_version());
    if (!tix_hwloc_shows_whole_system(topology))
        return FAIL(TOPOIDX_EPARTIAL,
                    "inside a cpuset this topology would hide CPUs: load it with "
                    "HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED (WHOLE_SYSTEM before hwloc 2.1)");
    const char *filtered = tix_hwloc_filtered_level(topology);
    if (filtered)
        return FAIL(TOPOIDX_EPARTIAL,
                    "the topology was loaded with a filter on %s objects, so ids and locality "
                    "would be wrong: keep all of them, or call topoidx_open",
                    filtered);
    if (discovery->devices && !tix_hwloc_shows_devices(topology))
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "devices were asked for, but the topology was loaded without I/O objects");
    if (!hwloc_get_root_obj(topology)->arity)
        return FAIL(TOPOIDX_EINVAL, "the topology has not been loaded");
    struct survey survey = {.discovery = discovery, .topology = topology};
    survey.system_root = hwloc_topology_is_thissystem(topology) ? "" : nullptr;
    TRY(tix_survey(&survey));
    if (discovery->partial || !survey.system_root)
        return 0;
    struct losses losses;
    TRY(tix_find_losses(&survey, &losses));
    /* hwloc_topology_restrict may leave no trace, but the kernel knows its own CPUs. */
    if (losses.is_grave)
        return FAIL(TOPOIDX_EPARTIAL,
                    "the topology lacks %s, which shifts every id: load it where /sys can be read, "
                    "and open it before hwloc_topology_restrict, or set the partial option",
                    losses.first);
    return 0;
}
