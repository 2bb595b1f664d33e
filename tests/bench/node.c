/* Opening this machine with the node's snapshot, once and in a whole job. */
#include <math.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

static constexpr int RANKS = 128;
static constexpr int ROUNDS = 5;

static topoidx_options_t *options;
static bool with_devices;

/* Each way returns the number of allowed CPUs. */
typedef int way(void);

static int by_topoidx(void)
{
    topoidx_t *t;
    if (topoidx_open(&t, options) < 0 || topoidx_get_origin(t) != TOPOIDX_FROM_NODE_SNAPSHOT)
        give_up("the node's snapshot was not used");
    int count = topoidx_count(t, TOPOIDX_VISIBLE);
    topoidx_close(t);
    return count;
}

static hwloc_topology_t load(void)
{
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) < 0 ||
        (with_devices &&
         hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_IMPORTANT) < 0) ||
        hwloc_topology_load(topology) < 0)
        give_up("hwloc cannot load");
    return topology;
}

static int by_hwloc(void)
{
    hwloc_topology_t topology = load();
    int count = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU);
    hwloc_topology_destroy(topology);
    return count;
}

static void save_snapshot(const char *path)
{
    topoidx_t *t;
    options = topoidx_options_new();
    topoidx_options_set_devices(options, true);
    topoidx_options_set_allow_all(options, true); /* as at boot */
    setenv("TOPOIDX_SNAPSHOT", "", 1);
    if (topoidx_open(&t, options) < 0 || topoidx_save(t, path) < 0)
        give_up("cannot save the node's snapshot");
    topoidx_close(t);
    topoidx_options_set_devices(options, with_devices);
    topoidx_options_set_allow_all(options, false);
    setenv("TOPOIDX_SNAPSHOT", path, 1);
    if (by_topoidx() != by_hwloc())
        give_up("hwloc shows other CPUs");
}

static double time_way(way *open_and_close, int times)
{
    double start = now_ns();
    for (int i = 0; i < times; i++)
        open_and_close();
    return (now_ns() - start) / times;
}

void report_node(const char *snapshot, bool devices)
{
    with_devices = devices;
    save_snapshot(snapshot);
    double ours = INFINITY, peer = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double one = time_way(by_topoidx, 50), other = time_way(by_hwloc, 1);
        ours = one < ours ? one : ours;
        peer = other < peer ? other : peer;
    }
    printf(" %.0f µs, %.0fx |", ours / 1e3, peer / ours);
}

static double children_ms(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

static int by_nothing(void)
{
    return 0;
}

/* The ranks wait at a pipe, so that they start together. */
static void run_job(const char *name, way *open_and_close)
{
    int gate[2], expected = open_and_close(), status;
    if (fflush(stdout) != 0 || pipe(gate) < 0)
        give_up("no pipe");
    double cpu = children_ms();
    for (int rank = 0; rank < RANKS; rank++) {
        pid_t child = fork();
        if (child < 0)
            give_up("cannot fork");
        if (child == 0) {
            close(gate[1]);
            _exit(read(gate[0], &status, 1) != 0 || open_and_close() != expected);
        }
    }
    double start = now_ns();
    close(gate[0]);
    close(gate[1]);
    while (wait(&status) > 0)
        if (status)
            give_up("a rank failed");
    printf("| %s | %.0f ms | %.0f ms |\n", name, children_ms() - cpu, (now_ns() - start) / 1e6);
}

void report_job_start(const char *snapshot, const char *xml)
{
    save_snapshot(snapshot);
    hwloc_topology_t topology = load(); /* it stays, so that no rank loads hwloc's plug-ins */
    if (hwloc_topology_export_xml(topology, xml, 0) < 0)
        give_up("cannot export XML");
    printf("\n| %d processes that each open 256 PUs | CPU time | Wall time |\n|---|--:|--:|\n",
           RANKS);
    run_job("no open at all", by_nothing);
    run_job("`topoidx_open` with the node's snapshot", by_topoidx);
    run_job("hwloc's discovery", by_hwloc);
    unsetenv("HWLOC_FSROOT");
    setenv("HWLOC_XMLFILE", xml, 1);
    run_job("hwloc with `HWLOC_XMLFILE`", by_hwloc);
    hwloc_topology_destroy(topology);
}
