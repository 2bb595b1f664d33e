#include "fuzz.h"
#include "job/log.h"
#include "job/rules.h"

static constexpr size_t MOST_JUDGED = 32;

static void judge_first_ranks(const topoidx_t *t, const struct job *job, const struct host *host)
{
    static struct judge *judge;
    static struct judged_rank ranks[MOST_JUDGED];
    if (!judge) {
        judge = new_judge(t, MOST_JUDGED);
        for (size_t i = 0; i < MOST_JUDGED; i++)
            ranks[i].cpus = topoidx_set_new();
    }
    struct judged_host judged = {.ranks = ranks,
                                 .count = host->count < MOST_JUDGED ? host->count : MOST_JUDGED};
    for (size_t i = 0; i < judged.count; i++) {
        require(!i || host->ranks[i - 1].number < host->ranks[i].number);
        require(get_rank_cpus(job, &host->ranks[i], ranks[i].cpus) >= 0);
        require(topoidx_set_count(ranks[i].cpus) > 0);
    }
    require(judge_host(judge, &judged) == 0);
    int overlapping = 0, sharing = 0;
    for (size_t i = 0; i < judged.count; i++) {
        unsigned problems = ranks[i].problems;
        require(!(problems & 1U << UNBOUND) || problems == 1U << UNBOUND);
        overlapping += (problems & 1U << OVERLAP) != 0;
        sharing += (problems & 1U << SHARED_CORE) != 0;
    }
    require(overlapping != 1 && sharing != 1);
}

static topoidx_t *open_machine(const char *allowed_list)
{
    topoidx_t *t = nullptr;
    topoidx_options_t *options = topoidx_options_new();
    topoidx_set_t *allowed = topoidx_set_new();
    require(topoidx_set_parse(allowed, allowed_list, TOPOIDX_LIST) >= 0 &&
            topoidx_options_set_allowed(options, allowed) >= 0 &&
            topoidx_open_synthetic(&t, "pack:2 numa:1 core:2 pu:2", options) >= 0);
    topoidx_set_free(allowed);
    topoidx_options_free(options);
    return t;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static topoidx_t *whole, *in_cpuset;
    if (!whole) {
        whole = open_machine("0-7");
        in_cpuset = open_machine("2-6");
    }
    FILE *file = fmemopen((void *)data, size, "r");
    require(file);
    struct job job = {};
    const topoidx_t *t = size && data[size - 1] == ' ' ? in_cpuset : whole;
    if (read_log(file, nullptr, &job) && divide_job(&job) &&
        resolve_bindings(&job, t, (struct set_syntax){.from = TOPOIDX_PHYSICAL})) {
        size_t ranks = 0;
        for (size_t i = 0; i < job.host_count; i++)
            ranks += job.hosts[i].count;
        require(ranks && ranks == job.rank_count);
        judge_first_ranks(whole, &job, job.hosts);
    } else {
        require(*job.error);
    }
    free_job(&job);
    fclose(file);
    return 0;
}
