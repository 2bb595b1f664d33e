/* The machines that rows run on, and the tables of results. */
#include "bench.h"

static constexpr int SIZES = 3;
static constexpr size_t MOST_ROWS = 256;

static const char usage[] =
    "usage: bench [floors [FILE...] | calls [FILE...] | growth | job | check] [--only ROW]\n";

/* The times that a table shows are those of the first shape. */
static const struct {
    const char *name, *machines[SIZES];
} shapes[] = {
    {"plain",
     {"pack:1 [numa] l3:1 l2:8 l1:1 core:1 pu:2(indexes=2*8:1*2)",
      "pack:2 group:4 [numa] l3:4 l2:4 l1:1 core:1 pu:2(indexes=2*128:1*2)",
      "pack:16 [numa] l3:1 l2:60 l1:1 core:1 pu:2(indexes=2*960:1*2)"}},
    {"shuffled",
     {"pack:1 [numa] l3:1 l2:8 l1:1 core:1 pu:2(indexes=shuffled)",
      "pack:2 group:4 [numa] l3:4 l2:4 l1:1 core:1 pu:2(indexes=shuffled)",
      "pack:16 [numa] l3:1 l2:60 l1:1 core:1 pu:2(indexes=shuffled)"}},
    {"four threads",
     {"pack:1 [numa] l3:1 l2:4 l1:1 core:1 pu:4(indexes=4*4:1*4)",
      "pack:2 [numa] l3:2 l2:16 l1:1 core:1 pu:4(indexes=4*64:1*4)",
      "pack:8 [numa] l3:4 l2:16 l1:1 core:1 pu:4(indexes=4*512:1*4)"}},
    {"alternating",
     {"pack:2 [numa] l3:1 l2:4 l1:1 core:1 pu:2(indexes=8*2:2*4:1*2)",
      "pack:4 [numa] l3:1 l2:32 l1:1 core:1 pu:2(indexes=64*4:2*32:1*2)",
      "pack:16 [numa] l3:1 l2:64 l1:1 core:1 pu:2(indexes=128*16:2*64:1*2)"}},
    {"one thread",
     {"pack:1 [numa] l3:1 l2:4 l1:4 core:1 pu:1", "pack:2 [numa] l3:1 l2:32 l1:4 core:1 pu:1",
      "pack:8 [numa] l3:2 l2:32 l1:4 core:1 pu:1"}},
};

/* One row at one size: its times on the first machine, and its lowest ratio on any. */
struct cell {
    double ours, peer, lowest;
    const char *lowest_on;
};

static struct line {
    const struct row *row;
    enum group group;
    bool chosen;
    struct cell cells[SIZES];
} lines[MOST_ROWS];

static size_t line_count;
static int ratios, misses;

void add_rows(enum group group, const struct row *rows, size_t count)
{
    if (line_count + count > MOST_ROWS)
        give_up("too many rows");
    for (size_t i = 0; i < count; i++)
        lines[line_count++] = (struct line){.row = &rows[i], .group = group};
}

const struct row *find_row(const char *name)
{
    for (struct line *line = lines; line < lines + line_count; line++)
        if (!strcmp(line->row->name, name))
            return line->row;
    give_up(name);
}

static void time_cell(const struct row *row, const struct machine *m, const char *name,
                      struct cell *cell)
{
    double ours, peer, floor = row->floors[size_class(m)];
    time_row(row, m, &ours, &peer);
    if (!cell->lowest_on)
        *cell = (struct cell){ours, peer, peer / ours, name};
    if (peer / ours < cell->lowest)
        *cell = (struct cell){cell->ours, cell->peer, peer / ours, name};
    ratios += floor > 0;
    if (peer / ours < floor) {
        misses++;
        fprintf(stderr, "short: %s on %s, %d PUs: %.1f ns / %.1f ns = %.2fx (%g)\n", row->name,
                name, m->pu_count, peer, ours, peer / ours, floor);
    }
}

