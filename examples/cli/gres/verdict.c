#include "gres/verdict.h"

#include <stdcountof.h>
#include <stdlib.h>
#include <string.h>

#include "gres/cores.h"
#include "io/cleanup.h"
#include "io/messages.h"
#include "io/sets.h"

struct trial {
    const topoidx_t *t;
    const struct gpu *gpu;
    topoidx_set_t *written, *all_cores;
    topoidx_set_t *meant; /* the cores that the author had in mind, as far as that shows */
};

static const struct misreading {
    topoidx_space_t space;
    const char *cause;
} misreadings[] = {
    {TOPOIDX_PHYSICAL, "these are P#, as nvidia-smi and lscpu print them, not Slurm's cores"},
    {TOPOIDX_ABSTRACT, "these are threads, not cores"},
};

/* Whether the ids, read in another space, name the GPU's place, or any if that is unknown. */
static bool explains(const struct trial *trial, topoidx_space_t space, bool exactly)
{
    const topoidx_t *t = trial->t;
    topoidx_set_t *meant = trial->meant;
    if (topoidx_translate_set(t, space, trial->written, ABSTRACT_CORES, meant, 0) < 0 ||
        topoidx_set_equals(meant, trial->written))
        return false;
    if (trial->gpu)
        return exactly ? topoidx_set_equals(meant, trial->gpu->near) ||
                             topoidx_set_equals(meant, trial->gpu->cores)
                       : topoidx_set_is_subset(meant, trial->gpu->near);
    if (exactly)
        return topoidx_set_equals(meant, trial->all_cores) ||
               is_one(t, ABSTRACT_CORES, meant, ABSTRACT_SOCKETS) ||
               is_one(t, ABSTRACT_CORES, meant, TOPOIDX_LOGICAL | TOPOIDX_HOME_NUMA);
    return socket_of(t, meant) >= 0;
}

static const char *find_misreading(const struct trial *trial, bool exactly)
{
    for (size_t i = 0; i < countof(misreadings); i++)
        if (explains(trial, misreadings[i].space, exactly))
            return misreadings[i].cause;
    return nullptr;
}

/* For a value that Slurm accepts. Returns the cause if it is wrong all the same. */
static const char *doubt_accepted(const struct trial *trial, const topoidx_set_t *near_any)
{
    const struct gpu *gpu = trial->gpu;
    if (!gpu) {
        topoidx_set_clear(trial->meant);
        bool lacks_gpu = near_any && !topoidx_set_intersects(near_any, trial->written);
        return lacks_gpu ? "this socket has no GPU" : nullptr;
    }
    if (topoidx_set_equals(trial->written, gpu->cores) ||
        topoidx_set_is_subset(trial->written, gpu->near))
        return nullptr;
    const char *misreading = find_misreading(trial, true);
    if (misreading || topoidx_set_intersects(trial->written, gpu->near))
        return misreading;
    return "these are another socket's cores, far from this GPU";
}

static const char *explain_refused(const struct trial *trial)
{
    static const char partial[] =
        "not a whole socket, so from Slurm 24.11 on the node fails to register";
    const topoidx_t *t = trial->t;
    bool in_range = topoidx_set_is_subset(trial->written, trial->all_cores);
    int sockets = widen(t, ABSTRACT_CORES, trial->written, ABSTRACT_SOCKETS, trial->meant);
    bool whole_sockets = topoidx_set_equals(trial->written, trial->meant);
    bool near = !trial->gpu || topoidx_set_is_subset(trial->written, trial->gpu->cores);
    if (in_range && sockets == 1 && near)
        return partial;
    if (whole_sockets && near)
        return "several sockets, where the newest Slurm takes one socket or all cores";
    const char *misreading = find_misreading(trial, true);
    if (misreading || (misreading = find_misreading(trial, false)))
        return misreading;
    topoidx_set_clear(trial->meant);
    if (!in_range)
        return nullptr;
    return sockets == 1 ? "these are part of another socket, far from this GPU" : partial;
}

