/* Synthetic descriptions that hwloc would misread, and those that it reads. */
#include <hwloc.h>

#include "support.h"

static void bad_descriptions(void **state)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"pack", "a type and a count"},
        {"pack:0 pu:1", "1 or more"},
        {"pack:2 core:2", "does not take it"},
        {"core:2 pu:1(indexes=0,0)", "same P#"},
        {"core:2 pu:1(indexes=1)", "do not number their 2 objects"},
        {"core:2 pu:1(indexes=1,0,)", "do not number"},
        {"core:2 pu:1(indexes=bogus)", "do not number"},
        {"core:2 pu:1(indexes=)", "do not number"},
        {"pack:2(indexes=5) core:2 pu:1", "do not number their 2 objects"},
        {"pack:2 core:2 pu:2(indexes=l3:core)", "do not number"},
        {"pack:2 core:2 pu:2(indexes=pack:pack)", "do not number"},
        {"pack:2 core:2 pu:2(indexes=pack:pu)", "do not number"},
        {"pack:2 core:2 pu:2(indexes=pack:)", "do not number"},
        {"pack:2 core:2 pu:2(indexes=3*2:1*2)", "do not number"},
        {"pack:2 core:2 pu:2(indexes=1*2:1*4)", "do not number"},
        {"pack:2 core:2 pu:2(indexes=2*4:)", "do not number"},
        {"pack:2 core:2 pu:2(indexes=0*8)", "do not number"},
        {"core:010 pu:1", "no leading zero"},
        {"memcache:2 pu:2", "not a level"},
        {"core:3 pu:2(indexes=2*4:1*2)", "do not number their 6 objects"},
        {"core:2 pu:1(indexes=0,1", "never closed"},
    };
    topoidx_t *t = nullptr;
    for (size_t i = 0; i < countof(cases); i++)
        assert_fails(topoidx_open_synthetic(&t, cases[i][0], nullptr), TOPOIDX_EFORMAT,
                     cases[i][1]);
    if (HWLOC_API_VERSION < 0x20000) {
        assert_fails(topoidx_open_synthetic(&t, "2 2 2", nullptr), TOPOIDX_EUNSUPPORTED,
                     "give each level its type");
        assert_fails(topoidx_open_synthetic(&t, "pack:2 [numa] pu:1", nullptr),
                     TOPOIDX_EUNSUPPORTED, "numa:1");
    }
    assert_string_equal(layout_of(open_machine(" Package:2\tCore:2 PU:2\r\n", nullptr)),
                        "8 = 1x2x2x2");
}

static void each_way_to_give_indexes(void **state)
{
    static const char *const ways[] = {"0,4,1,5,2,6,3,7", "2*4:1*2", "2*4", "core:pack"};
    for (size_t i = 0; i < countof(ways); i++) {
        topoidx_t *t = open_machine(text("pack:2 core:2 pu:2(indexes=%s)", ways[i]), nullptr);
        assert_string_equal(translated(t, L | TOPOIDX_CORE, "1", P, 0), "1,5");
    }
    if (HWLOC_API_VERSION >= 0x20000) {
        topoidx_t *t = open_machine("pack:2 [numa(indexes=7,5)] pu:2", nullptr);
        assert_int_equal(topoidx_translate(t, P, 3, P | TOPOIDX_NUMA), 5);
        assert_fails(topoidx_open_synthetic(&t, "pack:2 [numa(indexes=7)] pu:2", nullptr),
                     TOPOIDX_EFORMAT, "their 2 objects");
    }
}

static void a_level_too_wide_for_hwloc(void **state)
{
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open_synthetic(&t, "pu:16384", nullptr), TOPOIDX_ELIMIT, "limit of 256");
    assert_fails(topoidx_open_synthetic(&t, "pack:2 core:2048 pu:2", nullptr), TOPOIDX_ELIMIT,
                 "a level of 2048 is past the limit of 1024");
    assert_int_equal(topoidx_count(open_machine("core:1024 pu:1", nullptr), L), 1024);
}

RUN_TESTS(TEST(a_level_too_wide_for_hwloc), TEST(bad_descriptions), TEST(each_way_to_give_indexes))