/* Compares the answers of the chosen rows on a machine, and times them if it has a name. */
static void run_on(const char *source, const char *name)
{
    struct machine *m = new_machine(source);
    for (struct line *line = lines; line < lines + line_count; line++) {
        const struct row *row = line->row;
        struct cell *cell = &line->cells[size_class(m)];
        if (!line->chosen || (row->needs_devices && !m->device_count) ||
            (row->applies && !row->applies(m)) || (row->once_a_size && cell->lowest_on))
            continue;
        if (row->prepare)
            row->prepare(m);
        check_row(row, m);
        if (name)
            time_cell(row, m, name, cell);
        if (row->finish)
            row->finish(m);
    }
    free_machine(m);
}

void print_time(double ns)
{
    double value = ns >= 1e6 ? ns / 1e6 : ns >= 1e3 ? ns / 1e3 : ns;
    printf(" %.*f %s", value < 10 ? 1 : 0, value, ns >= 1e6 ? "ms" : ns >= 1e3 ? "µs" : "ns");
}

static void print_ratio(double ratio)
{
    printf("%.*fx", ratio < 2 ? 2 : ratio < 100 ? 1 : 0, ratio);
}

static void print_line(const struct line *line)
{
    printf("| `%s` |", line->row->name);
    for (int size = 0; size < SIZES; size++) {
        const struct cell *cell = &line->cells[size];
        double floor = line->row->floors[size];
        if (cell->lowest_on)
            print_time(cell->ours);
        if (cell->lowest_on && line->row->peer) {
            fputs(", ", stdout);
            print_ratio(cell->peer / cell->ours);
            fputs("; ", stdout);
            print_ratio(cell->lowest);
        }
        if (cell->lowest_on && floor > 0)
            printf(" (%g)", floor);
        if (cell->lowest_on && cell->lowest < floor)
            printf(" **short on %s**", cell->lowest_on);
        fputs(" |", stdout);
    }
    putchar('\n');
}

static void report(size_t shape_count, char **files, int file_count)
{
    for (size_t shape = 0; shape < shape_count; shape++)
        for (int size = 0; size < SIZES; size++)
            run_on(shapes[shape].machines[size], shapes[shape].name);
    for (int i = 0; i < file_count; i++)
        run_on(files[i], basename(files[i]));
    puts("\n| Our time, its ratio; the lowest ratio on any machine (floor) "
         "| 16 PUs | 256 PUs | 2000 PUs |\n|---|---|---|---|");
    for (enum group group = 0; group < GROUP_COUNT; group++)
        for (struct line *line = lines; line < lines + line_count; line++)
            if (line->chosen && line->group == group)
                print_line(line);
    printf("\n%d of %d ratios, on %zu machines, meet their floor.\n", ratios - misses, ratios,
           shape_count * SIZES + (size_t)file_count);
}

int main(int argc, char **argv)
{
    const char *only = "";
    if (argc > 2 && !strcmp(argv[argc - 2], "--only")) {
        only = argv[argc - 1];
        argc -= 2;
    }
    const char *part = argc > 1 ? argv[1] : "floors";
    bool calls = !strcmp(part, "calls"), check = !strcmp(part, "check");
    for (struct line *line = lines; line < lines + line_count; line++)
        line->chosen = strstr(line->row->name, only) && (check || calls == (line->group == CALLS));
    if (calls || !strcmp(part, "floors")) {
        report(calls ? 1 : countof(shapes), argv + 2, argc > 2 ? argc - 2 : 0);
    } else if (!strcmp(part, "growth")) {
        report_growth();
    } else if (!strcmp(part, "job")) {
        report_job();
    } else if (!strcmp(part, "node") && argc > 2) {
        report_node(argv[2], argc > 3);
    } else if (!strcmp(part, "job-start") && argc > 3) {
        report_job_start(argv[2], argv[3]);
    } else if (check) {
        /* The tests keep the benchmark honest without timing anything. */
        run_on(shapes[0].machines[0], nullptr);
        run_on(shapes[1].machines[1], nullptr);
    } else {
        fputs(usage, stderr);
        return 2;
    }
    return 0;
}
