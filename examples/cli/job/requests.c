#include "job/requests.h"

#include <stdio.h>
#include <stdlib.h>

#include "job/scan.h"

#define LIST_ENDS " \t\"'`;)\\"

/* srun takes these among the entries. */
static bool skip_keyword(const char **at)
{
    return skip(at, "verbose") || skip(at, "quiet") || skip(at, "v") || skip(at, "q");
}

/* "0x0f*2" or "4*2". An id may be in hex. */
static bool add_entry(struct job *job, const char **at, enum list_type type, struct rank *rank)
{
    const char *start = *at;
    bool is_hex = skip(at, "0x") || skip(at, "0X");
    struct span value = scan_run(at, is_hex || type == LIST_OF_MASKS ? HEX_DIGITS : DECIMAL_DIGITS);
    int repeats = 1;
    if (!value.length || (skip(at, "*") && (!scan_number(at, &repeats) || !repeats)) ||
        (**at && **at != ',')) {
        *at = strchr(start, '\0');
        return add_rank(job, *rank, (struct span){"", 0}, FORM_GARBLED, span_between(start, *at));
    }
    if (repeats > MAX_HOST_RANKS - rank->number)
        return refuse_job(job, "past the limit of %d ranks on a host", MAX_HOST_RANKS);

    char id[24];
    if (type == LIST_OF_IDS) {
        snprintf(id, sizeof id, "%lu", strtoul(value.start, nullptr, is_hex ? 16 : 10));
        value = (struct span){id, strlen(id)};
    }
    for (; repeats--; rank->number++)
        if (!add_rank(job, *rank, (struct span){"", 0}, type == LIST_OF_IDS ? FORM_LIST : FORM_MASK,
                      value))
            return false;
    return true;
}

static bool add_list(struct job *job, const char *list, enum list_type type, bool is_echo)
{
    struct rank rank = {.is_echo = is_echo};
    for (const char *at = list; *at; skip(&at, ","))
        if (!skip_keyword(&at) && !add_entry(job, &at, type, &rank))
            return false;
    return true;
}

/* Takes the list over. */
static bool add_variable(struct requests *requests, char *list, enum list_type type,
                         struct job *job)
{
    bool is_new =
        !requests->latest || type != requests->latest_type || strcmp(list, requests->latest) != 0;
    free(requests->latest);
    requests->latest = list;
    requests->latest_type = type;
    return !is_new || type == LIST_OF_OTHERS || add_list(job, list, type, true);
}

bool end_requests(struct requests *requests, struct job *job)
{
    char *list = requests->waiting;
    if (!list)
        return true;
    requests->waiting = nullptr;
    size_t line = job->line;
    job->line = requests->waiting_line;
    bool added = add_variable(requests, list, requests->type, job);
    job->line = line;
    return added;
}

/* A list that the shell has yet to fill in, or that stands in a manual, tells nothing. */
static bool is_list(struct span text)
{
    return isxdigit((unsigned char)*text.start) && !memchr(text.start, '$', text.length);
}

static struct span scan_list(const char **at)
{
    *at += strspn(*at, "\"'");
    struct span list = {*at, strcspn(*at, LIST_ENDS)};
    *at += list.length;
    /* It may end a sentence. */
    if (list.length > 1 && (*at)[-1] == '.' && (*at)[-2] != '.')
        list.length--;
    return list;
}

static bool read_type(struct requests *requests, const char *at, struct job *job)
{
    at += strspn(at, "\"'");
    requests->type = skip(&at, "map_cpu")    ? LIST_OF_IDS
                     : skip(&at, "mask_cpu") ? LIST_OF_MASKS
                                             : LIST_OF_OTHERS;
    requests->type_comes_first |= !requests->has_list;
    return end_requests(requests, job);
}

/* An environment's order is arbitrary, but the same all through a log. */
static bool read_list(struct requests *requests, const char *at, struct job *job)
{
    struct span list = scan_list(&at);
    requests->has_list = true;
    if (!is_list(list))
        return true;
    const char *waiting = requests->waiting;
    if (waiting && strlen(waiting) == list.length && !memcmp(waiting, list.start, list.length))
        return true;
    if (!end_requests(requests, job))
        return false;
    if (!(requests->waiting = strndup(list.start, list.length)))
        return refuse_job(job, "out of memory");
    requests->waiting_line = job->line;
    return !requests->type_comes_first || end_requests(requests, job);
}

static bool has(struct span text, const char *word)
{
    return memmem(text.start, text.length, word, strlen(word));
}

/* "--cpu-bind=verbose,mask_cpu:0f,f0", or the same value in a variable. */
static bool read_options(struct requests *requests, const char *line, struct job *job)
{
    for (const char *at = line, *before = line; (at = strstr(at, "_cpu:")); before = at) {
        bool is_map = at - line >= 3 && !strncmp(at - 3, "map", 3);
        bool is_mask = at - line >= 4 && !strncmp(at - 4, "mask", 4);
        at += strlen("_cpu:");
        struct span list = scan_list(&at), option = span_between(before, at);
        if (!(is_map || is_mask) || !is_list(list))
            continue;
        char *text = strndup(list.start, list.length);
        if (!text)
            return refuse_job(job, "out of memory");
        enum list_type type = is_map ? LIST_OF_IDS : LIST_OF_MASKS;
        bool added;
        if (has(option, "--cpu-bind") || has(option, "--cpu_bind")) {
            bool is_verbose = has(option, "verbose") || has(option, "=v,") || has(list, ",v");
            added = add_list(job, text, type, is_verbose);
            free(text);
        } else {
            added = add_variable(requests, text, type, job);
        }
        if (!added)
            return false;
    }
    return true;
}

bool read_requests(struct requests *requests, const char *line, struct job *job)
{
    const char *type = strstr(line, "SLURM_CPU_BIND_TYPE"), *list;
    if (type && skip(&type, "SLURM_CPU_BIND_TYPE = ") && !read_type(requests, type, job))
        return false;
    list = strstr(line, "SLURM_CPU_BIND_LIST");
    if (list && skip(&list, "SLURM_CPU_BIND_LIST =") && !read_list(requests, list, job))
        return false;
    return read_options(requests, line, job);
}

void free_requests(struct requests *requests)
{
    free(requests->waiting);
    free(requests->latest);
}
