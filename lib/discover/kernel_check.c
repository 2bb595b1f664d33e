#include "discover/kernel_check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "set/format.h"
#include "set/set.h"

struct check {
    struct system system;
    hwloc_topology_t topology;
    const struct tree *tree;
    struct losses *losses;
};

[[gnu::format(printf, 3, 4)]] static void lose(struct losses *losses, bool is_grave,
                                               const char *format, ...)
{
    if (!losses->count++ || is_grave > losses->is_grave) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(losses->first, sizeof losses->first, format, arguments);
        va_end(arguments);
    }
    losses->is_grave |= is_grave;
}

static bool is_nonzero(const char *mask)
{
    return mask && strpbrk(mask, "123456789abcdef");
}

static int check_online(const struct check *check)
{
    const struct tree *tree = check->tree;
    uint64_t *lacking, any = 0;
    TRY(tix_system_list(check->system, &lacking, CPU_FOLDER "/online"));
    for (size_t at = 0; lacking && at < MAX_WORDS; at++)
        any |= lacking[at] &= at < tree->word_count ? ~tree->online[at] : ALL_BITS;
    struct brief_list brief;
    if (any)
        lose(check->losses, true, "this machine's CPUs %s",
             tix_brief_list(&brief, lacking, 0, MAX_WORDS));
    return 0;
}

/* hwloc keeps a core or package whose number it could not read, but not one whose CPUs. */
static int check_level(const struct check *check, int cpu, const struct object *object,
                       const char *level, const char *cpus_file, const char *id_file)
{
    if (object && object->os_index != NO_OS_INDEX)
        return 0;
    const char *text;
    TRY(tix_system_text(check->system, &text, CPU_FOLDER "/cpu%d/topology/%s", cpu,
                        object ? id_file : cpus_file));
    if (object ? text && is_digit(*text) : is_nonzero(text))
        lose(check->losses, false, "the %s of CPU %d", level, cpu);
    else if (!object && !text)
        lose(check->losses, true, "the %s of CPU %d", level, cpu);
    return 0;
}

/* hwloc parts a core's threads if it cannot read that they have one core_id. */
static int check_threads(const struct check *check, int cpu)
{
    const char *siblings;
    TRY(tix_system_text(check->system, &siblings, CPU_FOLDER "/cpu%d/topology/thread_siblings_list",
                        cpu));
    if (siblings && strpbrk(siblings, ",-"))
        lose(check->losses, false, "the other threads of CPU %d", cpu);
    return 0;
}

static int check_caches(const struct check *check, int cpu, const struct object *const *above)
{
    static const enum kind kinds[] = {KIND_L1, KIND_L2, KIND_L3};
    if (above[KIND_L1] && above[KIND_L2] && above[KIND_L3])
        return 0;
    /* Caches are listed from the lowest level up, so those that were found need no look. */
    for (int index = !above[KIND_L1] ? 0 : above[KIND_L2] ? 2 : 1;; index++) {
        const char *level, *cpus;
        TRY(tix_system_text(check->system, &level, CPU_FOLDER "/cpu%d/cache/index%d/level", cpu,
                            index));
        if (!level)
            return 0;
        if (*level < '1' || *level > '3' || above[kinds[*level - '1']])
            continue;
        TRY(tix_system_text(check->system, &cpus, CPU_FOLDER "/cpu%d/cache/index%d/shared_cpu_map",
                            cpu, index));
        TRY(tix_system_text(check->system, &(const char *){},
                            CPU_FOLDER "/cpu%d/cache/index%d/type", cpu, index));
        if (is_nonzero(cpus))
            lose(check->losses, false, "the L%c cache of CPU %d", *level, cpu);
    }
}

static bool is_later_thread(const struct object *objects, size_t pu)
{
    uint32_t parent = objects[pu].parent;
    return objects[parent].kind == KIND_CORE && objects[pu - 1].kind == KIND_PU &&
           objects[pu - 1].parent == parent;
}

static int check_pus(const struct check *check)
{
    const struct object *objects = check->tree->objects;
    bool has_any = false, has_threads = false;
    for (size_t i = 0; i < check->tree->object_count; i++)
        has_threads |= objects[i].kind == KIND_CORE && objects[i].pu_count > 1;
    for (size_t i = 0; i < check->tree->object_count; i++) {
        if (objects[i].kind != KIND_PU || is_later_thread(objects, i))
            continue;
        const struct object *above[KIND_NUMA] = {};
        for (size_t at = i; at != TREE_ROOT; at = objects[at].parent)
            above[objects[at].kind] = &objects[at];
        int cpu = objects[i].os_index;
        if (above[KIND_CORE] && above[KIND_CORE]->pu_count == 1 && (has_threads || !has_any))
            TRY(check_threads(check, cpu));
        has_any |= above[KIND_CORE] || above[KIND_PACKAGE];
        TRY(check_level(check, cpu, above[KIND_CORE], "core", "thread_siblings", "core_id"));
        TRY(check_level(check, cpu, above[KIND_PACKAGE], "package", "core_siblings",
                        "physical_package_id"));
        TRY(check_caches(check, cpu, above));
    }
    if (!has_any)
        lose(check->losses, true, "any core or package");
    return 0;
}

