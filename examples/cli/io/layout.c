#include "io/layout.h"

#include <limits.h>
#include <stdio.h>

#include "io/messages.h"
#include "io/sets.h"

static constexpr int TOO_MANY_SOCKETS = 1024;

const char *layout_line(const topoidx_t *t)
{
    static const char *const names[] = {"CPUs", "Boards", "SocketsPerBoard", "CoresPerSocket",
                                        "ThreadsPerCore"};
    static char line[128];
    int even = topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN), length = 0;
    if (even < 0)
        return "";
    topoidx_layout_t last = even ? TOPOIDX_LAYOUT_THREADS_PER_CORE : TOPOIDX_LAYOUT_CPUS;
    for (topoidx_layout_t figure = TOPOIDX_LAYOUT_CPUS; figure <= last; figure++)
        length += snprintf(line + length, sizeof line - (size_t)length, "%s%s=%d",
                           length ? " " : "", names[figure], topoidx_get_layout(t, figure));
    return line;
}

struct spread {
    int fewest, most;
};

/* How many parts the abstract objects of a level have, with or without ids. Adds them to `all`. */
static struct spread spread_of(const topoidx_t *t, topoidx_level_t whole, topoidx_space_t part,
                               topoidx_set_t *all)
{
    AUTO_SET set = new_set();
    struct spread spread = {INT_MAX, 0};
    topoidx_space_t via = (part & TOPOIDX_ABSTRACT ? TOPOIDX_ABSTRACT : TOPOIDX_LOGICAL) | whole;
    for (int id = 0; id < topoidx_count(t, TOPOIDX_ABSTRACT | whole); id++) {
        topoidx_set_clear(set);
        must(topoidx_set_add(set, must(topoidx_translate(t, TOPOIDX_ABSTRACT | whole, id, via))));
        must(topoidx_translate_set(t, via, set, part, set, 0));
        int count = topoidx_set_count(set);
        spread.fewest = count < spread.fewest ? count : spread.fewest;
        spread.most = count > spread.most ? count : spread.most;
        if (all)
            must(topoidx_set_union(all, set));
    }
    return spread;
}

static void note_if_uneven(const topoidx_t *t, topoidx_level_t whole, topoidx_level_t part,
                           const char *parts)
{
    struct spread spread = spread_of(t, whole, TOPOIDX_ABSTRACT | part, nullptr);
    if (spread.fewest < spread.most)
        note("the machine is uneven: its %ss have from %d to %d %s, so only CPUs= holds",
             topoidx_level_name(whole), spread.fewest, spread.most, parts);
}

void note_unevenness(const topoidx_t *t)
{
    note_if_uneven(t, TOPOIDX_CORE, TOPOIDX_PU, "threads");
    note_if_uneven(t, TOPOIDX_SOCKET, TOPOIDX_CORE, "cores");
    note_if_uneven(t, TOPOIDX_BOARD, TOPOIDX_SOCKET, "sockets");
}

/* Slurm maps every thread of the cores that it uses, whatever ThreadsPerCore= says. */
static void note_broken_map(const topoidx_t *t)
{
    AUTO_SET pus = new_set();
    struct spread threads = spread_of(t, TOPOIDX_CORE, TOPOIDX_PHYSICAL, pus);
    int count = topoidx_set_count(pus);
    if (threads.fewest < threads.most)
        note("Slurm's own CPU map is wrong here: it gives every core the same number of threads");
    if (topoidx_set_next(pus, count - 1) >= 0)
        note("Slurm's own CPU map is wrong here: it drops every P# from %d up, and its %d CPUs are "
             "P# %s",
             count, count, text_of(pus, TOPOIDX_LIST));
}

/* Slurm finds cores below its sockets. Without any, it maps each abstract id to the same P#. */
static void note_lack_of_packages(const topoidx_t *t)
{
    if (topoidx_count(t, TOPOIDX_LOGICAL | TOPOIDX_SOCKET) > 1 ||
        topoidx_get_layout(t, TOPOIDX_LAYOUT_SOCKET_AS) != TOPOIDX_SOCKET ||
        topoidx_translate(t, TOPOIDX_LOGICAL | TOPOIDX_SOCKET, 0,
                          TOPOIDX_PHYSICAL | TOPOIDX_SOCKET) >= 0)
        return;
    for (int id = 1; id < topoidx_count(t, TOPOIDX_ABSTRACT); id++)
        if (topoidx_translate(t, TOPOIDX_ABSTRACT, id, TOPOIDX_PHYSICAL) <
            topoidx_translate(t, TOPOIDX_ABSTRACT, id - 1, TOPOIDX_PHYSICAL)) {
            note("Slurm's own CPU map may be wrong here: hwloc finds no numbered package, and "
                 "without a package Slurm takes abstract ids for P#");
            return;
        }
}

static void note_if_other(const topoidx_t *t, topoidx_layout_t figure, topoidx_level_t level,
                          const char *rule)
{
    int theirs = topoidx_get_layout(t, figure), ours = topoidx_count(t, TOPOIDX_ABSTRACT | level);
    if (theirs != ours)
        note("Slurm counts %d %s%s here, not %d: %s", theirs, topoidx_level_name(level),
             theirs == 1 ? "" : "s", ours, rule);
}

void note_slurm_differences(const topoidx_t *t)
{
    if (topoidx_get_layout(t, TOPOIDX_LAYOUT_CPUS) < 0)
        return;
    int sockets = topoidx_get_layout(t, TOPOIDX_LAYOUT_SLURM_SOCKETS);
    bool by_node = topoidx_get_layout(t, TOPOIDX_LAYOUT_SOCKET_AS) == TOPOIDX_NUMA;
    if (sockets == 0) {
        note(
            "slurmd dies here: %s",
            by_node && topoidx_count(t, TOPOIDX_ABSTRACT | TOPOIDX_SOCKET) < TOO_MANY_SOCKETS
                ? "numa_node_as_socket needs a count of hwloc's groups, which lie at several depths"
                : "it has no room for so many sockets");
        return;
    }
    if (sockets > 0) {
        note_if_other(t, TOPOIDX_LAYOUT_SLURM_BOARDS, TOPOIDX_BOARD,
                      "it takes each of hwloc's groups at the top of the tree for a board");
        note_if_other(t, TOPOIDX_LAYOUT_SLURM_SOCKETS, TOPOIDX_SOCKET,
                      by_node
                          ? "it takes each object like the first NUMA node's parent for a socket, "
                            "so its CPU map may differ"
                          : "it counts only those that hwloc reports, so its CPU map may differ");
        note_if_other(t, TOPOIDX_LAYOUT_SLURM_CORES, TOPOIDX_CORE,
                      "it takes PUs that are in no core for threads, and has no map of them");
        note_lack_of_packages(t);
    }
    note_broken_map(t);
}
