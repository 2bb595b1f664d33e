/* Nodes, CPU kinds and devices of each recorded machine, against hwloc's own objects. */
#include "reference.h"

#if HWLOC_API_VERSION < 0x20000
#define MEMORY_OF(node) ((node)->memory.local_memory)
#else
#define MEMORY_OF(node) ((node)->attr->numanode.local_memory)
#endif

static constexpr int MOST_DEVICES = 64;

static topoidx_t *open_recorded(const char *path)
{
    topoidx_options_t *options = new_options();
    topoidx_t *t;
    assert_ok(topoidx_options_set_devices(options, true));
    assert_ok(topoidx_options_set_partial(options, true));
    assert_ok(topoidx_open_file(&t, path, options));
    return keep(t);
}

static hwloc_topology_t load_with_devices(const char *path)
{
    hwloc_topology_t topology;
    unsigned long flags = HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM;
    assert_int_equal(hwloc_topology_init(&topology), 0);
#if HWLOC_API_VERSION < 0x20000
    flags |= HWLOC_TOPOLOGY_FLAG_WHOLE_IO;
#else
    assert_int_equal(hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_ALL), 0);
#endif
    assert_true(hwloc_topology_set_flags(topology, flags) == 0 &&
                hwloc_topology_set_xml(topology, path) == 0 && hwloc_topology_load(topology) == 0);
    return topology;
}

#define FOR_EACH_NODE(node, topology)                                                              \
    for (hwloc_obj_t node = nullptr;                                                               \
         ((node) = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_NUMANODE, node));)

static void check_memory(const topoidx_t *t, hwloc_topology_t topology)
{
    uint64_t total = 0, bytes;
    FOR_EACH_NODE(node, topology)
    total += MEMORY_OF(node);
    FOR_EACH_NODE(node, topology)
    {
        int result = topoidx_numa_memory(t, (int)node->os_index, &bytes);
        if (total)
            assert_true(result == 0 && bytes == MEMORY_OF(node));
        else
            assert_fails(result, TOPOIDX_ENOTFOUND, "does not tell node memory");
    }
}

/* 1.x loses the table of XML that 2.x exported, so across_hwlocs.sh compares that with 2.x. */
static void check_distances(const topoidx_t *t, hwloc_topology_t topology)
{
#if HWLOC_API_VERSION < 0x20000
    float there, back;
    FOR_EACH_NODE(from, topology)
    FOR_EACH_NODE(to, topology)
    if (hwloc_get_latency(topology, from, to, &there, &back) == 0)
        assert_int_equal(topoidx_numa_distance(t, (int)from->os_index, (int)to->os_index),
                         (int)(20 * there + 1) / 2);
#else
    struct hwloc_distances_s *table;
    unsigned count = 1;
    assert_ok(hwloc_distances_get_by_type(topology, HWLOC_OBJ_NUMANODE, &count, &table,
                                          HWLOC_DISTANCES_KIND_MEANS_LATENCY, 0));
    FOR_EACH_NODE(from, topology)
    {
        FOR_EACH_NODE(to, topology)
        {
            hwloc_uint64_t there = from == to ? 10 : 20, back;
            int ours = topoidx_numa_distance(t, (int)from->os_index, (int)to->os_index);
            if (count && hwloc_distances_obj_pair_values(table, from, to, &there, &back) < 0 &&
                from != to)
                assert_fails(ours, TOPOIDX_ENOTFOUND, "has no distance");
            else
                assert_int_equal(ours, there);
        }
    }
    if (count)
        hwloc_distances_release(topology, table);
#endif
}

