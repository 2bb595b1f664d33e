/* The rest of the public calls, each beside the way to do it with hwloc. */
#include <hwloc/glibc-sched.h>

#include "bench.h"

#define SET          (m->a[SCATTERED][i].set)
#define OTHER_SET    (m->b[SCATTERED][i].set)
#define BITMAP       (m->a[SCATTERED][i].bitmap)
#define OTHER_BITMAP (m->b[SCATTERED][i].bitmap)
#define CORES        (L | TOPOIDX_CORE)
#define DEVICE       (i % m->device_count)

static hwloc_obj_t core_at(const struct machine *m, int core)
{
    return hwloc_get_obj_by_type(m->topology, HWLOC_OBJ_CORE, (unsigned)core);
}

static hwloc_obj_t package_of(const struct machine *m, int core)
{
    return hwloc_get_ancestor_obj_by_type(m->topology, HWLOC_OBJ_PACKAGE, core_at(m, core));
}

WORK(our_core_to_socket, topoidx_translate(m->t, CORES, m->core[i], L | TOPOIDX_SOCKET))
WORK(peer_core_to_socket, package_of(m, m->core[i])->logical_index)
WORK(our_core_to_label, topoidx_translate(m->t, CORES, m->core[i], P | TOPOIDX_SOCKET))
WORK(peer_core_to_label, package_of(m, m->core[i])->os_index)

static int look_up_each(const struct machine *m, int *out)
{
    for (int i = 0; i < CASES; i++)
        out[i] = (int)hwloc_get_obj_by_type(m->topology, HWLOC_OBJ_PU, (unsigned)m->logical[i])
                     ->os_index;
    return 0;
}

WORK(our_array, topoidx_translate_array(m->t, L, m->logical, CASES, P, out->numbers))
WORK(peer_array, look_up_each(m, out->numbers))

static int join_cores(const struct machine *m, hwloc_const_bitmap_t cores, hwloc_bitmap_t out)
{
    hwloc_bitmap_zero(out);
    for (int core = -1; (core = hwloc_bitmap_next(cores, core)) >= 0;)
        hwloc_bitmap_or(out, out, core_at(m, core)->cpuset);
    return 0;
}

WORK(our_cores_to_pus, topoidx_translate_set(m->t, CORES, m->core_sets[i], P, out->set, 0))
WORK(peer_cores_to_pus, join_cores(m, m->core_bitmaps[i], out->bitmap))

static int find_objects(const struct machine *m, hwloc_obj_type_t type, hwloc_const_bitmap_t pus,
                        bool whole, hwloc_bitmap_t out)
{
    hwloc_bitmap_zero(out);
    for (hwloc_obj_t object = hwloc_get_obj_by_type(m->topology, type, 0); object;
         object = object->next_cousin)
        if (whole ? hwloc_bitmap_isincluded(object->cpuset, pus)
                  : hwloc_bitmap_intersects(object->cpuset, pus))
            hwloc_bitmap_set(out, object->logical_index);
    return 0;
}

WORK(our_to_cores, topoidx_translate_set(m->t, P, SET, CORES, out->set, 0))
WORK(peer_to_cores, find_objects(m, HWLOC_OBJ_CORE, BITMAP, false, out->bitmap))
WORK(our_to_whole_cores, topoidx_translate_set(m->t, P, SET, CORES, out->set, TOPOIDX_WHOLE))
WORK(peer_to_whole_cores, find_objects(m, HWLOC_OBJ_CORE, BITMAP, true, out->bitmap))
WORK(our_to_nodes, topoidx_translate_set(m->t, P, m->a[HALF][i].set, L | TOPOIDX_NUMA, out->set,
                                         TOPOIDX_SKIP_MISSING))
WORK(peer_to_nodes, find_objects(m, HWLOC_OBJ_NUMANODE, m->a[HALF][i].bitmap, false, out->bitmap))

static int color_each(const struct machine *m, int *colors)
{
    hwloc_obj_t first = hwloc_get_obj_by_type(m->topology, HWLOC_OBJ_PACKAGE, 0);
    for (int rank = 0; rank < m->rank_count; rank++) {
        hwloc_obj_t package = first;
        while (package && !hwloc_bitmap_isincluded(m->rank_bitmaps[rank], package->cpuset))
            package = package->next_cousin;
        colors[rank] = package ? (int)package->logical_index : TOPOIDX_NO_COLOR;
    }
    return 1;
}

WORK(our_split,
     topoidx_split(m->t, TOPOIDX_SOCKET, m->rank_sets, (size_t)m->rank_count, out->numbers) > 0)
WORK(peer_split, color_each(m, out->numbers))