/* Slurm reads less than people type: plain lists, in brackets or not. */
static const char *read_value(const char *value, topoidx_set_t *written)
{
    if (topoidx_set_parse(written, value, TOPOIDX_LIST) < 0)
        return topoidx_last_error();
    if (!topoidx_set_count(written))
        return "it is empty";
    return value[strspn(value, DIGITS ",-[]")] ? "Slurm reads only ids and ranges, as in 0-3,8"
                                               : nullptr;
}

/* The socket option under which the value would be one socket, and not far from the GPU. */
static const char *option_that_mends(const struct trial *trial)
{
    AUTO_SET pus = new_set();
    if (!topoidx_set_is_subset(trial->written, trial->gpu ? trial->gpu->near : trial->all_cores))
        return nullptr;
    /* By way of logical cores, since abstract ones may lack some threads. */
    must(topoidx_translate_set(trial->t, ABSTRACT_CORES, trial->written,
                               TOPOIDX_LOGICAL | TOPOIDX_CORE, pus, 0));
    must(topoidx_translate_set(trial->t, TOPOIDX_LOGICAL | TOPOIDX_CORE, pus, TOPOIDX_PHYSICAL, pus,
                               0));
    return option_that_keeps(trial->t, pus);
}

static void judge(const struct trial *trial, const topoidx_set_t *near_any, struct verdict *verdict)
{
    const topoidx_t *t = trial->t;
    bool has_all = topoidx_set_equals(trial->written, trial->all_cores);
    if (has_all || is_one(t, ABSTRACT_CORES, trial->written, ABSTRACT_SOCKETS)) {
        const char *cause = doubt_accepted(trial, near_any);
        verdict->wrong = cause != nullptr;
        verdict->socket = socket_of(t, trial->written);
        verdict->is_detected = trial->gpu && topoidx_set_equals(trial->written, trial->gpu->near);
        if (cause)
            verdict->cause = printable("%s", cause);
        else if (!trial->gpu)
            verdict->cause = printable("where its device sits is not known");
        else if (has_all && !topoidx_set_equals(trial->written, trial->gpu->cores))
            verdict->cause = printable("but it gives no affinity; the GPU's socket is %s",
                                       text_of(trial->gpu->cores, TOPOIDX_LIST));
        return;
    }
    const char *cause = explain_refused(trial);
    verdict->wrong = true;
    const char *option = option_that_mends(trial);
    if (option)
        verdict->cause = printable("%s, unless Slurm runs with %s", cause, option);
    else if (topoidx_set_is_subset(trial->written, trial->all_cores))
        verdict->cause = printable("%s", cause);
    else
        verdict->cause = printable("%s%sit goes past the last core, %d", cause ? cause : "",
                                   cause ? ", and " : "", topoidx_count(t, ABSTRACT_CORES) - 1);
}

void judge_cores(const topoidx_t *t, const char *value, const struct gpu *gpu,
                 const topoidx_set_t *near_any, struct verdict *verdict)
{
    struct trial trial = {t, gpu, new_set(), new_set(), new_set()};
    must(topoidx_get_ids(t, ABSTRACT_CORES, trial.all_cores));
    const char *unreadable = read_value(value, trial.written);
    *verdict =
        (struct verdict){.wrong = unreadable != nullptr, .located = gpu != nullptr, .socket = -1};
    if (unreadable)
        verdict->cause = printable("%s", unreadable);
    else
        judge(&trial, near_any, verdict);
    if (verdict->wrong &&
        (gpu || topoidx_set_intersects(trial.meant, near_any ? near_any : trial.all_cores)))
        accepted_cores(t, gpu ? gpu->near : trial.meant, verdict->better = new_set());
    topoidx_set_free(trial.written);
    topoidx_set_free(trial.all_cores);
    topoidx_set_free(trial.meant);
}

void free_verdict(struct verdict *verdict)
{
    free(verdict->cause);
    topoidx_set_free(verdict->better);
}
