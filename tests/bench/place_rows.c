/* Placement: against hwloc_distrib, and as the machine grows. */
#include <limits.h>

#include "bench.h"
#include "random.h"

static constexpr int FREE_SETS = 16;

static topoidx_set_t *shares[TOPOIDX_MAX_PUS];
static hwloc_bitmap_t peer_shares[TOPOIDX_MAX_PUS];
static topoidx_set_t *few_free[FREE_SETS], *many_free[FREE_SETS];

/* Each core is free with a chance of so many in eight. */
static topoidx_set_t *free_cores(const struct machine *m, int eighths, uint64_t *seed)
{
    topoidx_set_t *set = topoidx_set_new();
    topoidx_set_add(set, random_below(seed, m->core_count));
    for (int core = 0; core < m->core_count; core++)
        if (random_below(seed, 8) < eighths)
            topoidx_set_add(set, core);
    topoidx_translate_set(m->t, L | TOPOIDX_CORE, set, P, set, 0);
    return set;
}

static int few_counts[FREE_SETS], many_counts[FREE_SETS];

static int cores_of(const struct machine *m, const topoidx_set_t *pus)
{
    topoidx_translate_set(m->t, P, pus, L | TOPOIDX_CORE, shares[0], 0);
    return topoidx_set_count(shares[0]);
}

static void make_sets(const struct machine *m)
{
    uint64_t seed = 1;
    for (int i = 0; i < m->pu_count; i++)
        shares[i] = topoidx_set_new();
    for (int i = 0; i < FREE_SETS; i++) {
        few_counts[i] = cores_of(m, few_free[i] = free_cores(m, 1, &seed));
        many_counts[i] = cores_of(m, many_free[i] = free_cores(m, 7, &seed));
    }
}

static void free_sets(const struct machine *m)
{
    for (int i = 0; i < m->pu_count; i++)
        topoidx_set_free(shares[i]);
    for (int i = 0; i < FREE_SETS; i++) {
        topoidx_set_free(few_free[i]);
        topoidx_set_free(many_free[i]);
    }
}

static unsigned quarter(const struct machine *m)
{
    return (unsigned)(m->core_count + 3) / 4;
}

/* The two divide differently, so only their success is compared. */
static int hwloc_shares(const struct machine *m)
{
    hwloc_obj_t root = hwloc_get_root_obj(m->topology);
    int result = hwloc_distrib(m->topology, &root, 1, peer_shares, quarter(m), INT_MAX, 0);
    for (unsigned i = 0; i < quarter(m); i++)
        hwloc_bitmap_free(peer_shares[i]);
    return result;
}

WORK(our_distribute, topoidx_distribute(m->t, nullptr, shares, quarter(m), 0))
WORK(peer_distribute, hwloc_shares(m))
WORK(our_each_pu, topoidx_distribute(m->t, nullptr, shares, (size_t)m->pu_count, 0))

#define PICK(name, kind, cores)                                                                    \
    WORK(name, topoidx_pick(m->t, kind##_free[i % FREE_SETS], cores, m->a[BLOCK][i].set, out->set, \
                            TOPOIDX_WHOLE))

PICK(our_one_of_few, few, 1)
PICK(our_half_of_few, few, (few_counts[i % FREE_SETS] + 1) / 2)
PICK(our_one_of_many, many, 1)
PICK(our_half_of_many, many, (many_counts[i % FREE_SETS] + 1) / 2)

#define WITH_SETS .prepare = make_sets, .finish = free_sets

ROWS(FLOORS, {"distribute", our_distribute, peer_distribute, {2, 2, 10}, WITH_SETS})
ROWS(CALLS, {.name = "distribute-each-pu", .ours = our_each_pu, WITH_SETS},
     {.name = "pick-one-of-few", .ours = our_one_of_few, WITH_SETS},
     {.name = "pick-half-of-few", .ours = our_half_of_few, WITH_SETS},
     {.name = "pick-one-of-many", .ours = our_one_of_many, WITH_SETS},
     {.name = "pick-half-of-many", .ours = our_half_of_many, WITH_SETS})
