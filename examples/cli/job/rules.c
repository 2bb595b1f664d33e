#include "job/rules.h"

#include <stdcountof.h>
#include <stdlib.h>
#include <string.h>

#include "job/packing.h"

static constexpr topoidx_space_t CORES = TOPOIDX_LOGICAL | TOPOIDX_CORE;
static constexpr topoidx_space_t NODES = TOPOIDX_LOGICAL | TOPOIDX_HOME_NUMA;

struct pu_use {
    const struct judged_rank *first;
    int ranks;
    bool by_unequal_sets;
};

struct judge {
    const topoidx_t *t;
    union {
        struct {
            topoidx_set_t *online, *allowed, *shared, *once, *twice, *ids, *whole;
        };
        topoidx_set_t *sets[7];
    };
    struct pu_use *uses; /* by P#; all zeros between hosts */
    struct judged_rank **suspects;
    int *sizes, *room;
    int error; /* the first from the library, which can only be for lack of memory */
};

struct judge *new_judge(const topoidx_t *t, size_t most_ranks)
{
    struct judge *judge = calloc(1, sizeof *judge);
    if (!judge)
        return nullptr;
    judge->t = t;
    judge->uses = calloc(TOPOIDX_MAX_ID + 1, sizeof *judge->uses);
    judge->suspects = calloc(most_ranks, sizeof(struct judged_rank *));
    judge->sizes = calloc(most_ranks, sizeof *judge->sizes);
    judge->room = calloc((size_t)topoidx_count(t, NODES), sizeof *judge->room);
    bool is_whole = judge->uses && judge->suspects && judge->sizes && judge->room;
    for (size_t i = 0; i < countof(judge->sets); i++)
        is_whole &= (judge->sets[i] = topoidx_set_new()) != nullptr;
    if (is_whole && topoidx_get_online(t, judge->online) >= 0 &&
        topoidx_get_allowed(t, judge->allowed) >= 0)
        return judge;
    free_judge(judge);
    return nullptr;
}

void free_judge(struct judge *judge)
{
    for (size_t i = 0; i < countof(judge->sets); i++)
        topoidx_set_free(judge->sets[i]);
    free(judge->uses);
    free(judge->suspects);
    free(judge->sizes);
    free(judge->room);
    free(judge);
}

int widen_to(const topoidx_t *t, topoidx_level_t level, const topoidx_set_t *cpus,
             topoidx_set_t *out)
{
    topoidx_space_t objects = TOPOIDX_LOGICAL | level;
    int result =
        topoidx_translate_set(t, TOPOIDX_PHYSICAL, cpus, objects, out, TOPOIDX_SKIP_MISSING);
    return result < 0 ? result : topoidx_translate_set(t, objects, out, TOPOIDX_PHYSICAL, out, 0);
}

static void check(struct judge *judge, int result)
{
    if (result < 0 && !judge->error)
        judge->error = result;
}

/* Leaves the objects in judge->ids. A CPU whose node is offline has none. */
static int count_touched(struct judge *judge, const topoidx_set_t *cpus, topoidx_space_t objects)
{
    check(judge, topoidx_translate_set(judge->t, TOPOIDX_PHYSICAL, cpus, objects, judge->ids,
                                       TOPOIDX_SKIP_MISSING));
    return topoidx_set_count(judge->ids);
}

/* Adds judge->ids to `once`, and those that were there already to `twice`. */
static void tally(struct judge *judge)
{
    check(judge, topoidx_set_copy(judge->whole, judge->ids));
    check(judge, topoidx_set_intersect(judge->whole, judge->once));
    check(judge, topoidx_set_union(judge->twice, judge->whole));
    check(judge, topoidx_set_union(judge->once, judge->ids));
}

static bool is_bound(const struct judged_rank *rank)
{
    return !(rank->problems & 1U << UNBOUND);
}

#define FOR_EACH_BOUND(rank, host)                                                                 \
    for (struct judged_rank * (rank) = (host)->ranks; (rank) < (host)->ranks + (host)->count;      \
         (rank)++)                                                                                 \
        if (is_bound(rank))

#define FOR_EACH_ID(id, set) for (int(id) = -1; ((id) = topoidx_set_next(set, id)) >= 0;)

