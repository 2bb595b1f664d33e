/* Node memory, node distances and CPU kinds, where they are refused or take a rule. */
#include <topoidx/hwloc.h>

#include "support.h"

static void what_does_not_exist_is_named(void **state)
{
    const topoidx_t *t = open_machine("amd-gpus.xml", nullptr);
    topoidx_set_t *set = set_of("9");
    uint64_t bytes = 7;
    assert_int_equal(topoidx_numa_distance(t, 1, 2), 32); /* with no devices option */
    assert_fails(topoidx_numa_memory(t, 4, &bytes), TOPOIDX_ENOTFOUND, "P#4");
    assert_fails(topoidx_numa_distance(t, 0, 77), TOPOIDX_ENOTFOUND, "P#77");
    assert_fails(topoidx_numa_distance(t, -1, 0), TOPOIDX_ENOTFOUND, "-1");
    assert_fails(topoidx_cpu_kind_cpus(t, 1, set), TOPOIDX_ENOTFOUND, "no CPU kind 1");
    assert_fails(topoidx_numa_memory(t, 0, nullptr), TOPOIDX_EINVAL, "NULL");
    assert_fails(topoidx_cpu_kind_count(nullptr), TOPOIDX_EINVAL, "NULL");
    assert_true(bytes == 7 && !strcmp(list_of(set), "9"));
}

static void check_lacks_new_facts(const topoidx_t *t)
{
    topoidx_set_t *set = set_of("");
    uint64_t bytes;
#define LACKS(call) assert_fails(call, TOPOIDX_EUNSUPPORTED, "save it again")
    LACKS(topoidx_numa_memory(t, 0, &bytes));
    LACKS(topoidx_cpu_kind_count(t));
    LACKS(topoidx_cpu_kind_cpus(t, 0, set));
    LACKS(topoidx_gpu_count(t));
    LACKS(topoidx_gpu_device(t, 0));
    LACKS(topoidx_device_gpus(t, 0, set));
    LACKS(topoidx_device_is_fabric(t, 0));
    LACKS(topoidx_device_link_speed(t, 0));
    LACKS(topoidx_device_path(t, 0, 1));
    LACKS(topoidx_devices_near_device(t, TOPOIDX_GPU, 0, nullptr, nullptr, 0));
    LACKS(topoidx_nearest_devices(t, TOPOIDX_FABRIC, nullptr, nullptr, nullptr, 0));
    LACKS(topoidx_nearest_device(t, TOPOIDX_NIC, nullptr, 0));
    assert_int_equal(topoidx_numa_distance(t, 0, 1), 21);
}

static const topoidx_t *saved_again(const topoidx_t *t)
{
    size_t size;
    const void *snapshot = snapshot_of(t, &size);
    return open_machine(write_scratch("again.snapshot", snapshot, size), nullptr);
}

static void format_1_says_what_it_lacks(void **state)
{
    const topoidx_t *t = open_machine("format-1/interleaved-gpus.snapshot", nullptr);
    check_lacks_new_facts(t);
    check_lacks_new_facts(saved_again(t));
    t = open_machine("format-1/nested-nodes.snapshot", nullptr);
    LACKS(topoidx_numa_distance(t, 0, 1));
    LACKS(topoidx_numa_distance(saved_again(t), 0, 1));
}

static void sizes_are_unknown_where_no_node_has_one(void **state)
{
    size_t size;
    uint64_t bytes = 7;
    char *xml = read_file(machine_path("interleaved-gpus.xml"), &size);
    static const char attribute[] = "local_memory=\"1073741824\"";
    memset(strstr(xml, attribute), ' ', strlen(attribute));
    assert_ok(
        topoidx_numa_memory(open_machine(write_scratch("a.xml", xml, size), nullptr), 0, &bytes));
    assert_int_equal(bytes, 0);
    memset(strstr(xml, attribute), ' ', strlen(attribute));
    const topoidx_t *t = saved_again(open_machine(write_scratch("b.xml", xml, size), nullptr));
    assert_fails(topoidx_numa_memory(t, 0, &bytes), TOPOIDX_ENOTFOUND, "does not tell node memory");
}

static void the_kernels_performance_cores_are_a_kind(void **state)
{
    const char *root = text("%s/root", scratch_folder());
    /* NOLINTNEXTLINE(bugprone-command-processor,cert-env33-c) */
    assert_int_equal(system(text("'%s' '%s' cores=2", machine_path("../support/sysroot.sh"), root)),
                     0);
    write_scratch("root/sys/devices/cpu_core/cpus", "0-1\n", 4);
    setenv("HWLOC_FSROOT", root, 1);
    topoidx_t *t;
    assert_ok(topoidx_open(&t, nullptr));
    keep(t);
    if (HWLOC_API_VERSION < 0x20400) {
        assert_fails(topoidx_cpu_kind_count(t), TOPOIDX_EUNSUPPORTED, "2.4 or later");
        return;
    }
    topoidx_set_t *cpus = set_of("");
    assert_int_equal(topoidx_cpu_kind_count(t), 2);
    assert_ok(topoidx_cpu_kind_cpus(t, 0, cpus));
    assert_set(cpus, "2-7");
    assert_ok(topoidx_cpu_kind_cpus(t, 1, cpus));
    assert_set(cpus, "0-1");
}

