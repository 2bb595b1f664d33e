/* Nodes, CPU kinds and devices, beside the loops that a program would write over hwloc. */
#include "bench.h"

#define DEVICE (i % m->device_count)
#define OTHER  (i / 7 % m->device_count)
#define CORE   (&m->a[ONE_CORE][i])

static constexpr int MOST = countof((struct machine){}.devices);

/* The peer fetches its table once, outside the timing. */
static struct hwloc_distances_s *table;
static int nodes[CASES], gpu_count;

static void fetch_table(const struct machine *m)
{
    unsigned count = 1;
    if (hwloc_distances_get_by_type(m->topology, HWLOC_OBJ_NUMANODE, &count, &table,
                                    HWLOC_DISTANCES_KIND_MEANS_LATENCY, 0) < 0)
        give_up("no distances");
    table = count ? table : nullptr;
    for (int i = 0; i < CASES; i++)
        nodes[i] = topoidx_translate(m->t, P, m->physical[i], P | TOPOIDX_HOME_NUMA);
    gpu_count = topoidx_gpu_count(m->t);
}

static void release_table(const struct machine *m)
{
    if (table)
        hwloc_distances_release(m->topology, table);
}

static hwloc_obj_t node_at(const struct machine *m, int i)
{
    return hwloc_get_numanode_obj_by_os_index(m->topology, (unsigned)nodes[i % CASES]);
}

static int distance_between(hwloc_obj_t from, hwloc_obj_t to)
{
    hwloc_uint64_t there = from == to ? 10 : 20, back;
    if (table)
        hwloc_distances_obj_pair_values(table, from, to, &there, &back);
    return (int)there;
}

static bool has_memory(const struct machine *m)
{
    return hwloc_get_root_obj(m->topology)->total_memory;
}

static long memory_of(const struct machine *m, int i)
{
    uint64_t bytes;
    return topoidx_numa_memory(m->t, nodes[i], &bytes) < 0 ? -1 : (long)(bytes >> 20);
}

WORK(our_memory, memory_of(m, i))
WORK(peer_memory, (long)(node_at(m, i)->attr->numanode.local_memory >> 20))
WORK(our_node_distance, topoidx_numa_distance(m->t, nodes[i], nodes[(i + 1) % CASES]))
WORK(peer_node_distance, distance_between(node_at(m, i), node_at(m, i + 1)))

static int count_kinds(const struct machine *m)
{
    int count = hwloc_cpukinds_get_nr(m->topology, 0);
    return count ? count : 1;
}

static int copy_kind(const struct machine *m, hwloc_bitmap_t pus)
{
    return hwloc_cpukinds_get_info(m->topology, 0, pus, nullptr, nullptr, nullptr, 0) < 0
               ? hwloc_bitmap_copy(pus, hwloc_topology_get_topology_cpuset(m->topology))
               : 0;
}

WORK(our_kind_count, topoidx_cpu_kind_count(m->t))
WORK(peer_kind_count, count_kinds(m))
WORK(our_kind_cpus, topoidx_cpu_kind_cpus(m->t, 0, out->set))
WORK(peer_kind_cpus, copy_kind(m, out->bitmap))

static unsigned long address_of(hwloc_obj_t device)
{
    const struct hwloc_pcidev_attr_s *pci = &device->attr->pcidev;
    return (unsigned long)pci->domain << 16 | (unsigned)pci->bus << 8 | (unsigned)pci->dev << 3;
}

/* The peer knows only NVIDIA's rule. */
static bool is_gpu(hwloc_obj_t device)
{
    return device->attr->pcidev.vendor_id == 0x10de && device->attr->pcidev.class_id >> 8 == 3;
}

/* hwloc lists devices in the order of its tree, not by address. */
static int gpus_below(const struct machine *m, unsigned long address)
{
    int count = 0;
    for (hwloc_obj_t device = nullptr; (device = hwloc_get_next_pcidev(m->topology, device));)
        count += is_gpu(device) && address_of(device) < address;
    return count;
}

static bool has_nvidia(const struct machine *m)
{
    return gpus_below(m, ~0UL) > 0;
}

