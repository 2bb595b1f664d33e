/* Dividing CPUs among ranks. */
#include "place/even.h"
#include "place/quota.h"

/* How many ranks each group of cores gets. */
struct plan {
    struct groups groups;
    struct quota *quotas;
};

/* Things cut into runs that differ by one at most, the longer first. */
struct runs {
    uint32_t length, longer;
};

static struct runs cut_into_runs(uint32_t things, uint32_t count)
{
    return (struct runs){things / count, things % count};
}

static uint32_t next_run(struct runs *runs)
{
    bool is_longer = runs->longer;
    runs->longer -= is_longer;
    return runs->length + is_longer;
}

/* The most cores that each of `n` ranks can have, when none leaves its group. */
static uint32_t smallest_share(const struct groups *groups, uint32_t cores, uint32_t n)
{
    uint32_t low = 1, high = cores / n;
    for (uint32_t share = high; low < high; share = (low + high + 1) / 2) {
        uint32_t room = 0;
        for (size_t i = 0; i < groups->count; i++)
            room += groups->list[i].cores / share;
        if (room >= n)
            low = share;
        else
            high = share - 1;
    }
    return low;
}

/*
 * Where runs that may span nodes can all end at the nodes' borders, makes them do so: nodes of
 * 4 and 5 cores are cut into 4 and 5, not 5 and 4.
 */
static int align_with_nodes(struct scratch *scratch, const struct cores *cores,
                            enum grouping grouping, struct plan *plan)
{
    struct plan nodes;
    TRY(tix_group_cores(scratch, cores, grouping | BY_NODE, &nodes.groups));
    if (!nodes.groups.in_logical_order)
        return 0;
    TAKE_ZEROED(scratch, nodes.quotas, nodes.groups.count);
    const struct group *node = nodes.groups.list;
    for (size_t i = 0, first = 0, end = 0; i < plan->groups.count; i++, first = end) {
        const struct group *group = &plan->groups.list[i];
        uint32_t ranks = plan->quotas[i].ranks, least = 0, most = 0;
        while (end < nodes.groups.count && (node[end].key & grouping) == group->key)
            end++;
        uint32_t length = ranks ? group->cores / ranks : 0;
        if (!length)
            continue;
        for (size_t at = first; at < end; at++) {
            least += nodes.quotas[at].least = (node[at].cores + length) / (length + 1);
            most += nodes.quotas[at].most = node[at].cores / length;
            if (nodes.quotas[at].least > nodes.quotas[at].most)
                return 0;
        }
        if (ranks < least || ranks > most)
            return 0;
        tix_share_out(nodes.quotas + first, end - first, ranks);
    }
    *plan = nodes;
    return 0;
}

static int plan_whole_cores(struct scratch *scratch, const struct cores *cores, uint32_t n,
                            struct plan *plan)
{
    enum grouping grouping = BY_DOMAIN;
    TRY(tix_group_cores(scratch, cores, grouping, &plan->groups));
    while (plan->groups.count > n) {
        grouping = grouping == BY_DOMAIN ? BY_SOCKET : BY_MACHINE;
        TRY(tix_group_cores(scratch, cores, grouping, &plan->groups));
    }
    /* A group that is too small for one rank stays idle. Each other one gets a rank or more. */
    uint32_t share = smallest_share(&plan->groups, (uint32_t)cores->count, n);
    TAKE(scratch, plan->quotas, plan->groups.count);
    for (size_t i = 0; i < plan->groups.count; i++) {
        uint32_t room = plan->groups.list[i].cores / share;
        plan->quotas[i] = (struct quota){.least = room > 0, .most = room};
    }
    TRY(tix_share_by_socket(scratch, &plan->groups, plan->quotas, n));
    return grouping == BY_DOMAIN ? 0 : align_with_nodes(scratch, cores, grouping, plan);
}

static int distribute_cores(struct scratch *scratch, const struct cores *cores,
                            topoidx_set_t *const *out, uint32_t n)
{
    struct plan plan;
    TRY(plan_whole_cores(scratch, cores, n, &plan));
    /* A group may lie in several stretches, so each remembers which rank it is filling. */
    struct dealer {
        struct runs runs;
        topoidx_set_t *set;
        size_t owed;
    } *dealers;
    TAKE(scratch, dealers, plan.groups.count);
    for (size_t i = 0; i < plan.groups.count; i++)
        if (plan.quotas[i].ranks)
            dealers[i] = (struct dealer){
                .runs = cut_into_runs(plan.groups.list[i].cores, plan.quotas[i].ranks)};

    TRY(tix_prepare_sets(out, n, cores->word_count));
    for (size_t i = 0; i < cores->stretch_count; i++) {
        if (!plan.quotas[plan.groups.of_stretch[i]].ranks)
            continue;
        struct dealer *dealer = &dealers[plan.groups.of_stretch[i]];
        for (size_t core = cores->stretches[i].first, end = cores->stretches[i].end; core < end;) {
            if (!dealer->owed) {
                dealer->set = *out++;
                dealer->owed = next_run(&dealer->runs);
            }
            size_t count = dealer->owed < end - core ? dealer->owed : end - core;
            add_pus(dealer->set, cores->pus, cores->start[core], cores->start[core + count]);
            dealer->owed -= count;
            core += count;
        }
    }
    return 0;
}

