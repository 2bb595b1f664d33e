/* bench [targets | shapes | calls | recorded FILE... | growth | job | check] [--only ROW] */
#include "bench.h"

#define SIZES         3
#define MOST_MACHINES 8

static const char *const target_machines[SIZES] = {
    "pack:1 [numa] l3:1 l2:8 l1:1 core:1 pu:2(indexes=2*8:1*2)",
    "pack:2 group:4 [numa] l3:4 l2:4 l1:1 core:1 pu:2(indexes=2*128:1*2)",
    "pack:16 [numa] l3:1 l2:60 l1:1 core:1 pu:2(indexes=2*960:1*2)",
};

static const struct {
    const char *title, *machines[SIZES];
} shapes[] = {
    {"Shuffled P#",
     {"pack:1 [numa] l3:1 l2:8 l1:1 core:1 pu:2(indexes=shuffled)",
      "pack:2 group:4 [numa] l3:4 l2:4 l1:1 core:1 pu:2(indexes=shuffled)",
      "pack:16 [numa] l3:1 l2:60 l1:1 core:1 pu:2(indexes=shuffled)"}},
    {"Four threads a core",
     {"pack:1 [numa] l3:1 l2:4 l1:1 core:1 pu:4(indexes=4*4:1*4)",
      "pack:2 [numa] l3:2 l2:16 l1:1 core:1 pu:4(indexes=4*64:1*4)",
      "pack:8 [numa] l3:4 l2:16 l1:1 core:1 pu:4(indexes=4*512:1*4)"}},
    {"P# alternating by socket",
     {"pack:2 [numa] l3:1 l2:4 l1:1 core:1 pu:2(indexes=8*2:2*4:1*2)",
      "pack:4 [numa] l3:1 l2:32 l1:1 core:1 pu:2(indexes=64*4:2*32:1*2)",
      "pack:16 [numa] l3:1 l2:64 l1:1 core:1 pu:2(indexes=128*16:2*64:1*2)"}},
    {"One thread a core, four cores an L2",
     {"pack:1 [numa] l3:1 l2:4 l1:4 core:1 pu:1", "pack:2 [numa] l3:1 l2:32 l1:4 core:1 pu:1",
      "pack:8 [numa] l3:2 l2:32 l1:4 core:1 pu:1"}},
};

static const struct row *const all_rows[] = {target_rows, open_rows, input_rows, other_rows,
                                             nullptr};
static const char *only;
static int cells, misses;

const struct row *find_row(const char *name)
{
    for (const struct row *const *list = all_rows; *list; list++)
        for (const struct row *row = *list; row->name; row++)
            if (!strcmp(row->name, name))
                return row;
    give_up(name);
}

static void print_time(double ns)
{
    double value = ns >= 1e6 ? ns / 1e6 : ns >= 1e3 ? ns / 1e3 : ns;
    printf("%.*f %s", value < 10 ? 1 : 0, value, ns >= 1e6 ? "ms" : ns >= 1e3 ? "µs" : "ns");
}

static void print_cell(const struct row *row, const struct machine *m)
{
    double ours, peer, target = row->targets[(m->pu_count >= 200) + (m->pu_count >= 1500)];
    if (row->needs_devices && !m->device_count) {
        fputs(" - |", stdout);
        return;
    }
    check_row(row, m);
    time_row(row, m, &ours, &peer);
    putchar(' ');
    print_time(ours);
    if (row->peer) {
        double ratio = peer / ours;
        fputs(" / ", stdout);
        print_time(peer);
        printf(" = %.*fx (%g)%s",
               ratio < 2     ? 2
               : ratio < 100 ? 1
                             : 0,
               ratio, target, ratio < target ? " **short**" : "");
        cells++;
        misses += ratio < target;
    }
    fputs(" |", stdout);
}

static void report(const char *title, const char *const *sources, int count,
                   const struct row *const *lists)
{
    struct machine *machines[MOST_MACHINES];
    int devices = 0;
    printf("\n| %s: ours / peer = ratio (target) |", title);
    for (int i = 0; i < count; i++) {
        machines[i] = new_machine(sources[i]);
        devices += machines[i]->device_count;
        const char *name = strrchr(sources[i], '/');
        printf(" %s%s%d PUs |", name ? name + 1 : "", name ? ", " : "", machines[i]->pu_count);
    }
    printf("\n|---|%.*s\n", 4 * count, "---|---|---|---|---|---|---|---|");
    for (; *lists; lists++) {
        for (const struct row *row = *lists; row->name; row++) {
            if ((only && !strstr(row->name, only)) || (row->needs_devices && !devices))
                continue;
            printf("| %s |", row->name);
            for (int i = 0; i < count; i++)
                print_cell(row, machines[i]);
            putchar('\n');
            fflush(stdout);
        }
    }
    for (int i = 0; i < count; i++)
        free_machine(machines[i]);
}

/* Only compares answers, so that the tests keep the benchmark honest without timing anything. */
static void check(const char *source)
{
    struct machine *m = new_machine(source);
    for (const struct row *const *list = all_rows; *list; list++)
        for (const struct row *row = *list; row->name; row++)
            if (!row->needs_devices)
                check_row(row, m);
    free_machine(m);
}

int main(int argc, char **argv)
{
    if (argc > 2 && !strcmp(argv[argc - 2], "--only")) {
        only = argv[argc - 1];
        argc -= 2;
    }
    const char *part = argc > 1 ? argv[1] : "targets";
    const struct row *const with_targets[] = {target_rows, open_rows, nullptr};
    if (!strcmp(part, "targets")) {
        report("Targets", target_machines, SIZES, with_targets);
    } else if (!strcmp(part, "shapes")) {
        for (size_t i = 0; i < countof(shapes); i++)
            report(shapes[i].title, shapes[i].machines, SIZES, with_targets);
    } else if (!strcmp(part, "calls")) {
        report("Other inputs and calls", target_machines, SIZES, all_rows + 2);
    } else if (!strcmp(part, "recorded") && argc > 2 && argc <= 2 + MOST_MACHINES) {
        report("Recorded", (const char *const *)argv + 2, argc - 2, all_rows);
    } else if (!strcmp(part, "growth")) {
        report_growth();
    } else if (!strcmp(part, "job")) {
        report_job();
    } else if (!strcmp(part, "check")) {
        check(target_machines[0]);
        check(shapes[0].machines[1]);
    } else {
        fputs("usage: bench [targets | shapes | calls | recorded FILE... | growth | job | check] "
              "[--only ROW]\n",
              stderr);
        return 2;
    }
    if (cells)
        printf("\n%d of %d ratios meet their target.\n", cells - misses, cells);
    return 0;
}
