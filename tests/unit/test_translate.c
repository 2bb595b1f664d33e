#include <hwloc.h>

#include "support.h"

static const char *order_of(const topoidx_t *t, topoidx_space_t space)
{
    const char *line = "";
    for (int id = 0; id < topoidx_count(t, space); id++)
        line = text("%s %d", line, assert_ok(topoidx_translate(t, space, id, P)));
    return line + 1;
}

static topoidx_options_t *socket_as(topoidx_level_t level)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_socket_as(options, level));
    return options;
}

static void abstract_order_ignores_caches_below_l3(void **state)
{
    topoidx_t *t = open_machine("pack:1 l2:2 core:2 pu:1(indexes=0,2,1,3)", nullptr);
    assert_string_equal(order_of(t, L), "0 2 1 3");
    assert_string_equal(order_of(t, A), "0 1 2 3");
    assert_string_equal(
        order_of(open_machine("pack:1 l3:2 core:2 pu:1(indexes=0,2,1,3)", nullptr), A), "0 2 1 3");
}

static void offline_pus_have_no_say_in_the_order(void **state)
{
    assert_string_equal(order_of(open_machine("offline-in-tree.xml", nullptr), L), "1 2 3");
}

static void stand_ins(void **state)
{
    topoidx_t *t = open_machine("group:2 pu:2", nullptr);
    assert_string_equal(layout_of(t), "4 = 1x1x4x1");
    assert_int_equal(topoidx_translate(t, P, 3, L | TOPOIDX_CORE), 3);
    assert_int_equal(topoidx_translate(t, P, 3, P | TOPOIDX_NUMA), 0);
    assert_int_equal(topoidx_count(t, L | TOPOIDX_DIE), 1);
    assert_int_equal(topoidx_count(t, L | TOPOIDX_L2), 0);
    assert_fails(topoidx_translate(t, P, 0, L | TOPOIDX_L2), TOPOIDX_ENOTFOUND,
                 "PU P#0 has no logical L2");
    assert_fails(topoidx_translate(t, P, 0, P | TOPOIDX_SOCKET), TOPOIDX_ENOTFOUND,
                 "gives it no P#");
}

static void l4_and_instruction_caches_do_not_count(void **state)
{
    topoidx_t *t = open_machine("pack:1 l4:2 l1i:2 core:2 pu:1", nullptr);
    for (topoidx_level_t level = TOPOIDX_L1; level <= TOPOIDX_L3; level++)
        assert_int_equal(topoidx_count(t, L | level), 0);
}

static void overlapping_nodes(void **state)
{
    topoidx_t *t = open_machine("nested-nodes.xml", nullptr);
    assert_string_equal(translated(t, P, "2", P | TOPOIDX_NUMA, 0), "1,4");
    assert_string_equal(translated(t, P, "2", L | TOPOIDX_NUMA, 0), "1-2");
    assert_string_equal(translated(t, P, "2-3", P | TOPOIDX_NUMA, TOPOIDX_WHOLE), "1");
    assert_string_equal(translated(t, P, "2", P | TOPOIDX_HOME_NUMA, 0), "1");
    assert_string_equal(translated(t, P | TOPOIDX_NUMA, "5", P, 0), "4-7");
    assert_string_equal(translated(t, P | TOPOIDX_HOME_NUMA, "5", P, 0), "");
    assert_string_equal(translated(t, P | TOPOIDX_NUMA, "4", L | TOPOIDX_NUMA, 0), "2");
    assert_int_equal(topoidx_translate(t, P, 2, P | TOPOIDX_NUMA), 1);
    assert_int_equal(topoidx_translate(t, L | TOPOIDX_SOCKET, 1, P | TOPOIDX_NUMA), 5);
    assert_fails(topoidx_translate(t, L | TOPOIDX_SOCKET, 1, L | TOPOIDX_HOME_NUMA),
                 TOPOIDX_EAMBIGUOUS, "touches 3-4");
    int locality = topoidx_locality(t, set_of("0"), set_of("2"));
    assert_true(topoidx_shares(locality, TOPOIDX_NUMA) &&
                !topoidx_shares(locality, TOPOIDX_HOME_NUMA));
}