static uint32_t threads_of(const struct cores *cores, size_t core)
{
    return cores->start[core + 1] - cores->start[core];
}

/* Bounds each core's ranks by its threads, and by the fewest that the fullest core can have. */
static void bound_cores(const struct cores *cores, uint32_t n, struct quota *of_core)
{
    for (size_t core = 0; core < cores->count; core++)
        of_core[core] = (struct quota){.least = 1, .most = threads_of(cores, core)};
    uint32_t fullest = tix_share_out(of_core, cores->count, n);
    for (size_t core = 0; core < cores->count; core++)
        of_core[core].most = of_core[core].most < fullest ? of_core[core].most : fullest;
}

static int distribute_threads(struct scratch *scratch, const struct cores *cores,
                              topoidx_set_t *const *out, uint32_t n)
{
    struct groups stretches;
    struct quota *of_core, *quotas;
    TRY(tix_group_cores(scratch, cores, BY_STRETCH, &stretches));
    TAKE(scratch, of_core, cores->count);
    TAKE_ZEROED(scratch, quotas, stretches.count);
    bound_cores(cores, n, of_core);
    for (size_t i = 0; i < cores->stretch_count; i++) {
        for (size_t core = cores->stretches[i].first; core < cores->stretches[i].end; core++) {
            quotas[stretches.of_stretch[i]].least++;
            quotas[stretches.of_stretch[i]].most += of_core[core].most;
        }
    }
    TRY(tix_share_by_socket(scratch, &stretches, quotas, n));
    for (size_t i = 0; i < cores->stretch_count; i++)
        tix_share_out(of_core + cores->stretches[i].first,
                      cores->stretches[i].end - cores->stretches[i].first,
                      quotas[stretches.of_stretch[i]].ranks);

    TRY(tix_prepare_sets(out, n, cores->word_count));
    for (size_t core = 0; core < cores->count; core++) {
        struct runs runs = cut_into_runs(threads_of(cores, core), of_core[core].ranks);
        for (size_t first = cores->start[core], end; first < cores->start[core + 1]; first = end) {
            end = first + next_run(&runs);
            add_pus(*out++, cores->pus, first, end);
        }
    }
    return 0;
}

static int check_sets(topoidx_set_t *const *out, size_t n)
{
    for (size_t rank = 0; rank < n; rank++)
        if (!out[rank])
            return FAIL(TOPOIDX_EINVAL, "topoidx_distribute: out[%zu] must not be NULL", rank);
    return 0;
}

[[gnu::noinline]] static int distribute(const topoidx_t *t, const topoidx_set_t *cpus,
                                        topoidx_set_t *const *out, size_t n)
{
    [[gnu::cleanup(close_scratch)]] struct scratch scratch;
    open_scratch(&scratch);
    struct cores cores;
    TRY(tix_list_cores(&scratch, t, cpus, false, &cores));
    if (!cores.count)
        return FAIL(TOPOIDX_ENOSPACE, "there are no CPUs to divide: the set is empty");
    if (n > cores.pu_count)
        return FAIL(TOPOIDX_ENOSPACE, "too many ranks: %zu for %zu PU%s", n, cores.pu_count,
                    cores.pu_count == 1 ? "" : "s");
    TRY(check_sets(out, n));
    return n > cores.count ? distribute_threads(&scratch, &cores, out, (uint32_t)n)
                           : distribute_cores(&scratch, &cores, out, (uint32_t)n);
}

int topoidx_distribute(const topoidx_t *t, const topoidx_set_t *cpus, topoidx_set_t *const *out,
                       size_t n, unsigned flags)
{
    if (!t || !out)
        return FAIL_NULL("t and out");
    if (flags)
        return FAIL_FLAGS(flags);
    if (!n)
        return FAIL(TOPOIDX_EINVAL, "there must be a rank or more to divide CPUs among");
    if (!divides_evenly(t, cpus, n))
        return distribute(t, cpus, out, n);
    TRY(check_sets(out, n));
    return distribute_evenly(t, out, n);
}
