/* The running machine, or a copy of its /sys and /proc: all of it, or an error. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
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
    while (count < SPARE_DESCRIPTORS && (files[count] = count ? fcntl(files[0], F_DUPFD_CLOEXEC, 0)
                                                              : tix_open("/", O_PATH)) >= 0)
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
static int check_root(const char *root)
{
    if (getenv("HWLOC_CPUID_PATH"))
        return FAIL(TOPOIDX_EUNSUPPORTED,
                    "HWLOC_CPUID_PATH makes hwloc load another machine's CPUs: unset it");
    if (root && !*root)
        return FAIL(TOPOIDX_EIO, "HWLOC_FSROOT is empty, so hwloc cannot read /sys: unset it");
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s" CPU_FOLDER "/online", root ? root : "") >= PATH_MAX ||
        access(path, R_OK) < 0)
        return FAIL(TOPOIDX_EIO, "%scannot read %.400s: %m", root ? "HWLOC_FSROOT: " : "", path);
    return 0;
}

static int load_this_machine(struct survey *survey, const void *)
{
    int result = hwloc_topology_load(survey->topology) < 0
                     ? FAIL(TOPOIDX_EIO, "hwloc cannot discover this machine: %m")
                     : 0;
    TRY(check_descriptors());
    return result;
}

/*
 * Another thread may take the last descriptor for a moment, and hwloc then loses an object. What it
 * loses twice running, though the files can be read, it has dropped as the firmware's mistake.
 */
int tix_discover_this_machine(struct discovery *discovery)
{
    const char *root = getenv("HWLOC_FSROOT"), *components = getenv("HWLOC_COMPONENTS");
    TRY(check_root(root));
    const struct discovery blank = *discovery;
    struct losses losses = {}, before;
    for (int load = 0; load < MOST_LOADS; load++) {
        before = losses;
        *discovery = blank;
        struct survey survey = {.discovery = discovery,
                                .is_own_discovery = true,
                                .system_root = root ? root : "",
                                .losses = &losses};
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
        return FAIL(TOPOIDX_EIO, "hwloc did not find %s in %.200s/sys", losses.first,
                    root ? root : "");
    return 0;
}