WORK(our_is_bound, topoidx_is_bound(m->t, SET))
WORK(peer_is_bound,
     !hwloc_bitmap_iszero(BITMAP) &&
         !hwloc_bitmap_isincluded(hwloc_topology_get_topology_cpuset(m->topology), BITMAP))
WORK(our_count, topoidx_count(m->t, CORES))
WORK(peer_count, hwloc_get_nbobjs_by_type(m->topology, HWLOC_OBJ_CORE))
WORK(our_allowed, topoidx_get_allowed(m->t, out->set))
WORK(peer_allowed, hwloc_bitmap_copy(out->bitmap, hwloc_topology_get_allowed_cpuset(m->topology)))

static hwloc_topology_t this_machine(void)
{
    static hwloc_topology_t topology;
    if (!topology && (hwloc_topology_init(&topology) < 0 || hwloc_topology_load(topology) < 0))
        give_up("hwloc cannot load this machine");
    return topology;
}

WORK(our_thread_binding, topoidx_get_binding(0, TOPOIDX_THREAD, out->set))
WORK(peer_thread_binding, hwloc_get_cpubind(this_machine(), out->bitmap, HWLOC_CPUBIND_THREAD))
WORK(our_binding, topoidx_get_binding(0, 0, out->set))
WORK(peer_binding, hwloc_get_cpubind(this_machine(), out->bitmap, HWLOC_CPUBIND_PROCESS))

WORK(our_parse_mask, topoidx_set_parse(out->set, m->a[SCATTERED][i].mask, TOPOIDX_MASK))
WORK(peer_parse_mask, hwloc_bitmap_sscanf(out->bitmap, m->a[SCATTERED][i].mask))
WORK(our_format_mask, topoidx_set_format(SET, TOPOIDX_HWLOC_MASK, out->text, TEXT_SIZE))
WORK(peer_format_mask, hwloc_bitmap_snprintf(out->text, TEXT_SIZE, BITMAP))
WORK(our_to_cpu_set, topoidx_set_to_cpu_set(SET, out->cpu_set, sizeof out->cpu_set))
WORK(peer_to_cpu_set,
     hwloc_cpuset_to_glibc_sched_affinity(m->topology, BITMAP, (cpu_set_t *)out->cpu_set,
                                          sizeof out->cpu_set))
WORK(our_from_cpu_set, topoidx_set_from_cpu_set(out->set, m->cpu_set, sizeof m->cpu_set))
WORK(peer_from_cpu_set,
     hwloc_cpuset_from_glibc_sched_affinity(m->topology, out->bitmap, (const cpu_set_t *)m->cpu_set,
                                            sizeof m->cpu_set))

static int sum_set(const topoidx_set_t *set)
{
    int sum = 0;
    for (int id = -1; (id = topoidx_set_next(set, id)) >= 0;)
        sum += id;
    return sum;
}

static int sum_bitmap(hwloc_const_bitmap_t bitmap)
{
    int sum = 0;
    for (int id = -1; (id = hwloc_bitmap_next(bitmap, id)) >= 0;)
        sum += id;
    return sum;
}

WORK(our_new, (topoidx_set_free(topoidx_set_new()), 0))
WORK(peer_new, (hwloc_bitmap_free(hwloc_bitmap_alloc()), 0))
WORK(our_add,
     topoidx_set_add(out->set, m->physical[i]) + topoidx_set_remove(out->set, m->physical[i ^ 1]))
WORK(peer_add, hwloc_bitmap_set(out->bitmap, (unsigned)m->physical[i]) +
                   hwloc_bitmap_clr(out->bitmap, (unsigned)m->physical[i ^ 1]))
WORK(our_contains, topoidx_set_contains(SET, m->physical[i]))
WORK(peer_contains, hwloc_bitmap_isset(BITMAP, (unsigned)m->physical[i]))
WORK(our_iterate, sum_set(SET))
WORK(peer_iterate, sum_bitmap(BITMAP))
WORK(our_weight, topoidx_set_count(SET))
WORK(peer_weight, hwloc_bitmap_weight(BITMAP))
WORK(our_copy, topoidx_set_copy(out->set, SET))
WORK(peer_copy, hwloc_bitmap_copy(out->bitmap, BITMAP))
WORK(our_combine, topoidx_set_union(out->set, SET) + topoidx_set_subtract(out->set, OTHER_SET) +
                      topoidx_set_intersect(out->set, m->a[HALF][i].set))
WORK(peer_combine, hwloc_bitmap_or(out->bitmap, out->bitmap, BITMAP) +
                       hwloc_bitmap_andnot(out->bitmap, out->bitmap, OTHER_BITMAP) +
                       hwloc_bitmap_and(out->bitmap, out->bitmap, m->a[HALF][i].bitmap))
