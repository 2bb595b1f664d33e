#include <string.h>

#include "command.h"
#include "io/messages.h"
#include "io/process.h"
#include "io/queries.h"
#include "io/sets.h"
#include "io/source.h"
#include "place/launchers.h"
#include "place/report.h"

static int parse_positive(const char *text, const char *what)
{
    int count = parse_count(text, what);
    if (!count)
        die_of_usage("%s must be 1 or more", what);
    return count;
}

static const struct launcher *read_launcher(const struct arguments *arguments)
{
    const struct launcher *launcher =
        arguments->launcher ? find_launcher(arguments->launcher) : nullptr;
    if (launcher && (arguments->json || arguments->out_name))
        die_of_usage("--for prints what the launcher takes, so it goes without --json and --out");
    const char *host = arguments->node;
    if (host && !(launcher && launcher->names_host))
        die_of_usage("--node names the host of a rankfile, so it needs --for openmpi");
    if (host && (!*host || host[strspn(host, "abcdefghijklmnopqrstuvwxyz"
                                             "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_+:@")]))
        die_of_usage("--node \"%s\" is not the name of one host", host);
    return launcher;
}

static void read_cpus(const topoidx_t *t, const struct arguments *arguments, topoidx_set_t *cpus)
{
    if (arguments->operand_count) {
        struct queries queries;
        begin_queries(&queries, t, arguments);
        read_pus(&queries, arguments->operands[0], cpus);
    } else {
        must(topoidx_get_allowed(t, cpus));
    }
    if (!arguments->operand_count && is_this_machine(arguments)) {
        AUTO_SET binding = new_set();
        must(topoidx_get_binding(0, 0, binding));
        must(topoidx_set_intersect(cpus, binding));
    }
    if (!topoidx_set_count(cpus))
        die("there are no CPUs to place ranks on: the set is empty");
}

static void keep_scheduled(const topoidx_t *t, topoidx_set_t *cpus)
{
    AUTO_SET scheduled = new_set();
    AUTO_SET others = new_set();
    must(topoidx_get_ids(t, TOPOIDX_ABSTRACT, scheduled));
    must(topoidx_translate_set(t, TOPOIDX_ABSTRACT, scheduled, TOPOIDX_PHYSICAL, scheduled, 0));
    must(topoidx_set_copy(others, cpus));
    must(topoidx_set_subtract(others, scheduled));
    must(topoidx_set_intersect(cpus, scheduled));
    if (!topoidx_set_count(cpus))
        die("Slurm schedules none of CPUs %s", text_of(others, TOPOIDX_LIST));
    if (topoidx_set_count(others))
        note("left out CPUs %s, which Slurm does not schedule", text_of(others, TOPOIDX_LIST));
}

static void check_room(const struct job *job)
{
    int pus = topoidx_set_count(job->cpus), cores = count_cores(job->t, job->cpus);
    if (job->rank_count * (uint64_t)job->cores > (uint64_t)cores)
        die("too few cores: -n %zu -c %d needs %llu, and CPUs %s hold %d", job->rank_count,
            job->cores, job->rank_count * (unsigned long long)job->cores,
            text_of(job->cpus, TOPOIDX_LIST), cores);
    if (job->rank_count > (size_t)pus)
        die("too many ranks: each of %zu needs a CPU, and CPUs %s are %d", job->rank_count,
            text_of(job->cpus, TOPOIDX_LIST), pus);
}

/* The text waits in memory, so that a refusal prints nothing. */
static void print_for(const struct launcher *launcher, const struct job *job, const char *host)
{
    AUTO_FREE char *text = nullptr;
    size_t size;
    FILE *out = must_have(open_memstream(&text, &size));
    launcher->write(job, host, out);
    if (fclose(out))
        die("out of memory");
    fputs(text, stdout);
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    AUTO_SET cpus = new_set();
    AUTO_SET strays = new_set();
    struct job job = {.t = t,
                      .cpus = cpus,
                      .rank_count = (size_t)parse_positive(arguments->ranks, "-n"),
                      .cores = arguments->cores ? parse_positive(arguments->cores, "-c") : 0};
    const struct launcher *launcher = read_launcher(arguments);
    read_cpus(t, arguments, cpus);
    if (launcher && launcher->is_slurm)
        keep_scheduled(t, cpus);
    check_room(&job);

    job.sets = new_sets(job.rank_count);
    if (arguments->gpus) {
        job.gpus = read_gpu_list(t, arguments->gpus);
        place_by_gpus(&job, strays);
    } else {
        place_by_cores(&job);
    }
    if (launcher)
        print_for(launcher, &job, arguments->node);
    else
        report_placement(&job, arguments);
    if (topoidx_set_count(strays))
        note("too few cores are local to the GPU of rank%s %s, so the nearest others were taken",
             topoidx_set_count(strays) > 1 ? "s" : "", text_of(strays, TOPOIDX_LIST));
    free_sets(job.sets, job.rank_count);
    free(job.gpus.entries);
    return 0;
}

const struct command place_command = {
    .name = "place",
    .usage = "-n RANKS [SET]",
    .summary = "divide CPUs among ranks, for a launcher",
    .group = GROUP_JOBS,
    .takes =
        TAKES_RANKS | TAKES_CORES | TAKES_GPUS | TAKES_FOR | TAKES_NODE | READS_SETS | TAKES_OUT,
    .needs = TAKES_RANKS,
    .most_operands = 1,
    .devices = DEVICES_WITH_GPUS,
    .run = run,
};
