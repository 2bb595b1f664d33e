#include "io/layout.h"

#include <stdcountof.h>
#include <stdio.h>

#include "command.h"
#include "io/messages.h"
#include "io/table.h"

static void print_figures(const topoidx_t *t, bool even)
{
    static const char *const keys[] = {"cpus", "boards", "sockets_per_board", "cores_per_socket",
                                       "threads_per_core"};
    json_t *layout = must_have(json_object());
    for (topoidx_layout_t figure = TOPOIDX_LAYOUT_CPUS; figure < countof(keys); figure++)
        put(layout, keys[figure],
            json_of_id(even || figure == TOPOIDX_LAYOUT_CPUS ? topoidx_get_layout(t, figure) : -1));
    put(layout, "even", json_boolean(even));
    print_json(layout);
}

static void note_settings(const topoidx_t *t)
{
    int socket_as = topoidx_get_layout(t, TOPOIDX_LAYOUT_SOCKET_AS);
    const char *setting = socket_as == TOPOIDX_L3 ? "l3cache_as_socket" : "numa_node_as_socket";
    if (socket_as != TOPOIDX_SOCKET)
        note("this needs SlurmdParameters=%s for the cluster or, from Slurm 25.11 on, "
             "Parameters=%s on the node's own line",
             setting, setting);
    int left_out = topoidx_count(t, TOPOIDX_LOGICAL | TOPOIDX_CORE) -
                   topoidx_count(t, TOPOIDX_ABSTRACT | TOPOIDX_CORE);
    if (left_out > 0)
        note("%d efficiency cores are left out, as Slurm leaves them; --allow-ecores counts them, "
             "as SlurmdParameters=allow_ecores does",
             left_out);
}

static int run(const topoidx_t *t, const struct arguments *arguments)
{
    bool even = must(topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN));
    if (arguments->json)
        print_figures(t, even);
    else
        puts(layout_line(t));
    note_unevenness(t);
    note_slurm_differences(t);
    note_settings(t);
    return 0;
}

const struct command layout_command = {
    .name = "layout",
    .usage = "",
    .summary = "the host's line for slurm.conf",
    .group = GROUP_ADMIN,
    .run = run,
};
