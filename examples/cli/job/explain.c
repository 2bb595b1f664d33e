/* One host's findings, for a person. */
#include <stdio.h>
#include <string.h>

#include "io/messages.h"
#include "io/sets.h"
#include "job/checker.h"
#include "picture/picture.h"

struct row_parts {
    char label[48], note[64];
    topoidx_set_t *faulty;
};

static bool has(const struct judged_rank *rank, enum problem problem)
{
    return rank->problems & 1U << problem;
}

/* Replaces `out` with the threads of the cores on which ranks with that problem meet. */
static void find_shared_cores(const struct checker *checker, topoidx_set_t *out)
{
    AUTO_SET seen = new_set();
    AUTO_SET siblings = new_set();
    for (size_t i = 0; i < checker->judged.count; i++) {
        const struct judged_rank *rank = &checker->judged.ranks[i];
        if (!has(rank, SHARED_CORE))
            continue;
        must(widen_to(checker->t, TOPOIDX_CORE, rank->cpus, siblings));
        must(topoidx_set_subtract(siblings, rank->cpus));
        must(topoidx_set_union(out, siblings));
        must(topoidx_set_union(seen, rank->cpus));
    }
    must(topoidx_set_intersect(out, seen));
}

/* Takes from a rank's CPUs those of the node that has most of them, which leaves the strays. */
static void keep_strays(const topoidx_t *t, topoidx_set_t *cpus)
{
    constexpr topoidx_space_t NODES = TOPOIDX_LOGICAL | TOPOIDX_HOME_NUMA;
    AUTO_SET nodes = new_set();
    AUTO_SET here = new_set();
    AUTO_SET most = new_set();
    must(topoidx_translate_set(t, TOPOIDX_PHYSICAL, cpus, NODES, nodes, TOPOIDX_SKIP_MISSING));
    for (int node = -1; (node = topoidx_set_next(nodes, node)) >= 0;) {
        topoidx_set_clear(here);
        must(topoidx_set_add(here, node));
        must(topoidx_translate_set(t, NODES, here, TOPOIDX_PHYSICAL, here, 0));
        must(topoidx_set_intersect(here, cpus));
        if (topoidx_set_count(here) > topoidx_set_count(most))
            must(topoidx_set_copy(most, here));
    }
    must(topoidx_set_subtract(cpus, most));
}

static topoidx_set_t *find_faulty(const struct checker *checker, const struct judged_rank *rank,
                                  const topoidx_set_t *shared_cores)
{
    topoidx_set_t *faulty = new_set();
    if (has(rank, UNBOUND) || has(rank, FAR_GPU) || has(rank, SPANS_NUMA))
        must(topoidx_set_copy(faulty, rank->cpus));
    if (has(rank, SPANS_NUMA) && !has(rank, FAR_GPU))
        keep_strays(checker->t, faulty);
    if (has(rank, OVERLAP))
        must(topoidx_set_union(faulty, checker->judged.shared));
    if (has(rank, SHARED_CORE))
        must(topoidx_set_union(faulty, shared_cores));
    must(topoidx_set_intersect(faulty, rank->cpus));
    return faulty;
}

static void draw(const struct checker *checker, const topoidx_set_t *shared_cores)
{
    size_t count = checker->judged.count;
    AUTO_FREE struct picture_row *rows = must_have(calloc(count, sizeof *rows));
    AUTO_FREE struct row_parts *parts = must_have(calloc(count, sizeof *parts));
    for (size_t i = 0; i < count; i++) {
        const struct judged_rank *rank = &checker->judged.ranks[i];
        struct row_parts *part = &parts[i];
        int used =
            snprintf(part->label, sizeof part->label, "rank %d", checker->host->ranks[i].number);
        if (checker->arguments->pid)
            snprintf(part->label + used, sizeof part->label - (size_t)used, " [%d]",
                     parse_count(checker->arguments->operands[i], "PID"));
        char *end = part->note;
        for (enum problem problem = 0; problem < PROBLEM_COUNT; problem++)
            if (has(rank, problem))
                end = stpcpy(stpcpy(end, end == part->note ? "" : " "), problem_names[problem]);
        part->faulty = find_faulty(checker, rank, shared_cores);
        rows[i] = (struct picture_row){part->label, rank->cpus, part->faulty, rank->gpu_cpus,
                                       rank->problems ? part->note : nullptr};
    }
    print_picture(checker->t, checker->judged.available, rows, count);
    for (size_t i = 0; i < count; i++)
        topoidx_set_free(parts[i].faulty);
}

/* Prints "overlap: ranks 0-3,8", and returns how many they are. Ranks outgrow a set's ids. */
static size_t print_subject(const struct checker *checker, enum problem problem)
{
    const struct judged_rank *judged = checker->judged.ranks;
    const struct rank *ranks = checker->host->ranks;
    size_t total = 0, count = checker->judged.count;
    for (size_t i = 0; i < count; i++)
        total += has(&judged[i], problem);
    printf("%s: rank%s", problem_names[problem], total > 1 ? "s" : "");
    char separator = ' ';
    for (size_t i = 0; i < count; i++) {
        if (!has(&judged[i], problem))
            continue;
        size_t first = i;
        while (i + 1 < count && has(&judged[i + 1], problem) &&
               ranks[i + 1].number == ranks[i].number + 1)
            i++;
        printf("%c%d", separator, ranks[first].number);
        if (i > first)
            printf("-%d", ranks[i].number);
        separator = ',';
    }
    return total;
}

static void print_sentence(const struct checker *checker, enum problem problem,
                           const topoidx_set_t *shared_cores)
{
    const struct judged_host *host = &checker->judged;
    bool is_one = print_subject(checker, problem) == 1;
    if (problem == UNBOUND)
        puts(" may run on any CPU, among the host's other ranks.");
    else if (problem == OVERLAP)
        printf(" take turns on CPU%s %s.\n", topoidx_set_count(host->shared) > 1 ? "s" : "",
               text_of(host->shared, TOPOIDX_LIST));
    else if (problem == SHARED_CORE)
        printf(" share cores (CPUs %s), though there are %d cores for %zu ranks.\n",
               text_of(shared_cores, TOPOIDX_LIST), host->available_cores, host->count);
    else if (problem == SPANS_NUMA)
        printf(" %s cores in several NUMA nodes, though each rank would fit within one.\n",
               is_one ? "has" : "have");
    else
        puts(is_one ? " has no CPU in the NUMA node of its GPU."
                    : " have no CPU in the NUMA nodes of their GPUs.");
}

void explain_host(const struct checker *checker)
{
    AUTO_SET shared_cores = new_set();
    find_shared_cores(checker, shared_cores);
    draw(checker, shared_cores);
    putchar('\n');
    if (checker->judged.leaves_allowed)
        puts("Ranks run outside that cpuset, so this host is judged on all its CPUs.");
    for (enum problem problem = 0; problem < PROBLEM_COUNT; problem++)
        if (checker->problems & 1U << problem)
            print_sentence(checker, problem, shared_cores);
    if (checker->problems)
        print_mend(checker);
    else
        puts("No problem found.");
}