static void check_kinds(const topoidx_t *t, hwloc_topology_t topology, const char *path)
{
    topoidx_set_t *ours = set_of(""), *theirs = set_of("");
    size_t size;
    if (!strstr(read_file(path, &size), "<cpukind")) {
        assert_int_equal(topoidx_cpu_kind_count(t), 1);
        assert_ok(topoidx_cpu_kind_cpus(t, 0, ours));
        assert_ok(topoidx_get_online(t, theirs));
        assert_set(ours, list_of(theirs));
        return;
    }
#if HWLOC_API_VERSION < 0x20400
    assert_fails(topoidx_cpu_kind_count(t), TOPOIDX_EUNSUPPORTED, "2.4 or later");
#else
    hwloc_bitmap_t pus = hwloc_bitmap_alloc();
    assert_int_equal(topoidx_cpu_kind_count(t), hwloc_cpukinds_get_nr(topology, 0));
    for (int kind = 0; kind < topoidx_cpu_kind_count(t); kind++) {
        assert_ok(
            hwloc_cpukinds_get_info(topology, (unsigned)kind, pus, nullptr, nullptr, nullptr, 0));
        assert_ok(topoidx_cpu_kind_cpus(t, kind, ours));
        assert_set(ours, list_of(set_from(pus)));
    }
    hwloc_bitmap_free(pus);
#endif
}

/* Climbs to where two devices meet, and counts the bridges on the way. */
static int climb(const topoidx_t *t, hwloc_topology_t topology, hwloc_obj_t a, hwloc_obj_t b)
{
    const struct hwloc_pcidev_attr_s *x = &a->attr->pcidev, *y = &b->attr->pcidev;
    if (x->domain == y->domain && x->bus == y->bus && x->dev == y->dev)
        return a == b ? TOPOIDX_PATH_SAME : TOPOIDX_PATH_SWITCH;
    int above_a = 0;
    for (hwloc_obj_t up = a->parent; up->type == HWLOC_OBJ_BRIDGE; up = up->parent, above_a++) {
        int above_b = 0;
        for (hwloc_obj_t other = b->parent; other; other = other->parent, above_b++)
            if (other == up)
                return up->attr->bridge.upstream_type == HWLOC_OBJ_BRIDGE_HOST
                           ? TOPOIDX_PATH_HOST_BRIDGE
                       : above_a <= 1 && above_b <= 1 ? TOPOIDX_PATH_SWITCH
                                                      : TOPOIDX_PATH_SWITCHES;
    }
    int locality = topoidx_locality(t, set_from(hwloc_get_non_io_ancestor_obj(topology, a)->cpuset),
                                    set_from(hwloc_get_non_io_ancestor_obj(topology, b)->cpuset));
    return topoidx_shares(locality, TOPOIDX_HOME_NUMA) ? TOPOIDX_PATH_NUMA : TOPOIDX_PATH_SYSTEM;
}

/* Where a vendor's library named a GPU, that is its index. */
static void check_index(const topoidx_t *t, int device)
{
    char name[TOPOIDX_MAX_NAME + 1];
    for (int i = 0; topoidx_gpu_count(t) > 0 && i < topoidx_device_name_count(t, device); i++) {
        assert_ok(topoidx_device_name(t, device, i, name, sizeof name));
        if (!strncmp(name, "nvml", 4) || !strncmp(name, "rsmi", 4))
            assert_int_equal(topoidx_gpu_device(t, (int)strtol(name + 4, nullptr, 10)), device);
    }
}

static void check_devices(const topoidx_t *t, hwloc_topology_t topology)
{
    hwloc_obj_t objects[MOST_DEVICES];
    int count = topoidx_device_count(t), order[MOST_DEVICES];
    assert_in_range(count, 0, MOST_DEVICES);
    for (int device = 0; device < count; device++) {
        char address[32];
        assert_ok(topoidx_device_address(t, device, address, sizeof address));
        objects[device] = hwloc_get_pcidev_by_busidstring(topology, address);
        double speed = 1000.0 * objects[device]->attr->pcidev.linkspeed;
        if (speed > 0)
            assert_float_equal(topoidx_device_link_speed(t, device), speed, 0.51);
        else
            assert_fails(topoidx_device_link_speed(t, device), TOPOIDX_ENOTFOUND, address);
        check_index(t, device);
    }
    for (int a = 0; a < count; a++) {
        for (int b = 0; b < count; b++)
            assert_int_equal(topoidx_device_path(t, a, b),
                             climb(t, topology, objects[a], objects[b]));
        assert_int_equal(
            topoidx_devices_near_device(t, TOPOIDX_ANY_DEVICE, a, order, nullptr, MOST_DEVICES),
            count - 1);
        for (int i = 1; i < count - 1; i++)
            assert_true(topoidx_device_path(t, a, order[i - 1]) <=
                        topoidx_device_path(t, a, order[i]));
    }
}