static void socket_options(void **state)
{
    const char *machine = "pack:2 numa:2 l3:2 core:2 pu:2";
    assert_string_equal(layout_of(open_machine(machine, socket_as(TOPOIDX_NUMA))), "32 = 1x4x4x2");
    assert_string_equal(layout_of(open_machine(machine, socket_as(TOPOIDX_L3))), "32 = 1x8x2x2");
    assert_string_equal(
        layout_of(open_machine("group:2 pack:2 core:1 pu:1", socket_as(TOPOIDX_NUMA))),
        "4 = 1x1x4x1");
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open_file(&t, machine_path("uneven.xml"), socket_as(TOPOIDX_L3)),
                 TOPOIDX_EUNSUPPORTED, "P#4 has no L3");
    assert_fails(topoidx_options_set_socket_as(new_options(), TOPOIDX_CORE), TOPOIDX_EINVAL,
                 "a socket can be");
    assert_string_equal(layout_of(open_machine("uneven.xml", nullptr)), "6 uneven 1x2x2x1");
}

static void threads_per_core(void **state)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_threads_per_core(options, 1));
    topoidx_t *t = open_machine("pack:1 core:3 pu:2", options);
    assert_string_equal(order_of(t, A), "0 2 4");
    assert_string_equal(translated(t, A | TOPOIDX_CORE, "1", P, 0), "2");
    assert_int_equal(topoidx_translate(t, L | TOPOIDX_CORE, 1, A | TOPOIDX_CORE), 1);
    assert_fails(topoidx_translate(t, P, 3, A | TOPOIDX_CORE), TOPOIDX_ENOTFOUND,
                 "threads per core");
    assert_string_equal(translated(t, P, "2-5,99", A, TOPOIDX_SKIP_MISSING), "1-2");
}

static void efficiency_cores(void **state)
{
    if (HWLOC_API_VERSION < 0x20400) {
        print_message("left out: hwloc reads CPU kinds from XML only from 2.4 on\n");
        skip();
    }
    topoidx_t *t = open_machine("hybrid.v2.xml", nullptr);
    assert_string_equal(layout_of(t), "4 = 1x1x2x2");
    assert_fails(topoidx_translate(t, P, 5, A), TOPOIDX_ENOTFOUND, "efficiency core");
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_allow_ecores(options, true));
    assert_string_equal(layout_of(open_machine("hybrid.v2.xml", options)), "6 uneven 1x1x4x1");
}

static void an_object_must_hold_all_of_what_it_is_given_for(void **state)
{
    topoidx_t *t = open_machine("uneven.xml", nullptr);
    assert_fails(topoidx_translate(t, L | TOPOIDX_SOCKET, 0, L | TOPOIDX_L3), TOPOIDX_ENOTFOUND,
                 "some of its PUs have none");
    assert_string_equal(translated(t, L | TOPOIDX_SOCKET, "0", L | TOPOIDX_L3, 0), "0");
}

static void repeated_core_numbers(void **state)
{
    topoidx_t *t = open_machine("interleaved-gpus.xml", nullptr);
    topoidx_set_t *set = set_of("3");
    assert_int_equal(topoidx_translate(t, P, 7, P | TOPOIDX_CORE), 3);
    assert_fails(topoidx_translate(t, P | TOPOIDX_CORE, 3, L | TOPOIDX_CORE), TOPOIDX_EAMBIGUOUS,
                 "use PU P#");
    assert_fails(topoidx_translate_set(t, P, set, P | TOPOIDX_CORE, set, 0), TOPOIDX_EAMBIGUOUS,
                 "use PU P#");
    assert_int_equal(
        topoidx_translate(open_machine("odd-cpus-offline.xml", nullptr), P | TOPOIDX_CORE, 3, P),
        6);
}

