/* From the text of each binding to its CPUs. */
#include <stdlib.h>
#include <string.h>

#include "io/sets.h"
#include "job/open_mpi.h"

struct resolver {
    struct open_mpi_view view;
    struct set_syntax syntax;
    topoidx_set_t *cpus;
};

static int resolve_set(const struct resolver *resolver, const char *text)
{
    const topoidx_t *t = resolver->view.t;
    topoidx_space_t from = resolver->syntax.from;
    topoidx_set_t *cpus = resolver->cpus;
    int result = is_all(text) ? topoidx_get_ids(t, from, cpus)
                              : parse_set(cpus, text, resolver->syntax.format);
    return result < 0 ? result : topoidx_translate_set(t, from, cpus, TOPOIDX_PHYSICAL, cpus, 0);
}

static bool resolve(const struct resolver *resolver, const char *word, struct job *job)
{
    topoidx_set_t *cpus = resolver->cpus;
    enum form form = (enum form)word[0];
    const char *text = word + 1;
    int result = 0;
    if (form == FORM_GARBLED)
        return refuse_job(job,
                          "cannot read '%.40s' in the list of srun's --cpu-bind; give the whole "
                          "list in one piece, after its map_cpu: or mask_cpu:",
                          text);
    if (form == FORM_UNBOUND)
        result = topoidx_set_copy(cpus, resolver->view.allowed);
    else if (form == FORM_SET)
        result = resolve_set(resolver, text);
    else if (form == FORM_MASK || form == FORM_LIST)
        result = topoidx_set_parse(cpus, text, form == FORM_MASK ? TOPOIDX_MASK : TOPOIDX_LIST);
    else if (!resolve_open_mpi(&resolver->view, form, text, cpus, job))
        return false;

    if (result < 0 || topoidx_locality(resolver->view.t, cpus, nullptr) < 0)
        return refuse_job(job,
                          "the binding does not fit this machine: %s; give the host's own "
                          "machine with -i",
                          topoidx_last_error());
    return topoidx_set_count(cpus) || refuse_job(job, "the binding has no CPU");
}

static bool resolve_all(const struct resolver *resolver, struct job *job)
{
    for (size_t i = 0; i < job->bindings.count; i++) {
        if (!job->bindings.all[i].is_used)
            continue;
        job->line = job->bindings.all[i].line;
        if (!resolve(resolver, job->bindings.all[i].text, job))
            return false;
        topoidx_set_to_cpu_set(resolver->cpus, job->masks + i * job->mask_size, job->mask_size);
    }
    job->line = 0;
    return true;
}

/* Up to 5.0.3, Open MPI's cores are logical. One log has one version, so all are read one way. */
static bool resolve_either_way(const struct resolver *resolver, struct job *job)
{
    if (resolve_all(resolver, job))
        return true;
    char error[sizeof job->error];
    memcpy(error, job->error, sizeof error);
    job->has_logical_cores = true;
    if (job->by_open_mpi && resolve_all(resolver, job))
        return true;
    memcpy(job->error, error, sizeof error);
    return false;
}

/* A set takes over 500 bytes, and a mask of 256 CPUs takes 32. */
static bool make_masks(struct job *job, const topoidx_set_t *online)
{
    int last = 0;
    for (int pu = -1; (pu = topoidx_set_next(online, pu)) >= 0;)
        last = pu;
    job->mask_size = ((size_t)last / 64 + 1) * sizeof(uint64_t);
    if (job->kept + job->bindings.count * job->mask_size > MAX_WORDS_KEPT)
        return refuse_job(job, "its different bindings are past the limit of %zu MiB",
                          MAX_WORDS_KEPT >> 20);
    job->masks = calloc(job->bindings.count, job->mask_size);
    return job->masks || refuse_job(job, "out of memory");
}

bool resolve_bindings(struct job *job, const topoidx_t *t, struct set_syntax syntax)
{
    struct resolver resolver = {.syntax = syntax, .cpus = topoidx_set_new()};
    bool is_done = open_view(&resolver.view, t) && topoidx_get_online(t, resolver.cpus) >= 0
                       ? make_masks(job, resolver.cpus) && resolve_either_way(&resolver, job)
                       : refuse_job(job, "out of memory");
    close_view(&resolver.view);
    topoidx_set_free(resolver.cpus);
    return is_done;
}

int get_rank_cpus(const struct job *job, const struct rank *rank, topoidx_set_t *cpus)
{
    return topoidx_set_from_cpu_set(cpus, job->masks + (size_t)rank->binding * job->mask_size,
                                    job->mask_size);
}
