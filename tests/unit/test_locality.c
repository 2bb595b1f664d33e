#include "support.h"

#define MACHINE "pack:2 numa:4 l3:4 l2:4 l1:1 core:1 pu:2(indexes=2*128:1*2)"

static void unbound_shares_only_the_node(void **state)
{
    topoidx_t *t = open_machine("pack:1 core:2 pu:2", nullptr);
    assert_int_equal(topoidx_locality(t, nullptr, set_of("0")), TOPOIDX_ON_NODE);
    assert_int_equal(topoidx_locality(t, set_of("0"), set_of("")), TOPOIDX_ON_NODE);
    assert_true(topoidx_shares(topoidx_locality(t, set_of("0-3"), set_of("0")), TOPOIDX_PU));
    assert_false(topoidx_is_bound(t, set_of("0-3")) || topoidx_is_bound(t, set_of("0-9")));
    assert_false(topoidx_is_bound(t, nullptr) || topoidx_is_bound(t, set_of("")));
    assert_true(topoidx_is_bound(t, set_of("0-2")));
}

static void a_pu_that_does_not_exist_is_an_error(void **state)
{
    topoidx_t *t = open_machine("odd-cpus-offline.xml", nullptr);
    const topoidx_set_t *sets[] = {set_of("0"), set_of("3")};
    uint16_t cells[4] = {7};
    int colors[2] = {7};
    assert_fails(topoidx_locality(t, nullptr, sets[1]), TOPOIDX_ENOTFOUND, "P#3");
    assert_fails(topoidx_locality(t, set_of("0,9000"), sets[0]), TOPOIDX_ENOTFOUND, "P#9000");
    assert_fails(topoidx_locality_string(t, sets[1], nullptr, 0), TOPOIDX_ENOTFOUND, "P#3");
    assert_fails(topoidx_locality_matrix(t, sets, 2, cells), TOPOIDX_ENOTFOUND,
                 "sets[1]: PU P#3 is missing");
    assert_fails(topoidx_split(t, TOPOIDX_CORE, sets, 2, colors), TOPOIDX_ENOTFOUND,
                 "sets[1]: PU P#3 is missing");
    assert_fails(topoidx_translate(t, P, 3, L), TOPOIDX_ENOTFOUND, "P#3 is missing: it is offline");
    assert_fails(topoidx_translate(t, P, 9, L), TOPOIDX_ENOTFOUND, "no PU P#9: this machine has");
    assert_fails(topoidx_split(t, L | TOPOIDX_CORE, sets, 1, colors), TOPOIDX_EINVAL,
                 "not a level");
    assert_true(cells[0] == 7 && colors[0] == 7);
    assert_false(topoidx_shares(TOPOIDX_ENOTFOUND, TOPOIDX_SOCKET));
}

static void each_level_is_judged_on_its_own(void **state)
{
    topoidx_t *t = open_machine("uneven.xml", nullptr);
    int above = TOPOIDX_ON_NODE | TOPOIDX_ON_BOARD | TOPOIDX_ON_NUMA | TOPOIDX_ON_HOME_NUMA |
                TOPOIDX_ON_SOCKET | TOPOIDX_ON_DIE;
    assert_int_equal(topoidx_locality(t, set_of("4"), set_of("4")),
                     above | TOPOIDX_ON_CORE | TOPOIDX_ON_PU);
    assert_int_equal(topoidx_locality(t, set_of("0,4"), set_of("2,4")),
                     above | TOPOIDX_ON_L3 | TOPOIDX_ON_CORE | TOPOIDX_ON_PU);
}

static void flags_of_the_runtimes(void **state)
{
    topoidx_t *t = open_machine(MACHINE, nullptr);
    int siblings = topoidx_locality(t, set_of("0"), set_of("128")),
        one_socket = topoidx_locality(t, set_of("0"), set_of("63"));
    assert_int_equal(topoidx_locality_to_pmix(siblings), 0x407e);
    assert_int_equal(topoidx_locality_to_ompi(siblings), 0x3ff);
    assert_int_equal(topoidx_locality_to_pmix(one_socket), 0x4020);
    assert_int_equal(topoidx_locality_to_ompi(one_socket), 0x2f);
    assert_int_equal(topoidx_locality_to_ompi(TOPOIDX_ENOTFOUND), TOPOIDX_ENOTFOUND);
}

static void writing_strings(void **state)
{
    topoidx_t *t = open_machine(MACHINE, nullptr);
    char string[38] = "keep";
    assert_fails(topoidx_locality_string(t, set_of("70,198"), string, 37), TOPOIDX_ENOSPACE,
                 "38 bytes");
    assert_string_equal(string, "keep");
    assert_int_equal(topoidx_locality_string(t, set_of("70,198"), string, sizeof string), 37);
    assert_string_equal(string, "SK1:L317:L270:L170:CR70:HT140-141:NM4");
    assert_int_equal(topoidx_locality_string(t, nullptr, string, sizeof string), 0);
    assert_string_equal(string, "");
    assert_ok(topoidx_locality_string(open_machine("hbm.xml", nullptr), set_of("1-2"), string,
                                      sizeof string));
    assert_string_equal(string, "SK0-1:CR1-2:HT1-2:NM0-3");

    /* Node 2 is the socket's own, above nodes 0 and 1. */
    t = open_machine("nested-nodes.xml", nullptr);
    assert_ok(topoidx_locality_string(t, set_of("0-1"), string, sizeof string));
    assert_string_equal(string, "SK0:CR0-1:HT0-1:NM0,2");
    assert_ok(topoidx_locality_string(t, set_of("1-2"), string, sizeof string));
    assert_string_equal(string, "SK0:CR1-2:HT1-2:NM0-2");
}

static void reading_strings(void **state)
{
    const char *plain = "SK1:L317:L270:L170:CR70:HT140-141:NM4";
    assert_int_equal(topoidx_compare_strings(plain, "hwloc:NM4:HT9,141:L317\n"),
                     TOPOIDX_ON_NODE | TOPOIDX_ON_NUMA | TOPOIDX_ON_L3 | TOPOIDX_ON_PU);
    assert_int_equal(topoidx_compare_strings(plain, "CR71,69:L40:DIE2-3:CRG7:L1I0::SK0-1:"),
                     TOPOIDX_ON_NODE | TOPOIDX_ON_SOCKET);
    assert_int_equal(topoidx_compare_strings(nullptr, plain), TOPOIDX_ON_NODE);
    assert_int_equal(topoidx_compare_strings(plain, ""), TOPOIDX_ON_NODE);
    assert_int_equal(topoidx_compare_strings(plain, "hwloc:"), TOPOIDX_ON_NODE);
    static const char *const malformed[] = {
        "SK",  "S",   "SK1x",    "SK3-1",   "SK1,",    "SK1-",         "SK70000",
        "0-3", "sk1", "GARBAGE", "SK1 CR2", "SK1:SK2", "SK1:hwloc:CR1"};
    for (size_t i = 0; i < countof(malformed); i++) {
        assert_fails(topoidx_compare_strings(plain, malformed[i]), TOPOIDX_EFORMAT, "at position");
        assert_fails(topoidx_compare_strings(malformed[i], nullptr), TOPOIDX_EFORMAT,
                     "locality string");
    }
}

RUN_TESTS(TEST(unbound_shares_only_the_node), TEST(a_pu_that_does_not_exist_is_an_error),
          TEST(each_level_is_judged_on_its_own), TEST(flags_of_the_runtimes), TEST(writing_strings),
          TEST(reading_strings))