static hwloc_obj_t find_gpu(const struct machine *m, int index)
{
    hwloc_obj_t gpus[MOST];
    int count = 0, at;
    for (hwloc_obj_t device = nullptr; (device = hwloc_get_next_pcidev(m->topology, device));) {
        if (!is_gpu(device) || count == MOST)
            continue;
        for (at = count++; at && address_of(gpus[at - 1]) > address_of(device); at--)
            gpus[at] = gpus[at - 1];
        gpus[at] = device;
    }
    return index < count ? gpus[index] : nullptr;
}

static int copy_indexes(const struct machine *m, hwloc_obj_t device, hwloc_bitmap_t indexes)
{
    if (is_gpu(device))
        return hwloc_bitmap_only(indexes, (unsigned)gpus_below(m, address_of(device)));
    hwloc_bitmap_zero(indexes);
    return 0;
}

WORK(our_gpu_count, topoidx_gpu_count(m->t))
WORK(peer_gpu_count, gpus_below(m, ~0UL))
WORK(our_gpu_device, m->devices[topoidx_gpu_device(m->t, i % gpu_count)]->logical_index)
WORK(peer_gpu_device, find_gpu(m, i % gpu_count)->logical_index)
WORK(our_device_gpus, topoidx_device_gpus(m->t, DEVICE, out->set))
WORK(peer_device_gpus, copy_indexes(m, m->devices[DEVICE], out->bitmap))

/* Only InfiniBand and Slingshot, which the recorded machines have. */
static bool is_fabric(hwloc_obj_t device)
{
    const struct hwloc_pcidev_attr_s *pci = &device->attr->pcidev;
    return pci->class_id == 0x0207 || (pci->vendor_id == 0x17db && pci->device_id == 0x0501);
}

static bool has_link_speeds(const struct machine *m)
{
    for (int device = 0; device < m->device_count; device++)
        if (topoidx_device_link_speed(m->t, device) < 0)
            return false;
    return true;
}

WORK(our_fabric, topoidx_device_is_fabric(m->t, DEVICE))
WORK(peer_fabric, is_fabric(m->devices[DEVICE]))
WORK(our_link_speed, topoidx_device_link_speed(m->t, DEVICE))
WORK(peer_link_speed, (long)(2000.0 * m->devices[DEVICE]->attr->pcidev.linkspeed + 1) / 2)

static hwloc_obj_t holder(const struct machine *m, int device)
{
    return hwloc_get_non_io_ancestor_obj(m->topology, m->devices[device]);
}

static int path_between(const struct machine *m, int a, int b)
{
    const struct hwloc_pcidev_attr_s *x = &m->devices[a]->attr->pcidev,
                                     *y = &m->devices[b]->attr->pcidev;
    if (x->domain == y->domain && x->bus == y->bus && x->dev == y->dev)
        return a == b ? TOPOIDX_PATH_SAME : TOPOIDX_PATH_SWITCH;
    int above = 0;
    for (hwloc_obj_t up = m->devices[a]->parent; !up->cpuset; up = up->parent, above++) {
        int below = 0;
        for (hwloc_obj_t down = m->devices[b]->parent; !down->cpuset; down = down->parent, below++)
            if (down == up)
                return up->attr->bridge.upstream_type == HWLOC_OBJ_BRIDGE_HOST
                           ? TOPOIDX_PATH_HOST_BRIDGE
                       : above <= 1 && below <= 1 ? TOPOIDX_PATH_SWITCH
                                                  : TOPOIDX_PATH_SWITCHES;
    }
    return hwloc_bitmap_intersects(holder(m, a)->nodeset, holder(m, b)->nodeset)
               ? TOPOIDX_PATH_NUMA
               : TOPOIDX_PATH_SYSTEM;
}

WORK(our_path, topoidx_device_path(m->t, DEVICE, OTHER))
WORK(peer_path, path_between(m, DEVICE, OTHER))

/* The peer takes each set and each device to be on one node, which spares it two loops. */
static hwloc_obj_t node_of(const struct machine *m, hwloc_const_bitmap_t pus)
{
    return hwloc_get_next_obj_covering_cpuset_by_type(m->topology, pus, HWLOC_OBJ_NUMANODE,
                                                      nullptr);
}

