#include "job/requests.h"

#include <stdio.h>
#include <stdlib.h>

#include "job/scan.h"
#include "job/tasks.h"

/* A backslash is no end: against a list, it joins the next line to it. */
#define LIST_ENDS " \t\"'`;)"

/* srun takes these among the entries. */
static bool skip_keyword(const char **at)
{
    return skip(at, "verbose") || skip(at, "quiet") || skip(at, "v") || skip(at, "q");
}

static bool add_garbled(struct job *job, struct rank rank, const char *text)
{
    return add_rank(job, rank, (struct span){"", 0}, FORM_GARBLED,
                    (struct span){text, strlen(text)});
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
        return add_garbled(job, *rank, start);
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

/* Slurm goes round a list until each of the host's `tasks` has an entry. 0 is one for each entry.
 */
static bool add_list(struct job *job, const char *list, enum list_type type, bool is_echo,
                     int tasks)
{
    struct rank rank = {.is_echo = is_echo};
    size_t first = job->rank_count;
    for (const char *at = list; *at; skip(&at, ","))
        if (!skip_keyword(&at) && !add_entry(job, &at, type, &rank))
            return false;
    if (strchr(list, '\0')[-1] == ',')
        return add_garbled(job, rank, ",");
    if (job->unplaced_tasks && job->unplaced_tasks <= rank.number) {
        tasks = job->unplaced_tasks; /* however they spread, no host uses a later entry */
        job->unplaced_tasks = 0;
    }
    if (!tasks || !rank.number || job->rank_count - first != (size_t)rank.number)
        return true;
    if (tasks > MAX_HOST_RANKS)
        return refuse_job(job, "past the limit of %d ranks on a host", MAX_HOST_RANKS);
    job->rank_count = first + (size_t)(tasks < rank.number ? tasks : rank.number);
    for (int entries = rank.number; rank.number < tasks; rank.number++) {
        const char *same =
            job->bindings.all[job->ranks[first + (size_t)(rank.number % entries)].binding].text;
        if (!add_rank(job, rank, (struct span){"", 0}, (enum form) * same,
                      (struct span){same + 1, strlen(same + 1)}))
            return false;
    }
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
    return !is_new || type == LIST_OF_OTHERS || add_list(job, list, type, true, 0);
}

bool end_requests(struct requests *requests, struct job *job)
{
    char *list = requests->waiting;
    if (!list)
        return true;
    requests->waiting = nullptr;
    size_t line = job->line;
    job->line = requests->waiting_line;
    /* Slurm writes masks with 0x, so bare digits without a type may be either. */
    bool is_unclear = !requests->has_type && !list[strspn(list, DECIMAL_DIGITS ",*")];
    bool added = is_unclear ? add_garbled(job, (struct rank){.is_echo = true}, list)
                            : add_variable(requests, list, requests->type, job);
    if (is_unclear)
        free(list);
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
    if (list.length && (*at)[-1] == '\\' && **at == '"')
        list.length--; /* an escaped quote */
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
    requests->has_type = true;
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
    for (const char *at = line, *before = line; (at = strcasestr(at, "_cpu:")); before = at) {
        bool is_map = at - line >= 3 && !strncasecmp(at - 3, "map", 3);
        bool is_mask = at - line >= 4 && !strncasecmp(at - 4, "mask", 4);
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
            added = add_list(job, text, type, is_verbose, tasks_on_host(line, job));
            free(text);
        } else {
            added = add_variable(requests, text, type, job);
        }
        if (!added)
            return false;
    }
    return true;
}

/* CPU_BIND="${CPU_BIND},fe00", or CPU_BIND+=",fe00" */
static bool adds_to_variable(const char *line)
{
    const char *at = strchr(line, '=');
    if (!at || at == line)
        return false;
    bool appends = at[-1] == '+';
    at += 1 + strspn(at + 1, "\"'");
    if (skip(&at, "$")) {
        appends = true;
        while (isalnum((unsigned char)*at) || (*at && strchr("_{}", *at)))
            at++;
    }
    return appends && at[0] == ',' && isxdigit((unsigned char)at[1]);
}

bool read_requests(struct requests *requests, const char *line, struct job *job)
{
    if (line[0] == '#' && line[1] == 's')
        return true; /* commented out, where root's prompt has a blank */
    if (requests->latest && adds_to_variable(line))
        return add_garbled(job, (struct rank){.is_echo = true}, line);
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
