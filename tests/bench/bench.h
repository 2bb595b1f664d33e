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
    double targets[3]; /* for small, medium and large machines */
    bool needs_devices;
};

#define ROW(name, stem, ...) {name, our_##stem, peer_##stem, {__VA_ARGS__}, false}

/* Each list ends with an empty row. */
extern const struct row target_rows[], input_rows[], open_rows[], other_rows[];

/* `source` is a synthetic description, in which "shuffled" stands for random P#, or an XML file. */
struct machine *new_machine(const char *source);
void free_machine(struct machine *m);
hwloc_topology_t load_topology(const char *source, bool devices);
struct answers *new_answers(void);

int scan_locality(const struct machine *m, hwloc_const_bitmap_t a, hwloc_const_bitmap_t b);

double now_ns(void);

/* Exits if the two sides differ on any case. */
void check_row(const struct row *row, const struct machine *m);

/* Nanoseconds a case for each side: the best of several alternating runs. */
void time_row(const struct row *row, const struct machine *m, double *ours, double *peer);

const struct row *find_row(const char *name);
void report_growth(void);
void report_job(void);

[[noreturn]] void give_up(const char *what);

#endif
