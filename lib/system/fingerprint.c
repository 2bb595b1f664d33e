#include "system/fingerprint.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "discover/discover.h"
#include "index/block.h"

#define FNV_BASIS UINT64_C(0xcbf29ce484222325)

static void mix(uint64_t *print, uint64_t value)
{
    *print = (*print ^ value) * UINT64_C(0x100000001b3);
}

/* Mixes in text up to one of some characters. NULL differs from the empty text. */
static void mix_until(uint64_t *print, const char *text, const char *ends)
{
    for (size_t i = 0, length = text ? strcspn(text, ends) : 0; i < length; i++)
        mix(print, (unsigned char)text[i]);
    mix(print, text ? 256 : 257);
}

static int mix_file(struct system system, uint64_t *print, const char *path)
{
    const char *text;
    TRY(tix_system_text(system, &text, "%s", path));
    mix_until(print, text, "");
    return text != nullptr;
}

static int mix_folder(struct system system, uint64_t *print, const char *path,
                      struct folder *folder)
{
    TRY(tix_system_folder(system, folder, "%s", path));
    for (size_t i = 0; i < folder->count; i++)
        mix_until(print, folder->names[i], "");
    mix(print, folder->count);
    return 0;
}

/* Copies of a recorded /sys share their boot id, so the folder counts too. */
static int take_boot(struct system system, uint64_t *print)
{
    struct stat root = {};
    if (getenv("HWLOC_FSROOT") && stat(system.root, &root) < 0)
        return TOPOIDX_EIO;
    mix(print, root.st_dev);
    mix(print, root.st_ino);
    int found = mix_file(system, print, "/proc/sys/kernel/random/boot_id");
    return found ? found : TOPOIDX_ENOTFOUND;
}

static int take_software(struct system system, uint64_t *print)
{
    const char *running;
    TRY(tix_hwloc_file_name(system.arena, &running));
    mix_until(print, running, "");
    mix_until(print, tix_hwloc_version(), "");
    mix(print, tix_stamp);
    return 0;
}

/* Any variable that is not known to be harmless counts, so one of a later hwloc does too. */
static bool changes_discovery(const char *variable)
{
    static const char *const harmless[] = {
        "ALLOW=",    "FSROOT=",      "XML",          "SYNTHETIC",    "LIBXML",
        "NO_LIBXML", "HIDE_ERRORS=", "DEBUG_CHECK=", "SHOW_ERRORS=", "PLUGINS_"};
    if (strncmp(variable, "HWLOC_", strlen("HWLOC_")) != 0)
        return false;
    const char *name = variable + strlen("HWLOC_");
    for (size_t i = 0; i < countof(harmless); i++)
        if (!strncmp(name, harmless[i], strlen(harmless[i])))
            return false;
    return !strstr(name, "_VERBOSE=");
}

/* A sum, since their order means nothing. */
static uint64_t sum_variables(bool counts(const char *))
{
    uint64_t sum = 0;
    for (char **variable = environ; variable && *variable; variable++) {
        uint64_t own = FNV_BASIS;
        if (counts(*variable)) {
            mix_until(&own, *variable, "");
            sum += own;
        }
    }
    return sum;
}

static int take_variables(struct system, uint64_t *print)
{
    mix(print, sum_variables(changes_discovery));
    return 0;
}

/* `present` also holds the offline CPUs, which are the missing set. */
static int take_cpus(struct system system, uint64_t *print)
{
    TRY(mix_file(system, print, CPU_FOLDER "/present"));
    int found = mix_file(system, print, CPU_FOLDER "/online");
    return found ? found : TOPOIDX_ENOTFOUND;
}

static void mix_total_memory(uint64_t *print, const char *meminfo)
{
    mix_until(print, meminfo ? strstr(meminfo, "MemTotal:") : nullptr, "\n");
}

