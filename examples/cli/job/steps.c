/* Which ranks ran together: a log's steps, and each step's hosts. */
#include <stdlib.h>

#include "job/job.h"

static void drop_echoes(struct job *job)
{
    size_t kept = 0;
    for (size_t i = 0; i < job->rank_count; i++)
        if (!job->ranks[i].is_echo || !job->by_slurm)
            job->ranks[kept++] = job->ranks[i];
    job->rank_count = kept;
    for (size_t i = 0; i < kept; i++)
        job->bindings.all[job->ranks[i].binding].is_used = true;
}

static int highest_number(const struct rank *first, const struct rank *end)
{
    int highest = 0;
    for (; first < end; first++)
        highest = first->number > highest ? first->number : highest;
    return highest;
}

/*
 * Ranks report in any order. After a step of rank 0 alone, "2 0 1" is one step, though only 0 comes
 * again. So the last ranks before a border move over it, if that leaves the earlier step with no
 * gap in its ranks, and the two with fewer gaps than before. Returns the new border.
 */
static struct rank *settle_border(struct rank *first, struct rank *border, const struct rank *end,
                                  const int *steps_seen)
{
    int step = border->step;
    struct rank *movable = border;
    while (steps_seen[movable[-1].number] != step + 1)
        movable--; /* it stops at the rank that came again, if not before */

    /* The ranks are as many either way, so fewer gaps are a lower sum of the highest ranks. */
    int highest_before = highest_number(first, border), highest_after = highest_number(border, end);
    int highest_of_both = highest_before > highest_after ? highest_before : highest_after;
    int highest = highest_number(first, movable);
    struct rank *settled = movable;
    for (; settled < border; settled++) {
        if (highest + 1 == settled - first &&
            highest + highest_of_both < highest_before + highest_after)
            break;
        highest = settled->number > highest ? settled->number : highest;
    }
    for (struct rank *moved = settled; moved < border; moved++)
        moved->step = step;
    return settled;
}

static bool number_steps(struct job *job)
{
    struct rank *end = job->ranks + job->rank_count, *first = job->ranks, *border = first;
    /* For each number, one more than the latest step that has it. */
    int *steps_seen = calloc((size_t)highest_number(first, end) + 1, sizeof *steps_seen);
    if (!steps_seen)
        return refuse_job(job, "out of memory");
    int step = 0;
    for (struct rank *rank = first;; rank++) {
        if (rank == end || steps_seen[rank->number] == step + 1) {
            if (step)
                first = settle_border(first, border, rank, steps_seen);
            border = rank;
            step++;
        }
        if (rank == end)
            break;
        rank->step = step;
        steps_seen[rank->number] = step + 1;
    }
    free(steps_seen);
    return true;
}

static int compare_ranks(const void *left, const void *right)
{
    const struct rank *a = left, *b = right;
    if (a->step != b->step)
        return a->step - b->step;
    return a->host != b->host ? a->host - b->host : a->number - b->number;
}

static int compare_hosts(const void *left, const void *right)
{
    const struct rank *a = ((const struct host *)left)->ranks;
    const struct rank *b = ((const struct host *)right)->ranks;
    return a->step != b->step ? a->step - b->step : a->number - b->number;
}

static bool starts_host(const struct job *job, size_t i)
{
    const struct rank *ranks = job->ranks;
    return !i || ranks[i].step != ranks[i - 1].step || ranks[i].host != ranks[i - 1].host;
}

/* The ranks are in the order of their steps. Within one, no number comes twice. */
static void find_lacking(struct job *job)
{
    job->lacking_step = -1;
    for (const struct rank *first = job->ranks, *end = first; first < job->ranks + job->rank_count;
         first = end) {
        while (end < job->ranks + job->rank_count && end->step == first->step)
            end++;
        int lacking = highest_number(first, end) + 1 - (int)(end - first);
        if (lacking) {
            job->lacking_step = first->step;
            job->lacking_count = lacking;
            return;
        }
    }
}

bool divide_job(struct job *job)
{
    drop_echoes(job);
    if (!number_steps(job))
        return false;
    qsort(job->ranks, job->rank_count, sizeof *job->ranks, compare_ranks);
    find_lacking(job);
    size_t count = 1;
    for (size_t i = 1; i < job->rank_count; i++)
        count += starts_host(job, i);
    if (!(job->hosts = calloc(count, sizeof *job->hosts)))
        return refuse_job(job, "out of memory");
    for (size_t i = 0; i < job->rank_count; i++) {
        if (starts_host(job, i))
            job->hosts[job->host_count++].ranks = &job->ranks[i];
        struct host *host = &job->hosts[job->host_count - 1];
        if (++host->count > MAX_HOST_RANKS)
            return refuse_job(job, "past the limit of %d ranks on a host", MAX_HOST_RANKS);
        if (host->count > job->most_host_ranks)
            job->most_host_ranks = host->count;
    }
    qsort(job->hosts, job->host_count, sizeof *job->hosts, compare_hosts);
    return true;
}
