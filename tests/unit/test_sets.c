#include <sched.h>
#include <topoidx/hwloc.h>

#include "support.h"

static char buffer[1 << 19], expected[1 << 19];

/* The same random ids in one of our sets and in one of hwloc's bitmaps. */
static void fill(uint64_t *seed, topoidx_set_t *set, hwloc_bitmap_t bitmap)
{
    static const int limits[] = {8, 64, 130, 1100, 4096, 12000, 65536};
    int limit = limits[random_below(seed, countof(limits))];
    assert_ok(topoidx_set_clear(set));
    hwloc_bitmap_zero(bitmap);
    for (int draws = random_below(seed, random_below(seed, 8) ? 12 : 3000); draws > 0; draws--) {
        int first = random_below(seed, limit),
            length = random_below(seed, 5) ? 0 : random_below(seed, 70);
        int last = first + length < limit ? first + length : limit - 1;
        assert_ok(length ? topoidx_set_add_range(set, first, last) : topoidx_set_add(set, first));
        hwloc_bitmap_set_range(bitmap, (unsigned)first, last);
    }
}

static void assert_same(const topoidx_set_t *set, hwloc_const_bitmap_t bitmap)
{
    int length = hwloc_bitmap_list_snprintf(expected, sizeof expected, bitmap);
    assert_int_equal(topoidx_set_format(set, TOPOIDX_LIST, buffer, sizeof buffer), length);
    assert_string_equal(buffer, expected);
    assert_int_equal(topoidx_set_count(set), hwloc_bitmap_weight(bitmap));
    int id = -1;
    do {
        assert_int_equal(topoidx_set_next(set, id), hwloc_bitmap_next(bitmap, id));
        assert_int_equal(topoidx_set_contains(set, id + 1),
                         hwloc_bitmap_isset(bitmap, (unsigned)(id + 1)));
    } while ((id = topoidx_set_next(set, id)) >= 0);
}

static void operations_agree_with_hwloc(void **state)
{
    uint64_t seed = 1;
    topoidx_set_t *a = set_of(""), *b = set_of(""), *c = set_of("");
    hwloc_bitmap_t x = hwloc_bitmap_alloc(), y = hwloc_bitmap_alloc();
    for (int round = 0; round < 600; round++) {
        fill(&seed, a, x);
        fill(&seed, b, y);
        if (round % 4 == 0) {
            assert_ok(topoidx_set_union(a, b));
            hwloc_bitmap_or(x, x, y);
        } else if (round % 4 == 1) {
            assert_ok(topoidx_set_intersect(a, b));
            hwloc_bitmap_and(x, x, y);
        } else if (round % 4 == 2) {
            assert_ok(topoidx_set_subtract(a, b));
            hwloc_bitmap_andnot(x, x, y);
        } else if (!hwloc_bitmap_iszero(x)) {
            assert_ok(topoidx_set_remove(a, hwloc_bitmap_last(x)));
            hwloc_bitmap_clr(x, (unsigned)hwloc_bitmap_last(x));
        }
        assert_same(a, x);
        assert_int_equal(topoidx_set_intersects(a, b), hwloc_bitmap_intersects(x, y));
        assert_int_equal(topoidx_set_is_subset(a, b), hwloc_bitmap_isincluded(x, y));
        assert_int_equal(topoidx_set_equals(a, b), hwloc_bitmap_isequal(x, y));
        assert_ok(topoidx_set_copy(c, a));
        assert_true(topoidx_set_equals(c, a));
        assert_ok(topoidx_set_from_hwloc(c, y));
        assert_true(topoidx_set_equals(c, b));
        assert_ok(topoidx_set_to_hwloc(a, y));
        assert_true(hwloc_bitmap_isequal(x, y));
    }
    hwloc_bitmap_fill(x);
    assert_fails(topoidx_set_from_hwloc(c, x), TOPOIDX_ELIMIT, "infinite");
    hwloc_bitmap_free(x);
    hwloc_bitmap_free(y);
}

