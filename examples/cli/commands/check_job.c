#include <string.h>
#include <unistd.h>

#include "command.h"
#include "io/input.h"
#include "io/messages.h"
#include "io/process.h"
#include "io/sets.h"
#include "io/source.h"
#include "job/checker.h"
#include "job/log.h"

/* What the verdict cannot cover. */
static void note_doubts(const struct arguments *arguments, const struct job *job)
{
    if (job->lacking_step >= 0)
        note("step %d has no report of %d of its ranks; if lines were lost, sorted or doubled, a "
             "problem may go unseen",
             job->lacking_step, job->lacking_count);
    if (job->unplaced_tasks && !job->by_slurm)
        note(
            "srun starts %d tasks, and its list is judged with one on each entry; a host with more "
            "goes round the list again, so add --ntasks-per-node to the line",
            job->unplaced_tasks);
    char here[MAX_HOST_NAME + 1] = "";
    gethostname(here, MAX_HOST_NAME);
    const char *there = name_of_host(job, job->hosts);
    if (is_this_machine(arguments) && *there &&
        (strcspn(here, ".") != strcspn(there, ".") ||
         strncmp(here, there, strcspn(here, ".")) != 0))
        note("the log is from %s, but is judged on this machine; if they differ, give that host's "
             "'lscpu -e' or XML with -i",
             there);
}

static void read_file(const topoidx_t *t, const struct arguments *arguments, struct job *job)
{
    if (arguments->operand_count > 1)
        die_of_usage("check-job takes one FILE, or --pid and the processes");
    const char *path = arguments->operands[0];
    FILE *file = strcmp(path, "-") ? fopen(path, "re") : stdin;
    if (!file)
        die("%s: cannot open: %m", path);
    if (file == stdin)
        claim_standard_input();
    struct set_syntax syntax = {arguments->from, arguments->in_name ? &arguments->in : nullptr};
    if (!read_log(file, syntax.format, job) || !divide_job(job) ||
        !resolve_bindings(job, t, syntax))
        die("%s: %s", name_of_input(path), job->error);
    if (file != stdin)
        fclose(file);
    note_doubts(arguments, job);
    if (arguments->given & READS_SETS && *job->bindings.all->text != FORM_SET)
        note("--from and --in are for a file of SETs; these reports have their own numbering");
}

/* Unlike a log, processes tell their cpuset. NULL where the source's is to stand. */
static topoidx_t *open_in_their_cpuset(const topoidx_t *t, const struct arguments *arguments)
{
    AUTO_SET all = new_set();
    AUTO_SET cpuset = new_set();
    for (int i = 0; i < arguments->operand_count; i++) {
        if (arguments->allowed ||
            topoidx_get_cpuset(t, parse_count(arguments->operands[i], "PID"), cpuset) < 0)
            return nullptr;
        must(topoidx_set_union(all, cpuset));
    }
    must(topoidx_options_set_allowed(arguments->options, all));
    return copy_with(t, arguments->options);
}

static void read_processes(const topoidx_t *t, const struct arguments *arguments, struct job *job)
{
    if (arguments->given & READS_SETS)
        die_of_usage("--from and --in are for a file of SETs, and do not go with --pid");
    require_this_machine(t, arguments);
    char host[MAX_HOST_NAME + 1] = "";
    gethostname(host, MAX_HOST_NAME);
    AUTO_SET cpus = new_set();
    AUTO_FREE pid_t *pids = must_have(calloc((size_t)arguments->operand_count, sizeof *pids));
    for (int i = 0; i < arguments->operand_count; i++) {
        pids[i] = parse_count(arguments->operands[i], "PID");
        for (int earlier = 0; earlier < i; earlier++)
            if (pids[earlier] == pids[i])
                die_of_usage("PID %d is given twice", pids[i]);
        read_binding(pids[i], cpus);
        const char *list = text_of(cpus, TOPOIDX_LIST);
        if (!add_rank(job, (struct rank){.number = i}, (struct span){host, strlen(host)}, FORM_LIST,
                      (struct span){list, strlen(list)}))
            die("%s", job->error);
    }
    if (!divide_job(job) || !resolve_bindings(job, t, (struct set_syntax){}))
        die("%s", job->error);
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    struct job job = {};
    if (arguments->pid)
        read_processes(t, arguments, &job);
    else
        read_file(t, arguments, &job);
    topoidx_t *theirs = arguments->pid ? open_in_their_cpuset(t, arguments) : nullptr;
    struct checker checker;
    open_checker(&checker, theirs ?: t, arguments, &job);
    if (arguments->json)
        print_findings_as_json(&checker);
    else
        print_findings(&checker);
    close_checker(&checker);
    topoidx_close(theirs);
    free_job(&job);
    return checker.has_problem;
}

const struct command check_job_command = {
    .name = "check-job",
    .usage = "FILE | --pid PID...",
    .summary = "draw a job's bindings, and find what is wrong",
    .group = GROUP_JOBS,
    .takes = TAKES_GPUS | TAKES_PID | READS_SETS,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .devices = DEVICES_WITH_GPUS,
    .run = run,
};
