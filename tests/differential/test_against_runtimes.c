/* Strings and their comparison, against the real functions of Open MPI and PMIx. */
#include <pmix.h>

#include "open_mpi.h"
#include "reference.h"

#define SET_COUNT 24

/* What PMIx_Get_relative_locality calls, without its need for a server. */
pmix_status_t pmix_hwloc_get_relative_locality(const char *a, const char *b,
                                               pmix_locality_t *locality);

static int machines_compared;

/* Open MPI writes no field for a stand-in, and ids of its own inside a cpuset. */
static bool has_all_levels_and_cpus(hwloc_topology_t topology)
{
    static const hwloc_obj_type_t types[] = {HWLOC_OBJ_PACKAGE, HWLOC_OBJ_L3CACHE,
                                             HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L1CACHE, HWLOC_OBJ_CORE};
    hwloc_const_bitmap_t all = hwloc_get_root_obj(topology)->cpuset;
    for (size_t i = 0; i < countof(types); i++) {
        int held = 0;
        for (hwloc_obj_t object = nullptr;
             (object = hwloc_get_next_obj_by_type(topology, types[i], object));)
            held += hwloc_bitmap_weight(object->cpuset);
        if (held != hwloc_bitmap_weight(all))
            return false;
    }
    return hwloc_bitmap_isequal(all, hwloc_topology_get_allowed_cpuset(topology));
}

static void compare_on(const topoidx_t *t, hwloc_topology_t topology,
                       const struct reference *reference)
{
    uint64_t seed = 5;
    hwloc_bitmap_t pus = hwloc_bitmap_alloc();
    char *lists[SET_COUNT], *strings[SET_COUNT];
    for (int i = 0; i < SET_COUNT; i++) {
        do
            draw_pus(reference, &seed, pus);
        while (hwloc_bitmap_iszero(pus));
        lists[i] = text("%s", list_of(set_from(pus)));
        char *theirs = opal_hwloc_base_get_locality_string(topology, lists[i]), ours[8192];
        assert_ok(topoidx_locality_string(t, set_of(lists[i]), ours, sizeof ours));
        assert_string_equal(ours, theirs);
        strings[i] = text("hwloc:%s", ours);
        free(theirs);
    }
    hwloc_bitmap_free(pus);
    for (int i = 0; i < SET_COUNT; i++) {
        for (int j = 0; j < SET_COUNT; j++) {
            int locality = assert_ok(topoidx_compare_strings(strings[i], strings[j]));
            pmix_locality_t of_pmix = 0; /* PMIx 4.2 sets it, but never reports success */
            pmix_hwloc_get_relative_locality(strings[i], strings[j], &of_pmix);
            assert_int_equal(topoidx_locality_to_pmix(locality), of_pmix);
            assert_int_equal(topoidx_locality_to_ompi(locality),
                             opal_hwloc_compute_relative_locality(strings[i] + 6, strings[j] + 6));
            assert_int_equal(
                topoidx_locality_to_ompi(topoidx_locality(t, set_of(lists[i]), set_of(lists[j]))),
                opal_hwloc_base_get_relative_locality(topology, lists[i], lists[j]));
        }
    }
}

static void compare_machine(const char *source)
{
    hwloc_topology_t topology = load_topology(source, true);
    if (has_all_levels_and_cpus(topology)) {
        topoidx_options_t *options = new_options();
        assert_ok(topoidx_options_set_partial(options, true));
        struct reference reference;
        read_reference(topology, &reference);
        compare_on(open_machine(source, options), topology, &reference);
        free_reference(&reference);
        machines_compared++;
    }
    hwloc_topology_destroy(topology);
}

static void invented_machines(void **state)
{
    machines_compared = 0;
    compare_machine("pack:2 group:4 [numa] l3:4 l2:4 l1:1 core:1 pu:2(indexes=2*128:1*2)");
    compare_machine("pack:2 [numa] [numa] l3:1 l2:3 l1:2 core:1 pu:4");
    compare_machine("l3:2 pack:2 [numa] l2:2 core:2 l1:2 pu:1");
    assert_int_equal(machines_compared, 3);
}

static void recorded_machines(void **state)
{
    machines_compared = 0;
    for_each_recorded(compare_machine);
    print_message("%d recorded machines have every level and no disallowed CPU\n",
                  machines_compared);
    assert_true(machines_compared >= 30);
}

RUN_TESTS(TEST(invented_machines), TEST(recorded_machines))
