/* Each rule of topoidx_distribute, on random sets, and against a search of every division. */
#include "placement.h"

static topoidx_set_t *sets[MOST_CORES];

/* The cores that a rank may not leave: a domain, a socket, the machine, or one core. */
struct unit {
    int socket, node, cores, most_ranks, ranks;
};

static struct trial {
    const char *name;
    const topoidx_set_t *cpus;
    int n, unit_count, socket_count;
    struct core_list cores;
    struct unit units[MOST_CORES];
    int unit_of_core[MOST_CORES];
} trial;

#define REQUIRE(rule)                                                                              \
    do {                                                                                           \
        if (!(rule))                                                                               \
            fail_msg("%s: %d ranks on %s: %s", trial.name, trial.n, list_of(trial.cpus), #rule);   \
    } while (0)

static bool splits_cores(void)
{
    return trial.n > trial.cores.count;
}

static bool make_units(bool by_socket, bool by_node)
{
    trial.unit_count = 0;
    for (int i = 0; i < trial.cores.count; i++) {
        const struct core *core = &trial.cores.at[i];
        struct unit unit = {.socket = by_socket * core->socket, .node = by_node * core->node};
        int at = splits_cores() ? i : 0;
        while (at < trial.unit_count &&
               (trial.units[at].socket != unit.socket || trial.units[at].node != unit.node))
            at++;
        if (at == trial.unit_count)
            trial.units[trial.unit_count++] = unit;
        trial.units[at].cores++;
        trial.units[at].most_ranks += splits_cores() ? core->pu_count : 1;
        trial.unit_of_core[i] = at;
    }
    return trial.unit_count <= trial.n;
}

/* Counts each unit's ranks, and checks that they have runs of it in order, which use it up. */
static void read_division(void)
{
    int next_rank = 0, sizes[MOST_CORES] = {}, unit_of_rank[MOST_CORES], pus = 0;
    int last_rank[MOST_CORES], used[MOST_CORES] = {};
    for (int i = 0; i < trial.cores.count; i++) {
        const struct core *core = &trial.cores.at[i];
        int unit = trial.unit_of_core[i], owned = 0;
        for (int thread = 0; thread < core->pu_count; thread++) {
            int pu = core->pus[thread];
            bool goes_on =
                trial.units[unit].ranks && topoidx_set_contains(sets[last_rank[unit]], pu);
            if (!goes_on && next_rank < trial.n && topoidx_set_contains(sets[next_rank], pu)) {
                REQUIRE(!thread || splits_cores());
                trial.units[unit_of_rank[next_rank] = unit].ranks++;
                last_rank[unit] = next_rank++;
            } else if (!goes_on) {
                continue;
            }
            sizes[last_rank[unit]] += splits_cores() || !thread;
            owned++;
        }
        REQUIRE(!owned || owned == core->pu_count);
        used[unit] += owned > 0;
        pus += owned;
    }
    REQUIRE(next_rank == trial.n);
    for (int rank = 0; rank < trial.n; rank++) {
        const struct unit *unit = &trial.units[unit_of_rank[rank]];
        REQUIRE(used[unit_of_rank[rank]] == unit->cores);
        REQUIRE(sizes[rank] >= unit->most_ranks / unit->ranks);
        REQUIRE(sizes[rank] <= (unit->most_ranks + unit->ranks - 1) / unit->ranks);
        pus -= topoidx_set_count(sets[rank]);
    }
    REQUIRE(pus == 0); /* so no set has a PU that was another's, or not offered */
}

/* The rules in their order, as one number that is greater for a better division. */
static int64_t merit(void)
{
    int64_t smallest = MOST_CORES, fullest = 0, used = 0, unevenness = 0;
    int of_socket[MOST_CORES];
    memset(of_socket, 0, (size_t)trial.socket_count * sizeof *of_socket);
    for (const struct unit *unit = trial.units; unit < trial.units + trial.unit_count; unit++) {
        if (!unit->ranks)
            continue;
        smallest = unit->cores / unit->ranks < smallest ? unit->cores / unit->ranks : smallest;
        fullest = unit->ranks > fullest ? unit->ranks : fullest;
        used += unit->cores;
        unevenness += unit->ranks * (2 * of_socket[unit->socket] + unit->ranks);
        of_socket[unit->socket] += unit->ranks;
    }
    return (splits_cores() ? (used << 40) - (fullest << 20) : smallest << 40 | used << 20) -
           unevenness;
}

static int64_t best_merit(int first, int ranks) // NOLINT(misc-no-recursion)
{
    if (first == trial.unit_count)
        return ranks ? INT64_MIN : merit();
    struct unit *unit = &trial.units[first];
    int64_t best = INT64_MIN;
    for (unit->ranks = 0; unit->ranks <= ranks && unit->ranks <= unit->most_ranks; unit->ranks++) {
        int64_t found = best_merit(first + 1, ranks - unit->ranks);
        best = found > best ? found : best;
    }
    return best;
}

/* Where the search would take too long: no move of one rank helps, and the first rule is tight. */
static void check_nearby_divisions(uint64_t *seed)
{
    int64_t ours = merit();
    for (int tries = 0; tries < 64; tries++) {
        struct unit *from = &trial.units[random_below(seed, trial.unit_count)],
                    *to = &trial.units[random_below(seed, trial.unit_count)];
        if (!from->ranks || to->ranks == to->most_ranks)
            continue;
        from->ranks--, to->ranks++;
        REQUIRE(merit() <= ours);
        from->ranks++, to->ranks--;
    }
    int smallest = MOST_CORES, fullest = 0, room_if_better = 0;
    for (const struct unit *unit = trial.units; unit < trial.units + trial.unit_count; unit++) {
        if (unit->ranks && unit->cores / unit->ranks < smallest)
            smallest = unit->cores / unit->ranks;
        fullest = unit->ranks > fullest ? unit->ranks : fullest;
    }
    for (const struct unit *unit = trial.units; unit < trial.units + trial.unit_count; unit++) {
        REQUIRE(unit->ranks || unit->cores < smallest);
        room_if_better += !splits_cores()              ? unit->cores / (smallest + 1)
                          : unit->most_ranks < fullest ? unit->most_ranks
                                                       : fullest - 1;
    }
    REQUIRE(room_if_better < trial.n);
}

static int searches;

static void check_machine(const topoidx_t *t, const char *name, int rounds)
{
    uint64_t seed = 12;
    topoidx_set_t *cpus = set_of("");
    for (int rank = 0; rank < topoidx_count(t, L); rank++)
        sets[rank] = set_of("7,9000");
    for (int round = 0; round < rounds; round++) {
        draw_cpus(t, round % 2 ? 16 : 2 * topoidx_count(t, L), &seed, cpus);
        if (round % 5 == 0)
            topoidx_get_online(t, cpus);
        list_cores(t, cpus, &trial.cores);
        int most = round % 3 == 0   ? topoidx_set_count(cpus)
                   : round % 3 == 1 ? trial.cores.count
                                    : (trial.cores.count + 3) / 4;
        trial.name = name;
        trial.cpus = cpus;
        trial.n = 1 + random_below(&seed, most);
        trial.socket_count = topoidx_count(t, L | TOPOIDX_SOCKET);
        assert_ok(topoidx_distribute(t, cpus, sets, (size_t)trial.n, 0));
        REQUIRE(make_units(true, true) || make_units(true, false) || make_units(false, false));
        read_division();
        check_nearby_divisions(&seed);
        double divisions = 1;
        for (int unit = 0; unit < trial.unit_count; unit++)
            divisions *= trial.units[unit].most_ranks + 1;
        if (divisions < 20000) {
            int64_t ours = merit();
            REQUIRE(ours == best_merit(0, trial.n));
            searches++;
        }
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

static void keeps_the_rules_on_invented_machines(void **state)
{
    for_each_invented_machine(check_invented);
    assert_true(searches > 10000);
}

static void keeps_the_rules_on_recorded_machines(void **state)
{
    for_each_recorded_machine(check_recorded);
}

static const char *divided(const char *machine, const char *cpus, size_t n)
{
    const char *all = "";
    for (size_t rank = 0; rank < n; rank++)
        sets[rank] = set_of("");
    assert_ok(topoidx_distribute(open_machine(machine, nullptr), cpus ? set_of(cpus) : nullptr,
                                 sets, n, 0));
    for (size_t rank = 0; rank < n; rank++)
        all = text("%s%s%s", all, rank ? " " : "", list_of(sets[rank]));
    return all;
}

static void divides_as_worked_out_by_hand(void **state)
{
    assert_string_equal(divided("l3:3 core:8 pu:1", nullptr, 4), "0-5 6-11 12-17 18-23");
    assert_string_equal(divided("upper-half-allowed.xml", nullptr, 2), "4-5 6-7");
    assert_string_equal(divided("pack:2 core:8 pu:1", "0-8", 2), "0-3 4-7");
    assert_string_equal(divided("pack:2 core:2 pu:2", nullptr, 6), "0 1 2-3 4 5 6-7");
    assert_string_equal(divided("pack:2 numa:2 core:2 pu:1", nullptr, 6), "0 1 2-3 4 5 6-7");
    assert_string_equal(divided("node-in-the-middle.xml", nullptr, 3), "0-1 2-3 4-5");
    assert_string_equal(divided("node-in-the-middle.xml", "0,2-4", 2), "0,4 2-3");
    assert_string_equal(divided("numa:2 pack:2 core:3 pu:1", "2-10", 2), "2-5 6-10");
}

static void takes_its_input_as_an_output(void **state)
{
    topoidx_set_t *both[] = {set_of("0-3"), set_of("")};
    assert_ok(topoidx_distribute(open_machine("core:8 pu:1", nullptr), both[0], both, 2, 0));
    assert_set(both[0], "0-1");
    assert_set(both[1], "2-3");
}

static void refuses_and_leaves_the_sets(void **state)
{
    const topoidx_t *t = open_machine("core:2 pu:2", nullptr);
    topoidx_set_t *out[] = {set_of("7"), set_of("8"), nullptr};
    assert_fails(topoidx_distribute(t, set_of("1"), out, 2, 0), TOPOIDX_ENOSPACE, "2 for 1 PU");
    assert_fails(topoidx_distribute(t, nullptr, out, SIZE_MAX, 0), TOPOIDX_ENOSPACE, "for 4 PUs");
    assert_fails(topoidx_distribute(t, set_of(""), out, 1, 0), TOPOIDX_ENOSPACE, "empty");
    assert_fails(topoidx_distribute(t, set_of("0-4"), out, 2, 0), TOPOIDX_ENOTFOUND, "P#4");
    assert_fails(topoidx_distribute(t, nullptr, out, 0, 0), TOPOIDX_EINVAL, "a rank or more");
    assert_fails(topoidx_distribute(t, nullptr, out, 3, 0), TOPOIDX_EINVAL, "out[2]");
    assert_fails(topoidx_distribute(t, nullptr, out, 2, TOPOIDX_WHOLE), TOPOIDX_EINVAL, "flags");
    assert_fails(topoidx_distribute(t, nullptr, nullptr, 2, 0), TOPOIDX_EINVAL, "NULL");
    assert_fails(topoidx_distribute(nullptr, nullptr, out, 2, 0), TOPOIDX_EINVAL, "NULL");
    assert_set(out[0], "7");
    assert_set(out[1], "8");
}

RUN_TESTS(TEST(keeps_the_rules_on_invented_machines), TEST(keeps_the_rules_on_recorded_machines),
          TEST(divides_as_worked_out_by_hand), TEST(takes_its_input_as_an_output),
          TEST(refuses_and_leaves_the_sets))
