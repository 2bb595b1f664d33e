/* Topologies that the caller has loaded. */
#include <topoidx/hwloc.h>

#include "support.h"

#define WHOLE_SYSTEM HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM

static int open_borrowed(topoidx_t **t, const char *name, unsigned long flags, unsigned version,
                         const topoidx_options_t *options)
{
    hwloc_topology_t topology;
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(hwloc_topology_set_flags(topology, flags), 0);
    if (name) {
        assert_int_equal(hwloc_topology_set_xml(topology, machine_path(name)), 0);
        assert_int_equal(hwloc_topology_load(topology), 0);
    }
    int result = version ? topoidx_open_hwloc_version(t, topology, version, options)
                         : topoidx_open_hwloc(t, topology, options);
    hwloc_topology_destroy(topology);
    return result;
}

static void a_callers_topology(void **state)
{
    topoidx_t *t = nullptr;
    topoidx_options_t *devices = new_options();
    assert_ok(topoidx_options_set_devices(devices, true));
    assert_fails(open_borrowed(&t, "hbm.xml", 0, 0, nullptr), TOPOIDX_EPARTIAL,
                 "INCLUDE_DISALLOWED");
    assert_fails(open_borrowed(&t, "hbm.xml", WHOLE_SYSTEM, 0x70000, nullptr), TOPOIDX_EUNSUPPORTED,
                 "hwloc 7.x");
    assert_fails(open_borrowed(&t, "hbm.xml", WHOLE_SYSTEM, 0, devices), TOPOIDX_EUNSUPPORTED,
                 "without I/O");
    assert_fails(open_borrowed(&t, nullptr, WHOLE_SYSTEM, 0, nullptr), TOPOIDX_EINVAL,
                 "not been loaded");
    assert_ok(open_borrowed(&t, "upper-half-allowed.xml", WHOLE_SYSTEM, 0, nullptr));
    assert_int_equal(topoidx_translate(keep(t), P, 6, V), 2);
}

static void a_topology_with_parts_left_out_is_refused(void **state)
{
    hwloc_topology_t topology;
    topoidx_t *t = nullptr;
    assert_true(hwloc_topology_init(&topology) == 0 &&
                hwloc_topology_set_flags(topology, WHOLE_SYSTEM) == 0 &&
                hwloc_topology_load(topology) == 0);
    assert_ok(topoidx_open_hwloc(&t, topology, nullptr));
    if (topoidx_count(keep(t), L) > 1) {
        hwloc_bitmap_t one = hwloc_bitmap_alloc();
        hwloc_bitmap_only(one,
                          (unsigned)hwloc_bitmap_last(hwloc_topology_get_allowed_cpuset(topology)));
        assert_int_equal(hwloc_topology_restrict(topology, one, 0), 0);
        hwloc_bitmap_free(one);
        assert_fails(topoidx_open_hwloc(&t, topology, nullptr), TOPOIDX_EPARTIAL,
                     "before hwloc_topology_restrict");
    } else {
        puts("left out: restricting a topology, which needs two CPUs");
    }
    hwloc_topology_destroy(topology);
#if HWLOC_API_VERSION >= 0x20000
    assert_true(hwloc_topology_init(&topology) == 0 &&
                hwloc_topology_set_flags(topology, WHOLE_SYSTEM) == 0 &&
                hwloc_topology_set_cache_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE) == 0 &&
                hwloc_topology_load(topology) == 0);
    assert_fails(topoidx_open_hwloc(&t, topology, nullptr), TOPOIDX_EPARTIAL, "filter on L3Cache");
    hwloc_topology_destroy(topology);
#endif
}

static void a_callers_topology_from_a_job_is_refused(void **state)
{
    hwloc_topology_t inside, whole;
    const char *path = text("%s/job.xml", scratch_folder());
    assert_true(hwloc_topology_init(&inside) == 0 &&
                hwloc_topology_set_xml(inside, machine_path("upper-half-allowed.xml")) == 0 &&
                hwloc_topology_load(inside) == 0);
#if HWLOC_API_VERSION < 0x20000
    assert_int_equal(hwloc_topology_export_xml(inside, path), 0);
#else
    assert_int_equal(hwloc_topology_export_xml(inside, path, 0), 0);
#endif
    assert_true(hwloc_topology_init(&whole) == 0 &&
                hwloc_topology_set_flags(whole, WHOLE_SYSTEM) == 0 &&
                hwloc_topology_set_xml(whole, path) == 0 && hwloc_topology_load(whole) == 0);
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open_hwloc(&t, whole, nullptr), TOPOIDX_EPARTIAL, "lacks CPUs 0-3");
    hwloc_topology_destroy(inside);
    hwloc_topology_destroy(whole);
}

RUN_TESTS(TEST(a_callers_topology), TEST(a_topology_with_parts_left_out_is_refused),
          TEST(a_callers_topology_from_a_job_is_refused))