static void the_largest_p_number(void **state)
{
    topoidx_t *t = open_machine("pack:1 core:2 pu:1(indexes=7,65535)", nullptr);
    assert_int_equal(topoidx_translate(t, L, 1, P), 65535);
    assert_int_equal(topoidx_translate(t, P, 65535, P), 65535);
    assert_string_equal(translated(t, L, "0-1", P, 0), "7,65535");
    assert_true(topoidx_shares(topoidx_locality(t, set_of("7"), set_of("65535")), TOPOIDX_SOCKET));
}

static void arrays_keep_their_order_and_failures_write_nothing(void **state)
{
    topoidx_t *t = open_machine("interleaved-gpus.xml", nullptr);
    int ids[] = {39, 0, 1, 0}, bad[] = {0, 70};
    assert_ok(topoidx_translate_array(t, P, ids, 4, L, ids));
    assert_memory_equal(ids, ((int[]){39, 0, 20, 0}), sizeof ids);
    assert_ok(topoidx_translate_array(t, L, ids, 4, P | TOPOIDX_SOCKET, ids));
    assert_memory_equal(ids, ((int[]){1, 0, 1, 0}), sizeof ids);
    assert_fails(topoidx_translate_array(t, P, bad, 2, L, ids), TOPOIDX_ENOTFOUND,
                 "no PU P#70: this machine has 0-39");
    assert_int_equal(ids[0], 1);
    topoidx_set_t *set = set_of("1,70");
    assert_fails(topoidx_translate_set(t, P, set, L, set, 0), TOPOIDX_ENOTFOUND, "P#70");
    assert_set(set, "1,70");
}

static void wrong_calls(void **state)
{
    topoidx_t *t = open_machine("pack:1 core:2 pu:2", nullptr);
    topoidx_set_t *set = set_of("0");
    assert_fails(topoidx_translate(t, TOPOIDX_CORE, 0, L), TOPOIDX_EINVAL, "not a space");
    assert_fails(topoidx_translate(t, L, 0, L | P), TOPOIDX_EINVAL, "not a space");
    assert_fails(topoidx_translate(t, L, 0, -1), TOPOIDX_EINVAL, "not a space");
    assert_fails(topoidx_translate(t, L, 0, A | TOPOIDX_L3), TOPOIDX_EINVAL,
                 "abstract ids have no level l3");
    assert_fails(topoidx_translate(t, L, -1, P), TOPOIDX_ENOTFOUND, "no logical PU -1");
    assert_fails(topoidx_translate(t, L | TOPOIDX_CORE, 1, P), TOPOIDX_EAMBIGUOUS, "touches 2-3");
    assert_fails(topoidx_translate(nullptr, L, 0, P), TOPOIDX_EINVAL, "NULL");
    assert_fails(topoidx_translate_set(t, L, set, P, set, TOPOIDX_THREAD), TOPOIDX_EINVAL,
                 "unknown flags");
    assert_fails(topoidx_get_layout(t, 99), TOPOIDX_EINVAL, "99");
    assert_string_equal(topoidx_strerror(TOPOIDX_EPARTIAL), "only part of a machine");
    assert_string_equal(topoidx_strerror(INT32_MIN), "unknown error");
    assert_int_equal(topoidx_version(), TOPOIDX_VERSION);
}

RUN_TESTS(TEST(abstract_order_ignores_caches_below_l3), TEST(offline_pus_have_no_say_in_the_order),
          TEST(stand_ins), TEST(l4_and_instruction_caches_do_not_count), TEST(overlapping_nodes),
          TEST(socket_options), TEST(threads_per_core), TEST(efficiency_cores),
          TEST(an_object_must_hold_all_of_what_it_is_given_for), TEST(repeated_core_numbers),
          TEST(the_largest_p_number), TEST(arrays_keep_their_order_and_failures_write_nothing),
          TEST(wrong_calls))
