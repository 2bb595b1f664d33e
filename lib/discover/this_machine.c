/* The running machine, or a copy of its /sys and /proc: all of it, or an error. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "discover/kernel_check.h"
#include "discover/load.h"

static constexpr size_t SPARE_DESCRIPTORS = 8; /* hwloc holds up to five at once */
static constexpr int MOST_LOADS = 4;

static int check_descriptors(void)
{
    int files[SPARE_DESCRIPTORS];
    size_t count = 0;
    while (count < SPARE_DESCRIPTORS && (files[count] = tix_open("/", O_PATH)) >= 0)
        count++;
    int result =
        count == SPARE_DESCRIPTORS
            ? 0
            : FAIL(TOPOIDX_EIO, "discovery needs %zu free file descriptors: %m", SPARE_DESCRIPTORS);
    while (count)
        close(files[--count]);
    return result;
}

/* With each of these, hwloc would load some other machine, or make one up. */
static int check_root(struct arena *arena, const char *root)
{
    if (getenv("HWLOC_CPUID_PATH"))
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "HWLOC_CPUID_PATH makes hwloc load another machine's CPUs: unset it");
    if (root && !*root)
        return FAIL(TOPOIDX_EIO, "HWLOC_FSROOT is empty, so hwloc cannot read /sys: unset it");
    const char *online;
    struct system system = {arena, root ? root : ""};
    TRY(tix_system_text(system, &online, CPU_FOLDER "/online"));
    if (!online)
        return FAIL(TOPOIDX_EIO, "%s%.200s" CPU_FOLDER "/online does not exist",
                    root ? "HWLOC_FSROOT: " : "/sys is not mounted: ", system.root);
    return 0;
}

static int load_this_machine(struct survey *survey, const void *)
{
    if (hwloc_topology_load(survey->topology) < 0)
        return FAIL(TOPOIDX_EIO, "hwloc cannot discover this machine: %m");
    return check_descriptors();
}

/*
 * Another thread may take the last descriptor for a moment, and hwloc then loses an object. What it
 * loses twice running, though the files can be read, it has dropped as the firmware's mistake.
 */
int tix_discover_this_machine(struct discovery *discovery)
{
    const char *root = getenv("HWLOC_FSROOT"), *components = getenv("HWLOC_COMPONENTS");
    TRY(check_descriptors());
    TRY(check_root(discovery->arena, root));
    const struct discovery blank = *discovery;
    struct losses losses = {}, before;
    for (int load = 0; load < MOST_LOADS; load++) {
        before = losses;
        *discovery = blank;
        struct survey survey = {
            .discovery = discovery, .system_root = root ? root : "", .losses = &losses};
        TRY(tix_load_and_survey(&survey, load_this_machine, nullptr));
        if (!losses.count)
            return 0;
        if (losses.count == before.count && !strcmp(losses.first, before.first))
            break;
        before.count = 0;
    }
    if (components && *components)
        return FAIL(TOPOIDX_EIO, "hwloc did not find %s: unset HWLOC_COMPONENTS", losses.first);
    if (losses.is_grave || !before.count)
        return FAIL(TOPOIDX_EIO, "hwloc did not find %s: it cannot read all of %.200s/sys",
                    losses.first, root ? root : "");
    return 0;
}
