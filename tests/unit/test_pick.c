/* topoidx_pick against a search of every choice of cores. */
#include <limits.h>

#include "placement.h"

static constexpr int SEARCHED_CORES = 13;

static struct core_list cores;
static int remoteness[MOST_CORES];

static int distance_between(const topoidx_t *t, int from, int to)
{
    if (from < 0 || to < 0)
        return from < 0 && to < 0 ? 10 : 20;
    return assert_ok(
        topoidx_numa_distance(t, topoidx_translate(t, L | TOPOIDX_NUMA, from, P | TOPOIDX_NUMA),
                              topoidx_translate(t, L | TOPOIDX_NUMA, to, P | TOPOIDX_NUMA)));
}

static void list_candidates(const topoidx_t *t, const topoidx_set_t *cpus,
                            const topoidx_set_t *near, bool whole)
{
    static struct core_list offered, near_cores;
    list_cores(t, cpus, &offered);
    list_cores(t, near, &near_cores);
    cores.count = 0;
    for (const struct core *core = offered.at; core < offered.at + offered.count; core++) {
        if (whole && !core->is_whole)
            continue;
        int least = near_cores.count ? INT_MAX : 0;
        for (int i = 0; i < near_cores.count; i++) {
            int distance = distance_between(t, near_cores.at[i].node, core->node);
            least = distance < least ? distance : least;
        }
        for (int i = 0; i < core->pu_count; i++)
            least = topoidx_set_contains(near, core->pus[i]) ? 0 : least;
        remoteness[cores.count] = least;
        cores.at[cores.count++] = *core;
    }
}

/* The rules in their order: the less, the better. */
struct cost {
    int remoteness, domains, l3s, left_in_domains, left_in_l3s;
};

static struct cost cost_of(const bool *is_chosen)
{
    struct cost cost = {};
    int reach = 0;
    for (int i = 0; i < cores.count; i++)
        reach = is_chosen[i] && remoteness[i] > reach ? remoteness[i] : reach;
    for (int i = 0; i < cores.count; i++) {
        const struct core *core = &cores.at[i];
        bool in_domain = false, in_l3 = false;
        for (int j = 0; j < (is_chosen[i] ? i : cores.count); j++) {
            in_domain |= is_chosen[j] && cores.at[j].socket == core->socket &&
                         cores.at[j].node == core->node;
            in_l3 |= is_chosen[j] && cores.at[j].l3 == core->l3;
        }
        in_l3 |= core->l3 < 0;
        if (is_chosen[i]) {
            cost.remoteness += remoteness[i];
            cost.domains += !in_domain;
            cost.l3s += !in_l3;
        } else if (remoteness[i] == reach) {
            cost.left_in_domains += in_domain;
            cost.left_in_l3s += in_domain && in_l3;
        }
    }
    return cost;
}

static int64_t weigh(struct cost cost)
{
    return (int64_t)cost.remoteness << 40 | (int64_t)cost.domains << 30 | cost.l3s << 20 |
           cost.left_in_domains << 10 | cost.left_in_l3s;
}

static int64_t least_weight(int wanted)
{
    int64_t least = INT64_MAX;
    for (unsigned choice = 0; choice < 1U << cores.count; choice++) {
        if (__builtin_popcount(choice) != wanted)
            continue;
        bool is_chosen[SEARCHED_CORES];
        for (int i = 0; i < cores.count; i++)
            is_chosen[i] = choice >> i & 1;
        int64_t weight = weigh(cost_of(is_chosen));
        least = weight < least ? weight : least;
    }
    return least;
}

/* Too many cores to search: no exchange of one for another is better. */
static int64_t least_weight_nearby(bool *is_chosen, uint64_t *seed)
{
    int64_t least = weigh(cost_of(is_chosen));
    for (int tries = 0; tries < 24; tries++) {
        int out = random_below(seed, cores.count), in = random_below(seed, cores.count);
        if (!is_chosen[out] || is_chosen[in])
            continue;
        is_chosen[out] = false, is_chosen[in] = true;
        int64_t weight = weigh(cost_of(is_chosen));
        least = weight < least ? weight : least;
        is_chosen[out] = true, is_chosen[in] = false;
    }
    return least;
}

static void check_machine(const topoidx_t *t, const char *name, int rounds)
{
    uint64_t seed = 12;
    topoidx_set_t *cpus = set_of(""), *near = set_of(""), *out = set_of("7,9000");
    for (int round = 0; round < rounds; round++) {
        bool whole = random_below(&seed, 3) == 0;
        draw_cpus(t, round % 8 ? 18 : topoidx_count(t, L), &seed, cpus);
        draw_cpus(t, round % 2 ? 2 : 12, &seed, near);
        if (round % 3 == 0)
            topoidx_set_clear(near);
        list_candidates(t, cpus, near, whole);
        unsigned flags = whole ? TOPOIDX_WHOLE : 0;
        assert_fails(topoidx_pick(t, cpus, cores.count + 1, near, out, flags), TOPOIDX_ENOSPACE,
                     "too few");
        if (!cores.count)
            continue;
        int wanted = 1 + random_below(&seed, cores.count), picked = 0, pus = 0;
        assert_ok(topoidx_pick(t, cpus, wanted, near, out, flags));
        bool is_chosen[MOST_CORES];
        for (int i = 0; i < cores.count; i++) {
            picked += is_chosen[i] = topoidx_set_contains(out, cores.at[i].pus[0]);
            for (int thread = 0; thread < cores.at[i].pu_count; thread++, pus += is_chosen[i])
                assert_true(is_chosen[i] == topoidx_set_contains(out, cores.at[i].pus[thread]));
        }
        assert_int_equal(picked, wanted);
        assert_int_equal(pus, topoidx_set_count(out));
        int64_t ours = weigh(cost_of(is_chosen)),
                best = cores.count <= SEARCHED_CORES ? least_weight(wanted)
                                                     : least_weight_nearby(is_chosen, &seed);
        if (ours != best)
            fail_msg("%s: %d cores of %s near %s, flags %u: %s weighs %llx, and the best %llx",
                     name, wanted, list_of(cpus), list_of(near), flags, list_of(out),
                     (long long)ours, (long long)best);
    }
}