static void lscpu_tells_none_of_these(void **state)
{
    static const char table[] = "# CPU,Core,Socket,Node\n0,0,0,0\n1,1,1,1\n";
    const topoidx_t *t = open_machine(write_scratch("lscpu.txt", table, strlen(table)), nullptr);
    t = saved_again(t);
    assert_fails(topoidx_numa_memory(t, 0, &(uint64_t){0}), TOPOIDX_ENOTFOUND, "does not tell");
    assert_fails(topoidx_numa_distance(t, 0, 1), TOPOIDX_ENOTFOUND, "does not tell");
    assert_fails(topoidx_cpu_kind_count(t), TOPOIDX_ENOTFOUND, "does not tell");
}

/* Before 2.8 no flag leaves these out. */
static void a_borrowed_topology_may_lack_them(void **state)
{
    unsigned long flags = HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM;
#if HWLOC_API_VERSION >= 0x20800
    flags |= HWLOC_TOPOLOGY_FLAG_NO_DISTANCES | HWLOC_TOPOLOGY_FLAG_NO_CPUKINDS;
#endif
    hwloc_topology_t topology;
    topoidx_t *t;
    assert_true(hwloc_topology_init(&topology) == 0 &&
                hwloc_topology_set_flags(topology, flags) == 0 &&
                hwloc_topology_set_xml(topology, machine_path("amd-gpus.xml")) == 0 &&
                hwloc_topology_load(topology) == 0);
    assert_ok(topoidx_open_hwloc(&t, topology, nullptr));
    hwloc_topology_destroy(topology);
    assert_int_equal(topoidx_numa_distance(keep(t), 0, 2),
                     HWLOC_API_VERSION < 0x20800 ? 32 : TOPOIDX_EUNSUPPORTED);
    assert_int_equal(
        topoidx_cpu_kind_count(t),
        HWLOC_API_VERSION < 0x20400 || HWLOC_API_VERSION >= 0x20800 ? TOPOIDX_EUNSUPPORTED : 1);
}

#if HWLOC_API_VERSION >= 0x20000

/* Nodes that share one PU, and a table for only the first two. */
static int open_with_short_table(int nodes, topoidx_t **t)
{
    char *xml;
    size_t size;
    FILE *file = open_memstream(&xml, &size);
    fputs(
        "<topology version=\"2.0\"><object type=\"Machine\" cpuset=\"0x1\" complete_cpuset=\"0x1\" "
        "nodeset=\"0x1\" complete_nodeset=\"0x1\">",
        file);
    hwloc_bitmap_t own = hwloc_bitmap_alloc();
    for (int node = 0; node < nodes; node++) {
        char mask[1024];
        hwloc_bitmap_only(own, (unsigned)node);
        hwloc_bitmap_snprintf(mask, sizeof mask, own);
        fprintf(file,
                "<object type=\"NUMANode\" os_index=\"%d\" cpuset=\"0x1\" complete_cpuset=\"0x1\" "
                "nodeset=\"%s\" complete_nodeset=\"%s\"/>\n",
                node, mask, mask);
    }
    hwloc_bitmap_free(own);
    fputs(
        "<object type=\"PU\" os_index=\"0\" cpuset=\"0x1\" complete_cpuset=\"0x1\" nodeset=\"0x1\" "
        "complete_nodeset=\"0x1\"/></object><distances2 type=\"NUMANode\" nbobjs=\"2\" kind=\"5\" "
        "indexing=\"os\"><indexes length=\"4\">0 1 </indexes>"
        "<u64values length=\"12\">10 32 31 10 </u64values></distances2></topology>",
        file);
    fclose(file);
    int result = topoidx_open_buffer(t, xml, size, nullptr);
    free(xml);
    return result;
}

static void a_table_is_not_filled_in_or_blown_up(void **state)
{
    topoidx_t *t;
    assert_ok(open_with_short_table(3, &t));
    assert_int_equal(topoidx_numa_distance(keep(t), 1, 0), 31);
    assert_int_equal(topoidx_numa_distance(t, 2, 2), 10);
    assert_fails(topoidx_numa_distance(t, 0, 2), TOPOIDX_ENOTFOUND, "from node P#0 to P#2");
    assert_fails(open_with_short_table(4097, &t), TOPOIDX_ELIMIT, "between 4097 NUMA nodes");
}

#define ON_HWLOC_2 , TEST(a_table_is_not_filled_in_or_blown_up)
#else
#define ON_HWLOC_2
#endif

RUN_TESTS(TEST(what_does_not_exist_is_named), TEST(format_1_says_what_it_lacks),
          TEST(the_kernels_performance_cores_are_a_kind), TEST(lscpu_tells_none_of_these),
          TEST(a_borrowed_topology_may_lack_them),
          TEST(sizes_are_unknown_where_no_node_has_one) ON_HWLOC_2)
