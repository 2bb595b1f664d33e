/* The failures from the field that define the library, and cases from public reports. */
#include <hwloc.h>

#include "support.h"

static topoidx_options_t *with_devices(const char *allowed)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    assert_ok(topoidx_options_set_allowed(options, allowed ? set_of(allowed) : nullptr));
    return options;
}

static const char *colors(const topoidx_t *t, topoidx_level_t level, int cores_a_rank, int *groups)
{
    const topoidx_set_t *sets[64];
    int count = topoidx_count(t, L | TOPOIDX_CORE) / cores_a_rank, color[64];
    for (int i = 0; i < count; i++)
        sets[i] =
            set_of(translated(t, L | TOPOIDX_CORE,
                              text("%d-%d", i * cores_a_rank, (i + 1) * cores_a_rank - 1), P, 0));
    *groups = assert_ok(topoidx_split(t, level, sets, (size_t)count, color));
    const char *line = "";
    for (int i = 0; i < count; i++)
        line = color[i] == TOPOIDX_NO_COLOR ? text("%s -", line) : text("%s %d", line, color[i]);
    return line + 1;
}

static void f1_physical_threads_become_abstract_cores(void **state)
{
    topoidx_t *t = open_machine("interleaved-gpus.xml", with_devices(nullptr));
    assert_string_equal(translated(t, P, "0-38:2", A | TOPOIDX_CORE, 0), "0-9");
    topoidx_set_t *cpus = set_of("");
    assert_ok(topoidx_device_cpus(t, topoidx_device_find(t, "3b:00.0"), cpus));
    assert_string_equal(translated(t, P, list_of(cpus), A | TOPOIDX_CORE, 0), "10-19");
}

static void f2_groups_in_a_package_are_not_boards(void **state)
{
    topoidx_t *t = open_machine("pack:2 numa:4 l3:4 core:4 pu:2(indexes=2*128:1*2)", nullptr);
    assert_string_equal(layout_of(t), "256 = 1x2x64x2");
    assert_string_equal(layout_of(open_machine("pack:1 numa:4 core:4 pu:1", nullptr)),
                        "16 = 1x1x16x1");
    assert_string_equal(layout_of(open_machine("numa:4 pack:2 core:2 pu:1", nullptr)),
                        "16 = 4x2x2x1");
}

static void f3_a_rank_in_a_one_cpu_cpuset_is_bound_and_has_distances(void **state)
{
    topoidx_t *t = open_machine("interleaved-gpus.xml", with_devices("23"));
    topoidx_set_t *rank = set_of("23");
    assert_int_equal(topoidx_count(t, L), 40);
    assert_true(topoidx_is_bound(t, rank));
    assert_int_equal(topoidx_translate(t, P, 23, L), 23);
    assert_int_equal(topoidx_translate(t, P, 23, A | TOPOIDX_CORE), 11);
    assert_int_equal(topoidx_translate(t, P, 23, V), 0);
    int least, greatest;
    assert_ok(
        topoidx_device_distance(t, topoidx_device_find(t, "mlx5_0"), rank, &least, &greatest));
    assert_true(least == 21 && greatest == 21);
    assert_ok(
        topoidx_device_distance(t, topoidx_device_find(t, "mlx5_1"), rank, &least, &greatest));
    assert_true(least == 10 && greatest == 10);
}

static void f4_numa_is_in_every_answer_and_splits_ranks_by_node(void **state)
{
    topoidx_t *t = open_machine("pack:2 numa:2 core:2 pu:2", nullptr);
    assert_true(topoidx_shares(topoidx_locality(t, set_of("0"), set_of("2")), TOPOIDX_NUMA));
    assert_false(topoidx_shares(topoidx_locality(t, set_of("0"), set_of("4")), TOPOIDX_NUMA));
    char string[64];
    assert_ok(topoidx_locality_string(t, set_of("4-5"), string, sizeof string));
    assert_string_equal(string, "SK0:CR2:HT4-5:NM1");
    int groups;
    assert_string_equal(colors(t, TOPOIDX_NUMA, 1, &groups), "0 0 1 1 2 2 3 3");
    assert_int_equal(groups, 4);
    assert_string_equal(colors(open_machine("hbm.xml", nullptr), TOPOIDX_NUMA, 1, &groups),
                        "0 0 2 2");
    assert_int_equal(groups, 2);
    assert_string_equal(colors(open_machine("nested-nodes.xml", nullptr), TOPOIDX_NUMA, 1, &groups),
                        "0 0 1 1 3 3 4 4");
    assert_int_equal(groups, 4);
}

