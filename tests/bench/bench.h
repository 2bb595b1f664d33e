/* Each row is one piece of work, done by the library and by the fastest peer on the same inputs. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <stdcountof.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <topoidx/hwloc.h>

#define CASES      1024
#define TEXT_SIZE  (1 << 17)
#define MASK_LONGS 256

#define P TOPOIDX_PHYSICAL
#define L TOPOIDX_LOGICAL
#define A TOPOIDX_ABSTRACT

enum shape {
    ONE_CORE,
    BLOCK,
    SCATTERED,
    HALF,
    ONCE_HUGE,
    SHAPE_COUNT
};

/* One set of PUs in each form that a row may start from. */
struct input {
    topoidx_set_t *set;
    hwloc_bitmap_t bitmap;
    char *list, *mask, *string;
};

struct level {
    hwloc_obj_t first;
    int bit;
};

struct machine {
    topoidx_t *t;
    hwloc_topology_t topology;
    int pu_count, core_count, rank_count, device_count;
    struct level levels[8]; /* from the widest, for the peer's scan */
    int level_count;
    bool levels_nest;

    int logical[CASES], physical[CASES], core[CASES];
    struct input a[SHAPE_COUNT][CASES], b[SHAPE_COUNT][CASES];
    topoidx_set_t *core_sets[CASES]; /* the scattered sets, as logical cores */
    hwloc_bitmap_t core_bitmaps[CASES];
    const topoidx_set_t *rank_sets[CASES]; /* one rank a core */
    hwloc_bitmap_t rank_bitmaps[CASES];
    hwloc_obj_t devices[64];
    char addresses[64][16];
    unsigned long cpu_set[MASK_LONGS];

    char xml[64], snapshot[64], shared_memory[64];
    void *shared_address;
    size_t shared_size;
};

/* Where rows put their answers. Each side has its own, and they must come out equal. */
struct answers {
    topoidx_set_t *set;
    hwloc_bitmap_t bitmap;
    int numbers[CASES];
    unsigned long cpu_set[MASK_LONGS];
    char text[TEXT_SIZE];
    uint16_t cells[CASES * CASES];
};

/* Does cases `first` to `end - 1`, and returns the sum of their scalar answers. */
typedef long work(const struct machine *m, struct answers *out, int first, int end);

#define WORK(name, answer)                                                                         \
    static long name(const struct machine *m, struct answers *out, int first, int end)             \
    {                                                                                              \
        long sum = 0;                                                                              \
        for (int i = first; i < end; i++)                                                          \
            sum += (answer);                                                                       \
        return sum;                                                                                \
    }

struct row {
    const char *name;
    work *ours, *peer; /* the peer is NULL where there is none */
    double floors[3];  /* for about 16, 256 and 2000 PUs */
    bool needs_devices;
    bool once_a_size;                         /* it does not depend on the machine's shape */
    bool (*applies)(const struct machine *m); /* optional: false where a machine cannot answer */
    /* Optional: these run before and after the row's work on each machine, and are not timed. */
    void (*prepare)(const struct machine *m), (*finish)(const struct machine *m);
};

#define ROW(title, stem, ...)                                                                      \
    {                                                                                              \
        .name = (title), .ours = our_##stem, .peer = peer_##stem, .floors = { __VA_ARGS__ }        \
    }

/* Rows are shown in this order. The first two groups make the table of floors. */
enum group {
    OPENS,
    FLOORS,
    CALLS,
    GROUP_COUNT
};

void add_rows(enum group group, const struct row *rows, size_t count);

/* Any file of this folder adds its rows so: ROWS(CALLS, ROW("count", count, 2, 2, 2), ...) */
#define ROWS(group, ...)                                                                           \
    [[gnu::constructor]] static void add_##group(void)                                             \
    {                                                                                              \
        static const struct row rows[] = {__VA_ARGS__};                                            \
        add_rows(group, rows, countof(rows));                                                      \
    }

/* Which of a row's floors holds for a machine. */
static inline int size_class(const struct machine *m)
{
    return (m->pu_count >= 200) + (m->pu_count >= 1500);
}

/* `source` is a synthetic description, in which "shuffled" stands for random P#, or an XML file. */
struct machine *new_machine(const char *source);
void free_machine(struct machine *m);
hwloc_topology_t load_topology(const char *source, bool devices);
struct answers *new_answers(void);

int scan_locality(const struct machine *m, hwloc_const_bitmap_t a, hwloc_const_bitmap_t b);

double now_ns(void);
void print_time(double ns); /* after a blank, in a unit that fits */

/* Exits if the two sides differ on any case. */
void check_row(const struct row *row, const struct machine *m);

/* Nanoseconds a case for each side: the best of several alternating runs. */
void time_row(const struct row *row, const struct machine *m, double *ours, double *peer);

const struct row *find_row(const char *name);
void report_growth(void);
void report_job(void);

/* For node.sh. They write the files that they are given. */
void report_node(const char *snapshot, bool devices);
void report_job_start(const char *snapshot, const char *xml);

[[noreturn]] void give_up(const char *what);

#endif