static int check_node(const struct check *check, unsigned id, hwloc_obj_t node)
{
    const char *text;
    if (!node || hwloc_bitmap_iszero(node->cpuset)) {
        TRY(tix_system_text(check->system, &text, NODE_FOLDER "/node%u/cpumap", id));
        /* hwloc hides the nodes that are a GPU's memory, on purpose. */
        struct folder gpus = {};
        if (!node && !is_nonzero(text))
            TRY(tix_system_folder(check->system, &gpus, NVIDIA_GPUS));
        if (node ? is_nonzero(text) : !gpus.count)
            lose(check->losses, false, "NUMA node %u", id);
    }
    if (node && !tix_hwloc_memory(node)) {
        TRY(tix_system_text(check->system, &text, NODE_FOLDER "/node%u/meminfo", id));
        text = text ? strstr(text, "MemTotal:") : nullptr;
        if (text && strtoull(text + strlen("MemTotal:"), nullptr, 10))
            lose(check->losses, false, "the memory of NUMA node %u", id);
    }
    return 0;
}

static int check_nodes(const struct check *check)
{
    uint64_t *nodes;
    TRY(tix_system_list(check->system, &nodes, NODE_FOLDER "/online"));
    int count = 0;
    for (size_t at = 0; nodes && at < MAX_WORDS; at++)
        count += nodes[at] ? count_bits(nodes[at]) : 0;
    for (size_t at = 0; count > 1 && at < MAX_WORDS; at++)
        FOR_EACH_BIT (bit, nodes[at]) {
            unsigned id = (unsigned)(at * WORD_BITS + bit);
            hwloc_obj_t node = hwloc_get_numanode_obj_by_os_index(check->topology, id);
            TRY(check_node(check, id, node));
            const char *row = nullptr;
            if (node && !check->tree->distances.count)
                TRY(tix_system_text(check->system, &row, NODE_FOLDER "/node%u/distance", id));
            if (row)
                lose(check->losses, false, "the distances of NUMA node %u", id);
        }
    return 0;
}

/* hwloc puts a device at the root if it cannot read where it is, and zeroes what it is. */
static int check_function(const struct check *check, const struct pci_function *function)
{
    const struct hwloc_pcidev_attr_s *pci = &function->object->attr->pcidev;
    bool is_everywhere = function->holder == TREE_ROOT;
    const char *file = !pci->class_id    ? "class"
                       : !pci->vendor_id ? "vendor"
                       : !pci->device_id ? "device"
                       : is_everywhere   ? "local_cpulist"
                                         : nullptr;
    if (!file)
        return 0;
    char address[32];
    snprintf(address, sizeof address, "%04x:%02x:%02x.%x", pci->domain, pci->bus, pci->dev,
             pci->func);
    const char *text, *online;
    TRY(tix_system_text(check->system, &text, PCI_FOLDER "/%s/%s", address, file));
    bool differs = is_nonzero(text);
    if (differs && *file == 'l') {
        TRY(tix_system_text(check->system, &online, CPU_FOLDER "/online"));
        differs = online && strcmp(text, online) != 0;
    }
    if (differs)
        lose(check->losses, false, "the %s of PCI device %s", file, address);
    return 0;
}

static int check_devices(const struct check *check, const struct survey *survey)
{
    size_t found = survey->function_count;
    for (hwloc_obj_t bridge = nullptr; (bridge = hwloc_get_next_bridge(check->topology, bridge));)
        found += bridge->attr->bridge.upstream_type == HWLOC_OBJ_BRIDGE_PCI;
    struct folder addresses;
    TRY(tix_system_folder(check->system, &addresses, PCI_FOLDER));
    if (found < addresses.count)
        lose(check->losses, !found, "%zu of %zu PCI devices", addresses.count - found,
             addresses.count);
    for (size_t i = 0; i < survey->function_count; i++)
        TRY(check_function(check, &survey->functions[i]));
    return 0;
}

int tix_find_losses(const struct survey *survey, struct losses *losses)
{
    *losses = (struct losses){};
    struct check check = {system_of(survey), survey->topology, &survey->discovery->tree, losses};
    TRY(check_online(&check));
    TRY(check_pus(&check));
    TRY(check_nodes(&check));
    return survey->functions ? check_devices(&check, survey) : 0;
}
