/* How costs grow with the machine and with threads, and what a whole job start costs. */
#include <malloc.h>
#include <pthread.h>

#include "bench.h"
#include "open_mpi.h"

#define JOB_RANKS     128
#define THREAD_PASSES 20000

static struct machine *new_rome(int packages)
{
    char description[128];
    snprintf(description, sizeof description,
             "pack:%d group:4 [numa] l3:4 l2:4 l1:1 core:1 pu:2(indexes=2*%d:1*2)", packages,
             64 * packages);
    return new_machine(description);
}

static int index_topology(const struct machine *m)
{
    topoidx_t *t = nullptr;
    int result = topoidx_open_hwloc(&t, m->topology, nullptr);
    topoidx_close(t);
    return result;
}

WORK(our_share, index_topology(m))

static double our_time(const struct row *row, const struct machine *m)
{
    double ours, unused;
    struct row alone = {.name = row->name, .ours = row->ours};
    if (row->prepare)
        row->prepare(m);
    check_row(&alone, m);
    time_row(&alone, m, &ours, &unused);
    if (row->finish)
        row->finish(m);
    return ours;
}

static size_t memory_of_index(const struct machine *m)
{
    topoidx_t *t = nullptr;
    struct mallinfo2 before = mallinfo2();
    topoidx_open_file(&t, m->snapshot, nullptr);
    struct mallinfo2 after = mallinfo2();
    topoidx_close(t);
    return after.uordblks + after.hblkhd - before.uordblks - before.hblkhd;
}

struct worker {
    const struct machine *m;
    struct answers *out;
    double ns;
};

static void *query(void *data)
{
    struct worker *worker = data;
    work *locality = find_row("locality-core")->ours;
    double start = now_ns();
    for (int pass = 0; pass < THREAD_PASSES; pass++)
        locality(worker->m, worker->out, 0, CASES);
    worker->ns = (now_ns() - start) / THREAD_PASSES / CASES;
    return nullptr;
}

/* The slower thread's time. Two threads on two indexes show what the processor itself allows. */
static double time_threads(const struct machine *first, const struct machine *second)
{
    static struct answers *unused;
    unused = unused ? unused : new_answers();
    double best = 1e9;
    for (int round = 0; round < 5; round++) {
        struct worker workers[] = {{first, unused, 0}, {second, unused, 0}};
        pthread_t thread;
        if (second && pthread_create(&thread, nullptr, query, &workers[1]) != 0)
            give_up("cannot start a thread");
        query(&workers[0]);
        if (second)
            pthread_join(thread, nullptr);
        double slower = workers[0].ns > workers[1].ns ? workers[0].ns : workers[1].ns;
        best = slower < best ? slower : best;
    }
    return best;
}

static void print_times(const char *name, const double *times, size_t count)
{
    printf("| %s |", name);
    for (size_t i = 0; i < count; i++) {
        print_time(times[i]);
        fputs(" |", stdout);
    }
    putchar('\n');
}

void report_growth(void)
{
    static const int packages[] = {2, 20, 128};
    static const char *const names[] = {
        "physical-to-logical", "logical-to-physical", "locality-core",
        "distribute",          "distribute-each-pu",  "pick-one-of-few",
        "pick-half-of-few",    "pick-one-of-many",    "pick-half-of-many"};
    double bytes[countof(packages)], shares[countof(packages)],
        times[countof(names)][countof(packages)];
    fputs("\n| Growth |", stdout);
    for (size_t i = 0; i < countof(packages); i++) {
        struct machine *m = new_rome(packages[i]);
        printf(" %d PUs |", m->pu_count);
        bytes[i] = (double)memory_of_index(m);
        shares[i] = our_time(&(struct row){.name = "open_hwloc", .ours = our_share}, m);
        for (size_t row = 0; row < countof(names); row++)
            times[row][i] = our_time(find_row(names[row]), m);
        free_machine(m);
    }
    printf("\n|---|--:|--:|--:|\n| An open index | %.1f KB | %.0f KB | %.0f KB |\n", bytes[0] / 1e3,
           bytes[1] / 1e3, bytes[2] / 1e3);
    print_times("Our share of an open", shares, countof(packages));
    for (size_t row = 0; row < countof(names); row++)
        print_times(names[row], times[row], countof(packages));

    struct machine *m = new_rome(2), *other = new_rome(2);
    printf("\nlocality-core at 256 PUs: %.1f ns in one thread, %.1f ns in each of two that share "
           "an index, and %.1f ns in each of two that do not.\n",
           time_threads(m, nullptr), time_threads(m, m), time_threads(m, other));
    free_machine(m);
    free_machine(other);
}

/* The launcher writes each rank's string; a rank adopts the topology and compares strings. */
static long job_by_open_mpi(const struct machine *m, struct answers *out, int first, int end)
{
    long sum = 0;
    for (int job = first; job < end; job++) {
        char *strings[JOB_RANKS];
        for (int rank = 0; rank < JOB_RANKS; rank++) {
            hwloc_bitmap_list_snprintf(out->text, TEXT_SIZE, m->rank_bitmaps[rank]);
            strings[rank] = opal_hwloc_base_get_locality_string(m->topology, out->text);
        }
        for (int rank = 0; rank < JOB_RANKS; rank++) {
            find_row("open-snapshot")->peer(m, out, rank, rank + 1);
            for (int other = 0; other < JOB_RANKS; other++)
                sum += opal_hwloc_compute_relative_locality(strings[rank], strings[other]);
        }
        for (int rank = 0; rank < JOB_RANKS; rank++)
            free(strings[rank]);
    }
    out->text[0] = '\0';
    return sum;
}

/* The launcher writes each rank's list; a rank opens the snapshot, and compares the lists. */
static int job_by_topoidx(const struct machine *m, struct answers *out)
{
    char lists[JOB_RANKS][32];
    int sum = 0;
    topoidx_set_t *own = topoidx_set_new();
    for (int rank = 0; rank < JOB_RANKS; rank++)
        topoidx_set_format(m->rank_sets[rank], TOPOIDX_LIST, lists[rank], sizeof lists[rank]);
    for (int rank = 0; rank < JOB_RANKS; rank++) {
        topoidx_t *t = nullptr;
        topoidx_open_file(&t, m->snapshot, nullptr);
        topoidx_set_parse(own, lists[rank], TOPOIDX_LIST);
        for (int other = 0; other < JOB_RANKS; other++) {
            topoidx_set_parse(out->set, lists[other], TOPOIDX_LIST);
            sum += topoidx_locality_to_ompi(topoidx_locality(t, own, out->set));
        }
        topoidx_close(t);
    }
    topoidx_set_free(own);
    topoidx_set_clear(out->set);
    return sum;
}

WORK(our_job, job_by_topoidx(m, out))

void report_job(void)
{
    struct machine *m = new_rome(2);
    struct row row = {.name = "job", .ours = our_job, .peer = job_by_open_mpi};
    double ours, peer;
    check_row(&row, m);
    time_row(&row, m, &ours, &peer);
    printf("\n%d ranks on 256 PUs, each opening the machine and finding its locality to all: %.2f "
           "ms of CPU time, against %.1f ms in Open MPI's way (%.0fx).\n",
           JOB_RANKS, ours / 1e6, peer / 1e6, peer / ours);
    free_machine(m);
}
