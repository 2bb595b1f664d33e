/* Prints the table of docs/placement.md: our shares beside hwloc_distrib's, at every rank count. */
#include <limits.h>
#include <topoidx/hwloc.h>

#include "placement.h"

struct quality {
    int smallest, spanning;
    bool overlaps;
};

/* `cases` are pairs of a machine and a rank count, and the other figures are sums over them. */
struct tally {
    long cases, ranks, smallest[2], spanning[2], ahead[2], overlaps[2];
};

static struct tally fewer_ranks, more_ranks;
static topoidx_set_t *sets[MOST_CORES];

static struct quality judge(const topoidx_t *t, int n, topoidx_set_t *work)
{
    struct quality quality = {.smallest = INT_MAX};
    int pus = 0;
    topoidx_set_clear(work);
    for (int rank = 0; rank < n; rank++) {
        pus += topoidx_set_count(sets[rank]);
        topoidx_set_union(work, sets[rank]);
    }
    quality.overlaps = pus > topoidx_set_count(work);
    for (int rank = 0; rank < n; rank++) {
        assert_ok(topoidx_translate_set(t, P, sets[rank], L | TOPOIDX_CORE, work, TOPOIDX_WHOLE));
        if (topoidx_set_count(work) < quality.smallest)
            quality.smallest = topoidx_set_count(work);
        assert_ok(topoidx_translate_set(t, P, sets[rank], L | TOPOIDX_HOME_NUMA, work,
                                        TOPOIDX_SKIP_MISSING));
        quality.spanning += topoidx_set_count(work) > 1;
    }
    return quality;
}

static void ask_hwloc(hwloc_topology_t topology, int n, const topoidx_set_t *online)
{
    hwloc_obj_t root = hwloc_get_root_obj(topology);
    hwloc_bitmap_t bitmaps[MOST_CORES];
    assert_int_equal(hwloc_distrib(topology, &root, 1, bitmaps, (unsigned)n, INT_MAX, 0), 0);
    for (int rank = 0; rank < n; rank++) {
        assert_ok(topoidx_set_from_hwloc(sets[rank], bitmaps[rank]));
        topoidx_set_intersect(sets[rank], online); /* hwloc 1 hands out offline CPUs too */
        hwloc_bitmap_free(bitmaps[rank]);
    }
}

static int count_domains(const topoidx_t *t, const topoidx_set_t *cpus)
{
    static struct core_list cores;
    list_cores(t, cpus, &cores);
    int count = 0;
    for (int i = 0; i < cores.count; i++) {
        int same = 0;
        while (cores.at[same].socket != cores.at[i].socket ||
               cores.at[same].node != cores.at[i].node)
            same++;
        count += same == i;
    }
    return count;
}

static void compare(const topoidx_t *t, const char *path)
{
    hwloc_topology_t topology;
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(hwloc_topology_set_xml(topology, path), 0);
    assert_int_equal(hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM), 0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    topoidx_set_t *online = set_of(""), *work = set_of("");
    assert_ok(topoidx_get_online(t, online));
    int cores = topoidx_count(t, L | TOPOIDX_CORE), domains = count_domains(t, online);
    for (int n = 1; n <= cores; n++) {
        sets[n - 1] = set_of("");
        assert_ok(topoidx_distribute(t, online, sets, (size_t)n, 0));
        struct quality sides[2] = {judge(t, n, work)};
        ask_hwloc(topology, n, online);
        sides[1] = judge(t, n, work);

        assert_false(sides[0].overlaps);
        if (n >= domains)
            assert_int_equal(sides[0].spanning, 0);
        struct tally *tally = n < domains ? &fewer_ranks : &more_ranks;
        tally->cases++;
        tally->ranks += n;
        for (int side = 0; side < 2; side++) {
            tally->smallest[side] += 10000L * sides[side].smallest / (cores / n);
            tally->spanning[side] += sides[side].spanning;
            tally->ahead[side] += sides[side].smallest > sides[!side].smallest;
            tally->overlaps[side] += sides[side].overlaps;
        }
    }
    hwloc_topology_destroy(topology);
}

static void print_tally(const char *title, const struct tally *tally)
{
    static const char *const names[] = {"`topoidx_distribute`", "`hwloc_distrib`"};
    for (int side = 0; side < 2; side++)
        printf("| %s | %s | %.1f%% | %ld | %ld | %ld |\n",
               side ? "" : text("%s: %ld cases, %ld ranks", title, tally->cases, tally->ranks),
               names[side], (double)tally->smallest[side] / (double)tally->cases / 100,
               tally->ahead[side], tally->spanning[side], tally->overlaps[side]);
}

static void gives_the_smallest_rank_more_than_hwloc(void **state)
{
    for_each_recorded_machine(compare);
    puts("| Ranks | Call | Smallest rank's cores | Cases ahead | Ranks that span nodes | "
         "Cases with overlap |\n|---|---|--:|--:|--:|--:|");
    print_tally("fewer than domains", &fewer_ranks);
    print_tally("as many or more", &more_ranks);
    assert_true(fewer_ranks.smallest[0] > fewer_ranks.smallest[1]);
    assert_true(more_ranks.smallest[0] > more_ranks.smallest[1]);
}

RUN_TESTS(TEST(gives_the_smallest_rank_more_than_hwloc))