static void f5_a_device_is_known_by_its_pci_address(void **state)
{
    topoidx_t *t = open_machine("interleaved-gpus.xml", with_devices(nullptr));
    char address[16];
    assert_ok(topoidx_device_address(t, 0, address, sizeof address));
    assert_string_equal(address, "0000:3b:00.0");
    assert_int_equal(topoidx_device_find(t, "00000000:86:00.0"), 4);
    assert_int_equal(topoidx_device_find(t, "GPU-11111111-aaaa-bbbb-cccc-000000000001"), 4);
    assert_int_equal(topoidx_device_kind(t, 4), TOPOIDX_GPU);
}

static void offline_cpus_have_no_id(void **state)
{
    topoidx_t *t = open_machine("odd-cpus-offline.xml", nullptr);
    assert_int_equal(topoidx_translate(t, A | TOPOIDX_CORE, 2, P), 4);
    assert_fails(topoidx_translate(t, P, 3, L), TOPOIDX_ENOTFOUND, "PU P#3 is missing");
    topoidx_set_t *missing = set_of("");
    assert_ok(topoidx_get_missing(t, missing));
    assert_set(missing, "1,3,5,7");
}

static void one_thread_of_each_core_touches_all_and_covers_none(void **state)
{
    topoidx_t *t = open_machine("pack:1 core:4 pu:2(indexes=2*4:1*2)", nullptr);
    assert_string_equal(translated(t, P, "0-3", A | TOPOIDX_CORE, 0), "0-3");
    assert_string_equal(translated(t, P, "0-3", A | TOPOIDX_CORE, TOPOIDX_WHOLE), "");
}

static void a_cpuset_shifts_only_visible_ids(void **state)
{
    topoidx_t *machines[] = {open_machine("upper-half-allowed.xml", nullptr),
                             open_machine("pack:1 core:8 pu:1", with_devices("4-7"))};
    for (size_t i = 0; i < countof(machines); i++) {
        assert_int_equal(topoidx_translate(machines[i], P, 6, L), 6);
        assert_int_equal(topoidx_translate(machines[i], P, 6, V), 2);
        assert_fails(topoidx_translate(machines[i], P, 1, V), TOPOIDX_ENOTFOUND,
                     "outside the allowed set");
    }
}

static void dram_and_hbm_make_one_socket(void **state)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_socket_as(options, TOPOIDX_NUMA));
    topoidx_t *t = open_machine("hbm.xml", options);
    assert_int_equal(topoidx_count(t, L | TOPOIDX_NUMA), 4);
    assert_string_equal(layout_of(t), "4 = 1x2x2x1");
}

static void raptor_lake_has_twelve_abstract_cpus(void **state)
{
    if (HWLOC_API_VERSION < 0x20400) {
        print_message("left out: hwloc reads CPU kinds from XML only from 2.4 on\n");
        skip();
    }
    topoidx_t *t = open_machine(shared_path("machines/raptorlake-cpuid.v2.xml"), nullptr);
    assert_string_equal(layout_of(t), "12 = 1x1x6x2");
}

static void ranks_that_span_caches_get_no_colour(void **state)
{
    int groups;
    assert_string_equal(
        colors(open_machine("pack:1 l3:3 core:8 pu:1", nullptr), TOPOIDX_L3, 3, &groups),
        "0 0 - 1 1 - 2 2");
    assert_int_equal(groups, 3);
    assert_string_equal(
        colors(open_machine("pack:1 core:4 pu:1", nullptr), TOPOIDX_SOCKET, 1, &groups), "0 0 0 0");
    assert_int_equal(groups, 1);
}

RUN_TESTS(TEST(f1_physical_threads_become_abstract_cores),
          TEST(f2_groups_in_a_package_are_not_boards),
          TEST(f3_a_rank_in_a_one_cpu_cpuset_is_bound_and_has_distances),
          TEST(f4_numa_is_in_every_answer_and_splits_ranks_by_node),
          TEST(f5_a_device_is_known_by_its_pci_address), TEST(offline_cpus_have_no_id),
          TEST(one_thread_of_each_core_touches_all_and_covers_none),
          TEST(a_cpuset_shifts_only_visible_ids), TEST(dram_and_hbm_make_one_socket),
          TEST(raptor_lake_has_twelve_abstract_cpus), TEST(ranks_that_span_caches_get_no_colour))