/* Ranks with one set may float in it, as they do when bound to a socket, while each has a core. */
static void find_overlaps(struct judge *judge, struct judged_host *host)
{
    FOR_EACH_BOUND(rank, host)
    {
        const struct judged_rank *compared = rank;
        bool is_equal = true;
        FOR_EACH_ID (pu, rank->cpus) {
            struct pu_use *use = &judge->uses[pu];
            if (!use->ranks++)
                use->first = rank;
            if (use->first != compared)
                is_equal = topoidx_set_equals((compared = use->first)->cpus, rank->cpus);
            use->by_unequal_sets |= !is_equal;
        }
    }
    topoidx_set_clear(judge->shared);
    FOR_EACH_ID (pu, host->available) {
        struct pu_use *use = &judge->uses[pu];
        if (use->ranks && (use->by_unequal_sets || use->ranks > use->first->cores))
            check(judge, topoidx_set_add(judge->shared, pu));
        *use = (struct pu_use){};
    }
    FOR_EACH_BOUND(rank, host)
    if (topoidx_set_intersects(rank->cpus, judge->shared))
        rank->problems |= 1U << OVERLAP;
}

/* Leaves in judge->ids the cores of which a rank has some threads and not all. */
static void find_split_cores(struct judge *judge, const struct judged_rank *rank)
{
    count_touched(judge, rank->cpus, CORES);
    check(judge, topoidx_translate_set(judge->t, TOPOIDX_PHYSICAL, rank->cpus, CORES, judge->whole,
                                       TOPOIDX_WHOLE));
    check(judge, topoidx_set_subtract(judge->ids, judge->whole));
}

/* Only ranks that split one core can share it and no PU, so only those are taken in pairs. */
static void find_shared_cores(struct judge *judge, struct judged_host *host)
{
    topoidx_set_clear(judge->once);
    topoidx_set_clear(judge->twice);
    FOR_EACH_BOUND(rank, host)
    {
        find_split_cores(judge, rank);
        tally(judge);
    }
    size_t count = 0;
    if (topoidx_set_count(judge->twice))
        FOR_EACH_BOUND(rank, host)
        {
            find_split_cores(judge, rank);
            if (topoidx_set_intersects(judge->ids, judge->twice))
                judge->suspects[count++] = rank;
        }
    for (size_t i = 0; i < count; i++) {
        struct judged_rank *rank = judge->suspects[i];
        check(judge, widen_to(judge->t, TOPOIDX_CORE, rank->cpus, judge->whole));
        for (size_t j = 1; j < count && !(rank->problems & 1U << SHARED_CORE); j++) {
            struct judged_rank *other = judge->suspects[(i + j) % count];
            if (topoidx_set_intersects(other->cpus, judge->whole) &&
                !topoidx_set_intersects(other->cpus, rank->cpus)) {
                rank->problems |= 1U << SHARED_CORE;
                other->problems |= 1U << SHARED_CORE;
            }
        }
    }
}

/* An unbound rank has no size of its own, and needs a core at the least. */
static bool would_fit_in_nodes(struct judge *judge, const struct judged_host *host)
{
    size_t nodes = (size_t)topoidx_count(judge->t, NODES);
    memset(judge->room, 0, nodes * sizeof *judge->room);
    count_touched(judge, host->available, CORES);
    FOR_EACH_ID (core, judge->ids) {
        int node = topoidx_translate(judge->t, CORES, core, NODES);
        if (node >= 0) /* a core may have no home node, or several */
            judge->room[node]++;
    }
    for (size_t i = 0; i < host->count; i++)
        judge->sizes[i] = is_bound(&host->ranks[i]) ? host->ranks[i].cores : 1;
    return would_fit(judge->sizes, host->count, judge->room, nodes);
}

static void find_spans(struct judge *judge, struct judged_host *host)
{
    size_t count = 0;
    FOR_EACH_BOUND(rank, host)
    if (rank->cores > 1 && count_touched(judge, rank->cpus, NODES) > 1)
        judge->suspects[count++] = rank;
    if (count && would_fit_in_nodes(judge, host))
        while (count--)
            judge->suspects[count]->problems |= 1U << SPANS_NUMA;
}

int judge_host(struct judge *judge, struct judged_host *host)
{
    host->leaves_allowed = false;
    for (size_t i = 0; i < host->count; i++)
        host->leaves_allowed |= !topoidx_set_is_subset(host->ranks[i].cpus, judge->allowed);
    host->available = host->leaves_allowed ? judge->online : judge->allowed;
    host->available_cores = count_touched(judge, host->available, CORES);
    host->shared = judge->shared;

    for (struct judged_rank *rank = host->ranks; rank < host->ranks + host->count; rank++) {
        rank->cores = count_touched(judge, rank->cpus, CORES);
        rank->problems = 0;
        if (host->count > 1 && topoidx_set_equals(rank->cpus, host->available))
            rank->problems = 1U << UNBOUND;
        else if (rank->gpu_cpus && !topoidx_set_intersects(rank->cpus, rank->gpu_cpus))
            rank->problems = 1U << FAR_GPU;
    }
    find_overlaps(judge, host);
    if (host->count <= (size_t)host->available_cores)
        find_shared_cores(judge, host);
    find_spans(judge, host);
    return judge->error;
}
