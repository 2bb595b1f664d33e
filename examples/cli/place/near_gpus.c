/*
 * Giving ranks the cores at their GPUs. Every rank first gets the least that it must have, and
 * only then is the rest shared out, so that no locality starves a wider one.
 */
#include "io/messages.h"
#include "io/sets.h"
#include "place/ranks.h"

/* The ranks whose GPUs are local to the same CPUs of the job. */
struct locality {
    topoidx_set_t *cpus, *ranks;
};

struct service {
    const struct job *job;
    struct locality *localities; /* the narrowest first */
    size_t count;
    topoidx_set_t *free;
    topoidx_set_t *claimed; /* by the localities that have been served, to share out later */
    bool by_threads;        /* there are more ranks than cores */
    int least;              /* cores or threads for a rank */
};

static int by_width(const void *left, const void *right)
{
    const struct locality *a = left, *b = right;
    int wider = topoidx_set_count(a->cpus) - topoidx_set_count(b->cpus);
    return wider ? wider : topoidx_set_next(a->ranks, -1) - topoidx_set_next(b->ranks, -1);
}

static topoidx_set_t *common(const topoidx_set_t *a, const topoidx_set_t *b)
{
    topoidx_set_t *set = new_set();
    must(topoidx_set_copy(set, a));
    must(topoidx_set_intersect(set, b));
    return set;
}

static topoidx_set_t *cpus_of_gpu(const struct job *job, size_t rank)
{
    topoidx_set_t *cpus = new_set();
    must(topoidx_device_cpus(job->t, gpu_of_rank(&job->gpus, rank, job->rank_count).device, cpus));
    return cpus;
}

static void find_localities(struct service *service)
{
    const struct job *job = service->job;
    struct locality *list = service->localities = must_have(calloc(job->gpus.count, sizeof *list));
    for (size_t rank = 0; rank < job->rank_count; rank++) {
        topoidx_set_t *cpus = cpus_of_gpu(job, rank);
        must(topoidx_set_intersect(cpus, job->cpus));
        size_t at = 0;
        while (at < service->count && !topoidx_set_equals(list[at].cpus, cpus))
            at++;
        if (at == service->count)
            list[service->count++] = (struct locality){cpus, new_set()};
        else
            topoidx_set_free(cpus);
        must(topoidx_set_add(list[at].ranks, (int)rank));
    }
    qsort(list, service->count, sizeof *list, by_width);
}

static int amount_of(const struct service *service, const topoidx_set_t *pus)
{
    return service->by_threads ? topoidx_set_count(pus) : count_cores(service->job->t, pus);
}

/* Moves cores, or one thread, from the free ones of `from` to a rank. Unclaimed ones go first. */
static void take(struct service *service, const topoidx_set_t *from, int amount,
                 const topoidx_set_t *near, topoidx_set_t *set)
{
    AUTO_SET offered = common(from, service->free);
    AUTO_SET taken = common(offered, offered);
    must(topoidx_set_subtract(taken, service->claimed));
    must(topoidx_pick(service->job->t, topoidx_set_count(taken) ? taken : offered, amount, near,
                      taken, 0));
    for (int pu;
         service->by_threads && (pu = topoidx_set_next(taken, topoidx_set_next(taken, -1))) >= 0;)
        topoidx_set_remove(taken, pu);
    must(topoidx_set_union(set, taken));
    must(topoidx_set_subtract(service->free, taken));
}

/* Places those of a locality's ranks that `cpus` are for, and takes the CPUs that they get. */
static void share(struct service *service, const struct locality *locality,
                  const topoidx_set_t *cpus, size_t rank_count)
{
    struct job part = *service->job;
    AUTO_FREE topoidx_set_t **sets = must_have(calloc(rank_count, sizeof(topoidx_set_t *)));
    for (int at = 0, rank = -1; at < (int)rank_count; at++)
        sets[at] = part.sets[rank = topoidx_set_next(locality->ranks, rank)];
    part.cpus = cpus;
    part.rank_count = rank_count;
    part.sets = sets;
    place_by_cores(&part);
    for (size_t at = 0; at < rank_count; at++)
        must(topoidx_set_subtract(service->free, sets[at]));
}

static void serve_least(struct service *service, const struct locality *locality)
{
    const struct job *job = service->job;
    AUTO_SET local = common(locality->cpus, service->free);
    int ranks = topoidx_set_count(locality->ranks), amount = amount_of(service, local);
    if (job->cores && amount >= ranks * job->cores) {
        share(service, locality, local, (size_t)ranks);
        return;
    }
    for (int rank = -1; amount && (rank = topoidx_set_next(locality->ranks, rank)) >= 0; ranks--) {
        int part = (amount + ranks - 1) / ranks;
        part = part < service->least ? part : service->least;
        take(service, local, part, nullptr, job->sets[rank]);
        amount -= part;
    }
    if (!job->cores)
        must(topoidx_set_union(service->claimed, locality->cpus));
}

static void make_up_shortfall(struct service *service, const struct locality *locality,
                              topoidx_set_t *strays)
{
    for (int rank = -1; (rank = topoidx_set_next(locality->ranks, rank)) >= 0;) {
        topoidx_set_t *set = service->job->sets[rank];
        int lacking = service->least - amount_of(service, set);
        if (lacking) {
            AUTO_SET near = cpus_of_gpu(service->job, (size_t)rank);
            take(service, service->free, lacking, near, set);
            must(topoidx_set_add(strays, rank));
        }
    }
}

/* The strays are a locality's last ranks, and keep what they have. */
static void serve_rest(struct service *service, const struct locality *locality,
                       const topoidx_set_t *strays)
{
    AUTO_SET pool = common(locality->cpus, service->free);
    size_t count = 0;
    for (int rank = -1; (rank = topoidx_set_next(locality->ranks, rank)) >= 0 &&
                        !topoidx_set_contains(strays, rank);
         count++)
        must(topoidx_set_union(pool, service->job->sets[rank]));
    must(topoidx_set_union(service->free, pool));
    if (count)
        share(service, locality, pool, count);
}

void place_by_gpus(const struct job *job, topoidx_set_t *strays)
{
    AUTO_SET unused = common(job->cpus, job->cpus);
    AUTO_SET claimed = new_set();
    struct service service = {.job = job,
                              .free = unused,
                              .claimed = claimed,
                              .by_threads = (int)job->rank_count > count_cores(job->t, job->cpus),
                              .least = job->cores ? job->cores : 1};
    find_localities(&service);
    for (size_t i = 0; i < service.count; i++)
        serve_least(&service, &service.localities[i]);
    for (size_t i = 0; i < service.count; i++)
        make_up_shortfall(&service, &service.localities[i], strays);
    for (size_t i = 0; i < service.count; i++) {
        struct locality *locality = &service.localities[i];
        if (!job->cores)
            serve_rest(&service, locality, strays);
        topoidx_set_free(locality->cpus);
        topoidx_set_free(locality->ranks);
    }
    free(service.localities);
}
