/* The answer for a whole job. */
#include <stdio.h>

#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"
#include "job/checker.h"

static constexpr size_t MOST_HOSTS_NAMED = 4;

/* For the caller to free. */
static char *describe_cpuset(const struct checker *checker)
{
    AUTO_SET allowed = new_set();
    must(topoidx_get_allowed(checker->t, allowed));
    return printable("The job's cpuset is taken to be CPUs %s%s.%s", text_of(allowed, TOPOIDX_LIST),
                     checker->arguments->allowed ? "" : "; --allowed gives another",
                     checker->job->has_logical_cores
                         ? " Its cores fit only as logical ids, which Open MPI gave up to 5.0.3."
                         : "");
}

static json_t *json_of_finding(const struct checker *checker, enum problem problem)
{
    const struct host *host = checker->host;
    json_t *ranks = json_array();
    for (size_t i = 0; i < host->count; i++)
        if (checker->judged.ranks[i].problems & 1U << problem)
            append(ranks, json_integer(host->ranks[i].number));
    AUTO_FREE char *name = printable("%s", name_of_host(checker->job, host));
    return json_pack("{si ss? ss so}", "step", host->ranks->step, "host", *name ? name : nullptr,
                     "problem", problem_names[problem], "ranks", ranks);
}

void print_findings_as_json(struct checker *checker)
{
    const struct job *job = checker->job;
    if (job->rests_on_allowed && (!checker->arguments->allowed || job->has_logical_cores)) {
        AUTO_FREE char *cpuset = describe_cpuset(checker);
        note("%s", cpuset);
    }
    json_t *findings = json_array();
    for (const struct host *host = job->hosts; host < job->hosts + job->host_count; host++) {
        check_host(checker, host);
        for (enum problem problem = 0; problem < PROBLEM_COUNT; problem++)
            if (checker->problems & 1U << problem)
                append(findings, json_of_finding(checker, problem));
    }
    print_json(findings);
}

/* Findings are equal if the hosts' first ranks have the same problems, and their second, and so on.
 */
static void join_group(struct checker *checker, json_t *groups, size_t index)
{
    check_host(checker, &checker->job->hosts[index]);
    size_t count = checker->problems ? checker->judged.count : 0;
    AUTO_FREE char *key = must_have(calloc(count + 1, 1));
    for (size_t i = 0; i < count; i++)
        key[i] = (char)('@' + checker->judged.ranks[i].problems);
    if (!json_object_get(groups, key))
        put(groups, key, json_array());
    append(json_object_get(groups, key), json_integer((json_int_t)index));
}

static const struct host *member(const struct job *job, const json_t *group, size_t position)
{
    return &job->hosts[json_integer_value(json_array_get(group, position))];
}

static void print_heading(const struct checker *checker, const json_t *group)
{
    const struct job *job = checker->job;
    const struct host *host = checker->host;
    putchar('\n');
    if (job->hosts[job->host_count - 1].ranks->step)
        printf("Step %d: ", host->ranks->step);
    printf("%zu rank%s", host->count, host->count == 1 ? "" : "s");
    size_t count = json_array_size(group);
    for (size_t i = 0; i < count && i < MOST_HOSTS_NAMED; i++) {
        AUTO_FREE char *name = printable("%s", name_of_host(job, member(job, group, i)));
        printf("%s%s",
               !i       ? " on "
               : i == 1 ? ", and the same findings on "
                        : ", ",
               *name ? name : "a host");
    }
    if (count > MOST_HOSTS_NAMED)
        printf(" and %zu more", count - MOST_HOSTS_NAMED);
    puts(":");
}

void print_findings(struct checker *checker)
{
    const struct job *job = checker->job;
    AUTO_FREE char *cpuset = describe_cpuset(checker);
    puts(cpuset);
    for (size_t next = 0; next < job->host_count;) {
        AUTO_JSON groups = must_have(json_object());
        int step = job->hosts[next].ranks->step;
        while (next < job->host_count && job->hosts[next].ranks->step == step)
            join_group(checker, groups, next++);
        const char *key;
        json_t *group;
        json_object_foreach (groups, key, group) {
            check_host(checker, member(job, group, 0));
            print_heading(checker, group);
            explain_host(checker);
            check_output();
        }
    }
}