static int distance_to(const struct machine *m, hwloc_obj_t from, int device)
{
    return distance_between(from, node_of(m, holder(m, device)->cpuset));
}

static int least_distance(const struct machine *m, int device, const topoidx_set_t *set)
{
    int least, greatest;
    return topoidx_device_distance(m->t, device, set, &least, &greatest) < 0 ? -1 : least;
}

WORK(our_device_distance, least_distance(m, DEVICE, CORE->set))
WORK(peer_device_distance, distance_to(m, node_of(m, CORE->bitmap), DEVICE))

/* Lists the NICs from the nearest, by insertion, and returns how many tie for first. */
static int sort_nics(const struct machine *m, hwloc_const_bitmap_t pus, int origin, int *order)
{
    int keys[MOST], count = 0, ties = 0;
    hwloc_obj_t from = node_of(m, pus);
    for (int device = 0; device < m->device_count; device++) {
        if (m->devices[device]->attr->pcidev.class_id >> 8 != 2 || device == origin)
            continue;
        hwloc_const_bitmap_t local = holder(m, device)->cpuset;
        int apart =
            hwloc_bitmap_isincluded(pus, local) ? 0 : 2 - hwloc_bitmap_intersects(pus, local);
        int key = (origin < 0 ? 0 : path_between(m, origin, device)) << 20 |
                  distance_to(m, from, device) << 3 | !is_fabric(m->devices[device]) << 2 | apart;
        int at = count++;
        for (; at && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
            order[at] = order[at - 1];
        }
        keys[at] = key;
        order[at] = device;
    }
    while (ties < count && keys[ties] == keys[0])
        ties++;
    return ties;
}

static int take_turn(const struct machine *m, hwloc_const_bitmap_t pus, int turn)
{
    int order[MOST], ties = sort_nics(m, pus, -1, order);
    return ties ? order[turn % ties] : -1;
}

WORK(our_nearest_one, topoidx_nearest_device(m->t, TOPOIDX_NIC, CORE->set, (unsigned)i))
WORK(peer_nearest_one, take_turn(m, CORE->bitmap, i))
WORK(our_nearest_all,
     topoidx_nearest_devices(m->t, TOPOIDX_NIC, CORE->set, out->numbers, nullptr, MOST) > 0)
WORK(peer_nearest_all, sort_nics(m, CORE->bitmap, -1, out->numbers) > 0)
WORK(our_near_device,
     topoidx_devices_near_device(m->t, TOPOIDX_NIC, DEVICE, out->numbers, nullptr, MOST) > 0)
WORK(peer_near_device, sort_nics(m, holder(m, DEVICE)->cpuset, DEVICE, out->numbers) > 0)

/* The floor is 0 where both sides only read a word or two. */
#define FACT(name, stem, floor, ...)                                                               \
    {name,                                                                                         \
     our_##stem,                                                                                   \
     peer_##stem,                                                                                  \
     {floor, floor, floor},                                                                        \
     .prepare = fetch_table,                                                                       \
     .finish = release_table,                                                                      \
     __VA_ARGS__}
#define OF_DEVICES(name, stem, floor, ...)                                                         \
    FACT(name, stem, floor, .needs_devices = true, __VA_ARGS__)

ROWS(CALLS, FACT("numa_memory", memory, 2, .applies = has_memory),
     FACT("numa_distance", node_distance, 2), FACT("cpu_kind_count", kind_count, 0),
     FACT("cpu_kind_cpus", kind_cpus, 0),
     OF_DEVICES("gpu_count", gpu_count, 2, .applies = has_nvidia),
     OF_DEVICES("gpu_device", gpu_device, 2, .applies = has_nvidia),
     OF_DEVICES("device_gpus", device_gpus, 2, .applies = has_nvidia),
     OF_DEVICES("device_is_fabric", fabric, 0),
     OF_DEVICES("device_link_speed", link_speed, 0, .applies = has_link_speeds),
     OF_DEVICES("device_path", path, 2), OF_DEVICES("device_distance", device_distance, 2),
     OF_DEVICES("nearest_device", nearest_one, 2), OF_DEVICES("nearest_devices", nearest_all, 2),
     OF_DEVICES("devices_near_device", near_device, 2))