static void every_format_round_trips_and_matches_hwloc(void **state)
{
    uint64_t seed = 2;
    topoidx_set_t *set = set_of(""), *again = set_of("");
    hwloc_bitmap_t bitmap = hwloc_bitmap_alloc();
    for (int round = 0; round < 400; round++) {
        fill(&seed, set, bitmap);
        for (topoidx_format_t format = TOPOIDX_LIST; format <= TOPOIDX_HWLOC_MASK; format++) {
            int length = assert_ok(topoidx_set_format(set, format, nullptr, 0));
            assert_int_equal(topoidx_set_format(set, format, buffer, (size_t)length + 1), length);
            assert_ok(topoidx_set_parse(again, buffer, format));
            assert_true(topoidx_set_equals(set, again));
            if (format == TOPOIDX_MASK)
                hwloc_bitmap_taskset_snprintf(expected, sizeof expected, bitmap);
            if (format == TOPOIDX_HWLOC_MASK)
                hwloc_bitmap_snprintf(expected, sizeof expected, bitmap);
            if (format == TOPOIDX_MASK || format == TOPOIDX_HWLOC_MASK)
                assert_string_equal(buffer, expected);
        }
    }
    hwloc_bitmap_free(bitmap);
    assert_ok(topoidx_set_format(set_of("0-3,8,32"), TOPOIDX_KERNEL_MASK, buffer, sizeof buffer));
    assert_string_equal(buffer, "00000001,0000010f");
}

static void text_that_does_not_fit_is_not_written(void **state)
{
    char small[6] = "keep";
    assert_fails(topoidx_set_format(set_of("0-3,10"), TOPOIDX_LIST, small, sizeof small),
                 TOPOIDX_ENOSPACE, "7 bytes");
    assert_string_equal(small, "keep");
    assert_int_equal(topoidx_set_format(set_of("0-3,8"), TOPOIDX_LIST, small, sizeof small), 5);
    assert_fails(topoidx_set_format(set_of("1"), TOPOIDX_LIST, nullptr, 4), TOPOIDX_EINVAL, "NULL");
    assert_fails(topoidx_set_format(set_of("1"), 9, small, sizeof small), TOPOIDX_EINVAL,
                 "format 9");
}

static void cpu_sets_of_any_size(void **state)
{
    cpu_set_t fixed, *large = CPU_ALLOC(70000);
    size_t size = CPU_ALLOC_SIZE(70000);
    assert_ok(topoidx_set_to_cpu_set(set_of("1,1023"), &fixed, sizeof fixed));
    assert_fails(topoidx_set_to_cpu_set(set_of("1024"), &fixed, sizeof fixed), TOPOIDX_ENOSPACE,
                 "CPU 1024");
    assert_true(CPU_COUNT(&fixed) == 2 && CPU_ISSET(1, &fixed) && CPU_ISSET(1023, &fixed));
    topoidx_set_t *set = set_of("7");
    assert_ok(topoidx_set_to_cpu_set(set_of("0,65535"), large, size));
    assert_ok(topoidx_set_from_cpu_set(set, large, size));
    CPU_SET_S(65536, size, large);
    assert_fails(topoidx_set_from_cpu_set(set, large, size), TOPOIDX_ELIMIT, "CPU 65536");
    assert_set(set, "0,65535");
    CPU_FREE(large);
}

static void ids_out_of_range_are_refused(void **state)
{
    topoidx_set_t *set = set_of("5");
    assert_fails(topoidx_set_add(set, 65536), TOPOIDX_ELIMIT, "65536");
    assert_fails(topoidx_set_add(set, -1), TOPOIDX_EINVAL, "-1");
    assert_fails(topoidx_set_add_range(set, 3, 1), TOPOIDX_EINVAL, "backwards");
    assert_false(topoidx_set_contains(set, -59));
    assert_int_equal(topoidx_set_next(set, INT32_MAX), -1);
    assert_set(set, "5");
    assert_ok(topoidx_set_subtract(set, set));
    assert_set(set, "");
}

RUN_TESTS(TEST(operations_agree_with_hwloc), TEST(every_format_round_trips_and_matches_hwloc),
          TEST(text_that_does_not_fit_is_not_written), TEST(cpu_sets_of_any_size),
          TEST(ids_out_of_range_are_refused))