WORK(our_relate, topoidx_set_intersects(SET, OTHER_SET) + 2 * topoidx_set_equals(SET, OTHER_SET) +
                     4 * topoidx_set_is_subset(SET, m->a[HALF][i].set))
WORK(peer_relate, hwloc_bitmap_intersects(BITMAP, OTHER_BITMAP) +
                      2 * hwloc_bitmap_isequal(BITMAP, OTHER_BITMAP) +
                      4 * hwloc_bitmap_isincluded(BITMAP, m->a[HALF][i].bitmap))

static hwloc_const_bitmap_t pus_near(const struct machine *m, int device)
{
    return hwloc_get_non_io_ancestor_obj(m->topology, m->devices[device])->cpuset;
}

WORK(our_find, topoidx_device_find(m->t, m->addresses[DEVICE]) == DEVICE)
WORK(peer_find,
     hwloc_get_pcidev_by_busidstring(m->topology, m->addresses[DEVICE]) == m->devices[DEVICE])
WORK(our_device_cpus, topoidx_device_cpus(m->t, DEVICE, out->set))
WORK(peer_device_cpus, hwloc_bitmap_copy(out->bitmap, pus_near(m, DEVICE)))
WORK(our_device_locality,
     topoidx_locality_to_pmix(topoidx_device_locality(m->t, DEVICE, m->a[ONE_CORE][i].set)))
WORK(peer_device_locality, scan_locality(m, m->a[ONE_CORE][i].bitmap, pus_near(m, DEVICE)))

WORK(our_device_nodes, topoidx_device_nodes(m->t, DEVICE, out->set))
WORK(our_device_facts, topoidx_device_kind(m->t, DEVICE) + topoidx_device_vendor_id(m->t, DEVICE) +
                           topoidx_device_device_id(m->t, DEVICE) +
                           topoidx_device_name_count(m->t, DEVICE) +
                           topoidx_device_address(m->t, DEVICE, out->text, TEXT_SIZE))
WORK(our_version, topoidx_version())
WORK(our_layout, topoidx_get_layout(m->t, (topoidx_layout_t)(i % 7)))
WORK(our_ids, topoidx_get_ids(m->t, CORES, out->set))
WORK(our_names, topoidx_space_parse("abstract:core"))
WORK(our_interop, topoidx_set_from_hwloc(out->set, BITMAP) + topoidx_set_to_hwloc(SET, out->bitmap))
WORK(our_save_buffer, topoidx_save_buffer(m->t, out->cells, sizeof out->cells))

#define TWICE(name, stem) ROW(name, stem, 2, 2, 2)
#define TWICE_ON_DEVICES(name, stem)                                                               \
    {name, our_##stem, peer_##stem, {2, 2, 2}, .needs_devices = true}
#define ALONE(name, stem, devices) {name, our_##stem, .needs_devices = (devices)}

/* Both sides do the same few word operations, or one system call, so there is no floor. */
#define ALIKE(name, stem) ROW(name, stem, 0)

ROWS(CALLS, TWICE("core to socket", core_to_socket), TWICE("core to socket P#", core_to_label),
     TWICE("array of 1024", array), TWICE("cores to PUs", cores_to_pus),
     TWICE("PUs to cores", to_cores), TWICE("PUs to whole cores", to_whole_cores),
     TWICE("half to nodes", to_nodes), TWICE("split by socket", split), TWICE("is_bound", is_bound),
     ALIKE("count", count), ALIKE("get_allowed", allowed),
     ALIKE("get_binding, thread", thread_binding), ALIKE("get_binding, process", binding),
     TWICE("parse mask", parse_mask), TWICE("format mask", format_mask),
     TWICE("to cpu_set_t", to_cpu_set), TWICE("from cpu_set_t", from_cpu_set),
     ALIKE("set new, free", new), ALIKE("set add, remove", add), ALIKE("set contains", contains),
     ALIKE("set iteration", iterate), ALIKE("set count", weight), ALIKE("set copy", copy),
     ALIKE("set union, subtract, intersect", combine),
     ALIKE("set intersects, equals, subset", relate), TWICE_ON_DEVICES("device_find", find),
     {"device_cpus", our_device_cpus, peer_device_cpus, .needs_devices = true},
     TWICE_ON_DEVICES("device_locality", device_locality),
     ALONE("device_nodes", device_nodes, true),
     ALONE("device kind, ids, address", device_facts, true),
     ALONE("version, a bare call", version, false), ALONE("get_layout", layout, false),
     ALONE("get_ids", ids, false), ALONE("space_parse", names, false),
     ALONE("from and to hwloc", interop, false), ALONE("save_buffer", save_buffer, false))
