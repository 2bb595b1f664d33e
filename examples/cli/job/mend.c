/* The `place` command that would mend a host, ready for a shell. */
#include <stdio.h>
#include <string.h>

#include "io/messages.h"
#include "io/sets.h"
#include "io/source.h"
#include "job/checker.h"

#define SAFE_IN_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@"

static void print_option(const char *name, const char *value)
{
    if (!value)
        return;
    AUTO_FREE char *text = printable("%s", value);
    const char *quote = *text && !text[strspn(text, SAFE_IN_SHELL)] ? "" : "'";
    printf(" %s %s", name, quote);
    for (const char *at = text; *at; at++)
        if (*at == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*at);
    fputs(quote, stdout);
}

/* The cores that every rank has, which its threads are counted on, or 0 if that cannot stay. */
static int size_to_keep(const struct checker *checker, int all_cores)
{
    const struct judged_host *host = &checker->judged;
    int cores = host->ranks[0].cores;
    for (size_t i = 1; i < host->count; i++)
        if (host->ranks[i].cores != cores)
            return 0;
    return (size_t)cores * host->count <= (size_t)all_cores ? cores : 0;
}

/* Whether each GPU's nodes have that many cores for all the ranks that are to run there. */
static bool fits_near_gpus(const struct checker *checker, int cores)
{
    const struct judged_host *host = &checker->judged;
    AUTO_SET near = new_set();
    for (size_t i = 0; checker->gpu_cpus && i < host->count; i++) {
        const topoidx_set_t *cpus = host->ranks[i].gpu_cpus;
        if (i && cpus == host->ranks[i - 1].gpu_cpus)
            continue;
        int wanted = 0;
        for (size_t j = 0; j < host->count; j++)
            wanted += topoidx_set_is_subset(host->ranks[j].gpu_cpus, cpus) ? cores : 0;
        must(topoidx_set_copy(near, cpus));
        must(topoidx_set_intersect(near, host->available));
        must(topoidx_translate_set(checker->t, TOPOIDX_PHYSICAL, near,
                                   TOPOIDX_LOGICAL | TOPOIDX_CORE, near, 0));
        if (topoidx_set_count(near) < wanted)
            return false;
    }
    return true;
}

/* How many objects of a space the host's CPUs touch, or an error code. */
static int count_in(const struct checker *checker, topoidx_space_t space)
{
    AUTO_SET ids = new_set();
    int result = topoidx_translate_set(checker->t, TOPOIDX_PHYSICAL, checker->judged.available,
                                       space, ids, TOPOIDX_SKIP_MISSING);
    return result < 0 ? result : topoidx_set_count(ids);
}

/* `place` would give such a rank the same far CPUs again. */
static bool has_gpu_out_of_reach(const struct checker *checker)
{
    const struct judged_host *host = &checker->judged;
    for (size_t i = 0; checker->gpu_cpus && i < host->count; i++)
        if (host->ranks[i].problems & 1U << FAR_GPU &&
            !topoidx_set_intersects(host->ranks[i].gpu_cpus, host->available))
            return true;
    return false;
}

void print_mend(const struct checker *checker)
{
    const struct arguments *arguments = checker->arguments;
    const struct judged_host *host = &checker->judged;
    const struct job *job = checker->job;
    enum form form = (enum form) * job->bindings.all[checker->host->ranks->binding].text;
    bool is_from_slurm =
        form == FORM_UNBOUND ? !job->by_open_mpi : form == FORM_MASK || form == FORM_LIST;
    /* srun gets only the CPUs that Slurm schedules, which the source may not tell. */
    int cpus = count_in(checker, TOPOIDX_ABSTRACT);
    bool for_srun = is_from_slurm && !arguments->pid && cpus >= 0;
    int all_cores =
        for_srun ? count_in(checker, TOPOIDX_ABSTRACT | TOPOIDX_CORE) : host->available_cores;
    if (!for_srun)
        cpus = topoidx_set_count(host->available);
    if (host->count > (size_t)cpus) {
        printf("No binding mends it: run at most %d rank%s on a host, one for each CPU.\n", cpus,
               cpus > 1 ? "s" : "");
        return;
    }
    if (has_gpu_out_of_reach(checker)) {
        puts("No binding mends it: none of the job's CPUs is near some of these GPUs.");
        return;
    }
    fputs("To mend it: topoidx", stdout);
    print_option("-i", arguments->source);
    print_option("--allowed", host->leaves_allowed ? "all" : arguments->allowed);
    print_option("--threads-per-core", arguments->threads_per_core);
    printf("%s%s place -n %zu", arguments->partial ? " --partial" : "",
           arguments->allow_ecores ? " --allow-ecores" : "", host->count);
    int cores = size_to_keep(checker, all_cores);
    if (cores && fits_near_gpus(checker, cores))
        printf(" -c %d", cores);
    print_option("--gpus", arguments->gpus);

    if (for_srun)
        print_option("--for", "srun");
    else if (job->by_open_mpi && host->count <= (size_t)host->available_cores)
        print_option("--for", "openmpi"); /* a rankfile cannot split a core */
    /* Without a SET, place would divide its own binding. */
    if (is_this_machine(arguments) || arguments->pid)
        printf(" %s", text_of(host->available, TOPOIDX_LIST));
    putchar('\n');
}