static void check_invented(const topoidx_t *t, const char *name)
{
    check_machine(t, name, 1500);
}

static void check_recorded(const topoidx_t *t, const char *name)
{
    check_machine(t, name, 120);
}

static void picks_the_best_on_invented_machines(void **state)
{
    for_each_invented_machine(check_invented);
}

static void picks_the_best_on_recorded_machines(void **state)
{
    for_each_recorded_machine(check_recorded);
}

static const char *picked(const topoidx_t *t, const char *cpus, int count, const char *near)
{
    topoidx_set_t *set = set_of(cpus);
    assert_ok(topoidx_pick(t, set, count, near ? set_of(near) : nullptr, set, 0));
    return list_of(set);
}

static void picks_as_worked_out_by_hand(void **state)
{
    const topoidx_t *t = open_machine("pack:2 numa:2 l3:2 core:4 pu:1", nullptr);
    assert_string_equal(picked(t, "0-31", 4, nullptr), "0-3");
    assert_string_equal(picked(t, "0-7,14-15", 2, nullptr), "14-15");
    assert_string_equal(picked(t, "0-1,4-5,8-15", 4, nullptr), "8-11");
    assert_string_equal(picked(t, "0-31", 3, "21"), "20-22");
    assert_string_equal(picked(t, "0-18", 5, "16-23"), "0-1,16-18");
}

/* 4096 domains of one to four free cores: far more choices than the search may try. */
static void takes_the_fewest_domains_on_the_largest_machine(void **state)
{
    const topoidx_t *t = open_machine("group:64 pack:64 l3:2 core:2 pu:1", nullptr);
    topoidx_set_t *cpus = set_of("");
    for (int domain = 0; domain < 4096; domain++)
        topoidx_set_add_range(cpus, 4 * domain, 4 * domain + domain % 4);
    assert_ok(topoidx_pick(t, cpus, 4 * 1024 + 3 * 100 + 1, nullptr, cpus, 0));
    assert_int_equal(topoidx_set_count(cpus), 4 * 1024 + 3 * 100 + 1);
    assert_ok(topoidx_translate_set(t, P, cpus, L | TOPOIDX_SOCKET, cpus, 0));
    assert_int_equal(topoidx_set_count(cpus), 1024 + 100 + 1);
}

static void never_guesses_a_distance(void **state)
{
    static const char table[] = "# CPU,Core,Socket,Node\n0,0,0,0\n1,1,0,0\n2,2,0,1\n3,3,0,2\n";
    topoidx_t *t = nullptr;
    assert_ok(topoidx_open_buffer(&t, table, strlen(table), nullptr));
    keep(t);
    assert_string_equal(picked(t, "0-3", 2, "0"), "0-1");
    assert_string_equal(picked(t, "0-3", 4, "0"), "0-3");
    assert_fails(topoidx_pick(t, nullptr, 3, set_of("0"), set_of(""), 0), TOPOIDX_ENOTFOUND,
                 "nearest");
}

static void refuses_and_leaves_the_set(void **state)
{
    const topoidx_t *t = open_machine("core:2 pu:2", nullptr);
    topoidx_set_t *out = set_of("7");
    assert_fails(topoidx_pick(t, nullptr, 3, nullptr, out, 0), TOPOIDX_ENOSPACE, "3 wanted");
    assert_fails(topoidx_pick(t, set_of("1-2"), 1, nullptr, out, TOPOIDX_WHOLE), TOPOIDX_ENOSPACE,
                 "whole cores");
    assert_fails(topoidx_pick(t, set_of(""), 1, nullptr, out, 0), TOPOIDX_ENOSPACE, "hold 0");
    assert_fails(topoidx_pick(t, set_of("4"), 1, nullptr, out, 0), TOPOIDX_ENOTFOUND, "P#4");
    assert_fails(topoidx_pick(t, nullptr, 1, set_of("5"), out, 0), TOPOIDX_ENOTFOUND, "P#5");
    assert_fails(topoidx_pick(t, nullptr, 0, nullptr, out, 0), TOPOIDX_EINVAL, "one or more");
    assert_fails(topoidx_pick(t, nullptr, 1, nullptr, out, 2), TOPOIDX_EINVAL, "flags");
    assert_fails(topoidx_pick(t, nullptr, 1, nullptr, nullptr, 0), TOPOIDX_EINVAL, "NULL");
    assert_fails(topoidx_pick(nullptr, nullptr, 1, nullptr, out, 0), TOPOIDX_EINVAL, "NULL");
    assert_set(out, "7");
}

RUN_TESTS(TEST(picks_the_best_on_invented_machines), TEST(picks_the_best_on_recorded_machines),
          TEST(picks_as_worked_out_by_hand), TEST(takes_the_fewest_domains_on_the_largest_machine),
          TEST(never_guesses_a_distance), TEST(refuses_and_leaves_the_set))
