#include "job/checker.h"

#include "io/messages.h"
#include "io/sets.h"

const char *const problem_names[PROBLEM_COUNT] = {
    [UNBOUND] = "unbound",       [OVERLAP] = "overlap", [SHARED_CORE] = "shared-core",
    [SPANS_NUMA] = "spans-numa", [FAR_GPU] = "far-gpu",
};

static void find_gpu_cpus(struct checker *checker)
{
    const topoidx_t *t = checker->t;
    checker->gpus = read_gpu_list(t, checker->arguments->gpus);
    checker->gpu_cpus = must_have(calloc((size_t)topoidx_device_count(t), sizeof(topoidx_set_t *)));
    for (int device = 0; device < topoidx_device_count(t); device++) {
        topoidx_set_t *cpus = checker->gpu_cpus[device] = new_set();
        must(topoidx_device_cpus(t, device, cpus));
        must(widen_to(t, TOPOIDX_HOME_NUMA, cpus, cpus));
        if (!topoidx_set_count(cpus)) /* it has no home node, so nothing is far from it */
            must(topoidx_get_online(t, cpus));
    }
}

void open_checker(struct checker *checker, const topoidx_t *t, const struct arguments *arguments,
                  const struct job *job)
{
    *checker = (struct checker){.t = t, .arguments = arguments, .job = job};
    if (arguments->gpus)
        find_gpu_cpus(checker);
    checker->judge = must_have(new_judge(t, job->most_host_ranks));
    checker->judged.ranks = must_have(calloc(job->most_host_ranks, sizeof(struct judged_rank)));
    for (size_t i = 0; i < job->most_host_ranks; i++)
        checker->judged.ranks[i].cpus = new_set();
}

void check_host(struct checker *checker, const struct host *host)
{
    struct judged_rank *ranks = checker->judged.ranks;
    checker->host = host;
    checker->judged.count = host->count;
    for (size_t i = 0; i < host->count; i++) {
        must(get_rank_cpus(checker->job, &host->ranks[i], ranks[i].cpus));
        if (checker->gpu_cpus)
            ranks[i].gpu_cpus =
                checker->gpu_cpus[gpu_of_rank(&checker->gpus, i, host->count).device];
    }
    must(judge_host(checker->judge, &checker->judged));
    checker->problems = 0;
    for (size_t i = 0; i < host->count; i++)
        checker->problems |= ranks[i].problems;
    checker->has_problem |= checker->problems != 0;
}

void close_checker(struct checker *checker)
{
    for (size_t i = 0; i < checker->job->most_host_ranks; i++)
        topoidx_set_free(checker->judged.ranks[i].cpus);
    for (int device = 0; checker->gpu_cpus && device < topoidx_device_count(checker->t); device++)
        topoidx_set_free(checker->gpu_cpus[device]);
    free(checker->judged.ranks);
    free(checker->gpu_cpus);
    free(checker->gpus.entries);
    free_judge(checker->judge);
}