static int take_nodes(struct system system, uint64_t *print)
{
    struct folder folder;
    const char *meminfo = nullptr;
    TRY(mix_folder(system, print, NODE_FOLDER, &folder));
    TRY(mix_file(system, print, NODE_FOLDER "/online"));
    for (size_t i = 0; i < folder.count; i++) {
        if (strncmp(folder.names[i], "node", strlen("node")) != 0)
            continue;
        TRY(tix_system_text(system, &meminfo, NODE_FOLDER "/%s/meminfo", folder.names[i]));
        mix_total_memory(print, meminfo);
    }
    if (!meminfo) {
        TRY(tix_system_text(system, &meminfo, "/proc/meminfo"));
        mix_total_memory(print, meminfo);
    }
    return 0;
}

static bool chooses_plugins(const char *variable)
{
    return !strncmp(variable, "HWLOC_PLUGINS_", strlen("HWLOC_PLUGINS_"));
}

static int take_pci(struct system system, uint64_t *print)
{
    struct folder folder;
    TRY(mix_folder(system, print, PCI_FOLDER, &folder));
    for (size_t i = 0; i < folder.count; i++) {
        const char *driver;
        TRY(tix_system_link(system, &driver, PCI_FOLDER "/%s/driver", folder.names[i]));
        mix_until(print, driver, "");
        /* Admins write this where firmware has it wrong. Most functions are ports or have no
         * driver. */
        const char *node = nullptr;
        if (driver && strcmp(driver, "pcieport") != 0)
            TRY(tix_system_text(system, &node, PCI_FOLDER "/%s/numa_node", folder.names[i]));
        mix_until(print, node, "");
    }
    if (tix_hwloc_uses_plugins())
        mix(print, sum_variables(chooses_plugins));
    return 0;
}

/* A job's cgroup denies other jobs' GPUs, and discovery then knows less. */
static int mix_each(struct system system, uint64_t *print, const char *path, const char *file)
{
    struct folder folder;
    TRY(mix_folder(system, print, path, &folder));
    for (size_t i = 0; i < folder.count; i++) {
        const char *text;
        int result = tix_system_text(system, &text, "%s/%s/%s", path, folder.names[i], file);
        if (result == TOPOIDX_EIO && errno == EPERM)
            text = "denied";
        else
            TRY(result);
        mix_until(print, text, "");
    }
    return 0;
}

static int take_gpus(struct system system, uint64_t *print)
{
    struct folder folder;
    TRY(mix_folder(system, print, "/sys/class/drm", &folder));
    TRY(mix_each(system, print, KFD_NODES, "properties"));
    return mix_each(system, print, NVIDIA_GPUS, "information");
}

/* An interface may be renamed within one namespace. */
static int take_network(struct system system, uint64_t *print)
{
    const char *namespace;
    TRY(tix_system_link(system, &namespace, "/proc/self/ns/net"));
    mix_until(print, namespace, "");
    struct folder folder;
    TRY(mix_folder(system, print, "/sys/class/net", &folder));
    return mix_folder(system, print, "/sys/class/infiniband", &folder);
}

static const struct {
    int (*take)(struct system system, uint64_t *print);
    const char *change;
} aspects[ASPECT_COUNT] = {
    [ASPECT_BOOT] = {take_boot, "it was not discovered on this machine since it booted"},
    [ASPECT_SOFTWARE] = {take_software, "another version of hwloc or libtopoidx saved it"},
    [ASPECT_VARIABLES] = {take_variables, "it was saved with other HWLOC_ variables"},
    [ASPECT_CPUS] = {take_cpus, "the online CPUs have changed"},
    [ASPECT_NODES] = {take_nodes, "the NUMA nodes or their memory have changed"},
    [ASPECT_PCI] = {take_pci, "the PCI devices, their drivers or their nodes have changed"},
    [ASPECT_GPUS] = {take_gpus, "the GPU drivers show other GPUs"},
    [ASPECT_NETWORK] = {take_network, "the network namespace or its interfaces differ"},
};

int tix_take_fingerprint(struct system system, enum aspect end, uint64_t prints[ASPECT_COUNT])
{
    for (enum aspect aspect = 0; aspect < end; aspect++) {
        uint64_t print = FNV_BASIS;
        int result = aspects[aspect].take(system, &print);
        if (result == TOPOIDX_ENOMEM)
            return result;
        prints[aspect] = result < 0 ? 0 : print;
    }
    return 0;
}

const char *tix_describe_change(enum aspect aspect)
{
    return aspects[aspect].change;
}