static void check_machine(const char *path)
{
    hwloc_topology_t topology = load_with_devices(path);
    topoidx_t *t = open_recorded(path), *copy;
    size_t size;
    const void *snapshot = snapshot_of(t, &size);
    assert_ok(topoidx_open_buffer(&copy, snapshot, size, nullptr));
    const topoidx_t *both[] = {t, keep(copy)};
    for (size_t i = 0; i < countof(both); i++) {
        check_memory(both[i], topology);
        check_distances(both[i], topology);
        check_kinds(both[i], topology, path);
        check_devices(both[i], topology);
    }
    hwloc_topology_destroy(topology);
}

static void facts_are_hwlocs_on_invented_machines(void **state)
{
    check_machine(machine_path("interleaved-gpus.xml"));
    check_machine(machine_path("amd-gpus.xml"));
    check_machine(machine_path("hbm.xml"));
    if (HWLOC_API_VERSION >= 0x20000)
        check_machine(machine_path("hybrid.v2.xml"));
}

static void facts_are_hwlocs_on_recorded_machines(void **state)
{
    for_each_recorded(check_machine);
}

static topoidx_t *open_named(const char *name)
{
    return open_recorded(shared_path(text("machines/%s.v1.xml", name)));
}

static void known_answers_on_recorded_machines(void **state)
{
    const topoidx_t *t = open_named("dgx2-16gpu-trimmed");
    int first = topoidx_device_find(t, "34:00.0");
    assert_int_equal(topoidx_device_path(t, first, topoidx_device_find(t, "36:00.0")),
                     TOPOIDX_PATH_SWITCH);
    assert_int_equal(topoidx_device_path(t, first, topoidx_device_find(t, "39:00.0")),
                     TOPOIDX_PATH_SWITCHES);
    assert_int_equal(topoidx_gpu_count(t), 16);

    t = open_named("epyc-trento-nps4-mi250x");
    for (unsigned turn = 0; turn < 4; turn++)
        assert_int_equal(topoidx_nearest_device(t, TOPOIDX_NIC, set_of("1-7"), turn),
                         assert_ok(topoidx_device_find(t, "hsi2")));
    assert_fails(topoidx_gpu_count(t), TOPOIDX_ENOTFOUND, "are unknown");

    t = open_named("epyc-genoax-vm");
    assert_int_equal(topoidx_device_is_fabric(t, topoidx_device_find(t, "mlx5_ib0")), 1);
    assert_int_equal(topoidx_device_is_fabric(t, topoidx_device_find(t, "mlx5_an0")), 0);
    t = open_named("cascadelake-8xt4");
    assert_int_equal(topoidx_nearest_device(t, TOPOIDX_FABRIC, nullptr, 1),
                     assert_ok(topoidx_device_find(t, "rdmap197s0")));
    assert_int_equal(topoidx_gpu_count(open_named("epyc-rome-nps1-mi50")), 8);
    assert_fails(topoidx_gpu_count(open_named("epyc-naples-amdgpu")), TOPOIDX_ENOTFOUND, "unknown");
}

RUN_TESTS(TEST(facts_are_hwlocs_on_invented_machines), TEST(facts_are_hwlocs_on_recorded_machines),
          TEST(known_answers_on_recorded_machines))
