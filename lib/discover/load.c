#include "discover/load.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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
    hwloc_topology_destroy(survey->topology);
    return result;
}

static int load_this_machine(struct survey *survey, const void *unused)
{
    (void)unused;
    /* Where that folder describes no CPUs, hwloc goes on to load the local machine. */
    const char *root = getenv("HWLOC_FSROOT");
    char cpus[PATH_MAX];
    if (root &&
        (snprintf(cpus, sizeof cpus, "%s" CPU_FOLDER, root) >= PATH_MAX || access(cpus, X_OK) < 0))
        return FAIL(TOPOIDX_EIO, "HWLOC_FSROOT: cannot open %.200s" CPU_FOLDER, root);
    if (hwloc_topology_load(survey->topology) < 0)
        return FAIL(TOPOIDX_EIO, "hwloc cannot discover this machine: %m");
    /* hwloc reads a recorded /sys and /proc from there, so the rest must come from there too. */
    survey->system_root = root;
    if (!survey->system_root && hwloc_topology_is_thissystem(survey->topology))
        survey->system_root = "";
    return 0;
}

int tix_discover_this_machine(struct discovery *discovery)
{
    return tix_load_and_survey(&(struct survey){.discovery = discovery}, load_this_machine,
                               nullptr);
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
    return discovery->partial ? 0 : tix_refuse_if_restricted(&survey);
}
