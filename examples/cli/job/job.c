#include "job/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static constexpr size_t WORD_OVERHEAD = 128; /* its entry in the hash table, and its index */

bool refuse_job(struct job *job, const char *format, ...)
{
    int used = job->line ? snprintf(job->error, sizeof job->error, "line %zu: ", job->line) : 0;
    va_list values;
    va_start(values, format);
    vsnprintf(job->error + used, sizeof job->error - (size_t)used, format, values);
    va_end(values);
    return false;
}

/* An array with room for one more than `count`, or NULL. */
static void *with_room(void *array, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return array;
    size_t larger = count ? 2 * count : 64;
    array = reallocarray(array, larger, item_size);
    if (array)
        *capacity = larger;
    return array;
}

static bool find_word(struct job *job, struct words *words, const char *text, int *index)
{
    json_t *known = json_object_get(words->indexes, text);
    *index = known ? (int)json_integer_value(known) : (int)words->count;
    if (known)
        return true;
    job->kept += strlen(text) + WORD_OVERHEAD;
    if (job->kept > MAX_WORDS_KEPT)
        return refuse_job(job, "its different hosts and bindings are past the limit of %zu MiB",
                          MAX_WORDS_KEPT >> 20);
    struct word *all = with_room(words->all, words->count, &words->capacity, sizeof *all);
    if (!all)
        return refuse_job(job, "out of memory");
    words->all = all;
    if (!words->indexes)
        words->indexes = json_object();
    if (json_object_set_new_nocheck(words->indexes, text, json_integer(*index)) < 0)
        return refuse_job(job, "out of memory");
    const char *kept = json_object_iter_key(json_object_iter_at(words->indexes, text));
    all[words->count++] = (struct word){.text = kept, .line = job->line};
    return true;
}

bool add_rank(struct job *job, struct rank rank, struct span host, enum form form,
              struct span binding)
{
    if (job->rank_count == MAX_RANKS || rank.number >= MAX_RANKS)
        return refuse_job(job, "past the limit of %d ranks", MAX_RANKS);
    if (host.length > MAX_HOST_NAME)
        return refuse_job(job, "the host's name is past the limit of %zu bytes", MAX_HOST_NAME);
    struct rank *ranks = with_room(job->ranks, job->rank_count, &job->rank_capacity, sizeof *ranks);
    if (!ranks)
        return refuse_job(job, "out of memory");
    job->ranks = ranks;

    char name[MAX_HOST_NAME + 1], *key = malloc(binding.length + 2);
    if (!key)
        return refuse_job(job, "out of memory");
    *(char *)mempcpy(name, host.start, host.length) = '\0';
    *key = form;
    *(char *)mempcpy(key + 1, binding.start, binding.length) = '\0';
    bool found = find_word(job, &job->host_names, name, &rank.host) &&
                 find_word(job, &job->bindings, key, &rank.binding);
    free(key);
    if (found)
        ranks[job->rank_count++] = rank;
    return found;
}

const char *name_of_host(const struct job *job, const struct host *host)
{
    return job->host_names.all[host->ranks->host].text;
}

void free_job(struct job *job)
{
    json_decref(job->host_names.indexes);
    json_decref(job->bindings.indexes);
    free(job->host_names.all);
    free(job->bindings.all);
    free(job->ranks);
    free(job->hosts);
    free(job->masks);
}
