#include "job/tasks.h"

#include "job/scan.h"

/* The number of "--name=4", "--name 4" or "-n4", or 0. A range, such as "-N 2-4", tells nothing. */
static int value_of(const char *start, const char *end, const char *name)
{
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), name, strlen(name)));) {
        bool starts_word = at > start && isblank((unsigned char)at[-1]);
        at += strlen(name);
        const char *digits = at + strspn(at, "= \t");
        int value;
        if (starts_word && scan_number(&digits, &value) &&
            (!*digits || isblank((unsigned char)*digits)))
            return value;
    }
    return 0;
}

/* srun's own options end at the first word that is neither an option nor an option's value. */
static const char *end_of_options(const char *at)
{
    for (bool may_be_value = true; *(at += strspn(at, " \t"));) {
        size_t length = strcspn(at, " \t");
        if (*at != '-' && (!may_be_value || memchr(at, '/', length)))
            break;
        may_be_value = *at == '-' && !memchr(at, '=', length);
        at += length;
    }
    return at;
}

int tasks_on_host(const char *line, struct job *job)
{
    const char *start = strstr(line, "srun ");
    if (!start)
        return 0;
    const char *end = end_of_options(start);
    int on_host = value_of(start, end, "--ntasks-per-node");
    int all = value_of(start, end, "--ntasks") ?: value_of(start, end, "-n");
    int nodes = value_of(start, end, "--nodes") ?: value_of(start, end, "-N");
    if (on_host)
        return all && all < on_host ? all : on_host;
    if (all && nodes)
        return (all - 1) / nodes + 1;
    job->unplaced_tasks = all;
    return 0;
}
