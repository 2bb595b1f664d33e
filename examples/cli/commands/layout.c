#include <limits.h>
#include <stdio.h>

#include "commands/commands.h"
#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"

static const struct {
    const char *slurm_name, *key;
} figures[] = {
    [TOPOIDX_LAYOUT_CPUS] = {"CPUs", "cpus"},
    [TOPOIDX_LAYOUT_BOARDS] = {"Boards", "boards"},
    [TOPOIDX_LAYOUT_SOCKETS_PER_BOARD] = {"SocketsPerBoard", "sockets_per_board"},
    [TOPOIDX_LAYOUT_CORES_PER_SOCKET] = {"CoresPerSocket", "cores_per_socket"},
    [TOPOIDX_LAYOUT_THREADS_PER_CORE] = {"ThreadsPerCore", "threads_per_core"},
};

static bool is_known(const topoidx_t *t, topoidx_layout_t figure)
{
    return figure == TOPOIDX_LAYOUT_CPUS || topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN);
}

const char *layout_line(const topoidx_t *t)
{
    static char line[128];
    int length = 0;
    for (topoidx_layout_t figure = 0;
         figure <= TOPOIDX_LAYOUT_THREADS_PER_CORE && is_known(t, figure); figure++)
        length +=
            snprintf(line + length, sizeof line - (size_t)length, "%s%s=%d", length ? " " : "",
                     figures[figure].slurm_name, topoidx_get_layout(t, figure));
    return line;
}

static void note_if_uneven(const topoidx_t *t, topoidx_level_t whole, topoidx_level_t part,
                           const char *parts)
{
    topoidx_set_t *set = new_set();
    int fewest = INT_MAX, most = 0;
    for (int id = 0; id < topoidx_count(t, TOPOIDX_ABSTRACT | whole); id++) {
        topoidx_set_clear(set);
        must(topoidx_set_add(set, id));
        must(topoidx_translate_set(t, TOPOIDX_ABSTRACT | whole, set, TOPOIDX_ABSTRACT | part, set,
                                   0));
        int count = topoidx_set_count(set);
        fewest = count < fewest ? count : fewest;
        most = count > most ? count : most;
    }
    if (fewest != most)
        note("the machine is uneven: its %ss have from %d to %d %s, so only CPUs= holds",
             topoidx_level_name(whole), fewest, most, parts);
    topoidx_set_free(set);
}

void note_holes(const topoidx_t *t)
{
    int count = topoidx_count(t, TOPOIDX_LOGICAL);
    topoidx_set_t *online = new_set();
    must(topoidx_get_online(t, online));
    if (topoidx_set_next(online, count - 1) >= 0)
        note("P# has holes (%s): abstract ids count on past them, but Slurm's own CPU map may be "
             "wrong here",
             text_of(online, TOPOIDX_LIST));
    topoidx_set_free(online);
}

int run_layout(const topoidx_t *t, const struct arguments *arguments)
{
    if (arguments->json) {
        json_t *layout = must_have(json_object());
        for (topoidx_layout_t figure = 0; figure <= TOPOIDX_LAYOUT_THREADS_PER_CORE; figure++)
            put(layout, figures[figure].key,
                json_of_id(is_known(t, figure) ? topoidx_get_layout(t, figure) : -1));
        put(layout, "even", json_boolean(topoidx_get_layout(t, TOPOIDX_LAYOUT_EVEN)));
        print_json(layout);
    } else {
        puts(layout_line(t));
    }
    note_if_uneven(t, TOPOIDX_CORE, TOPOIDX_PU, "threads");
    note_if_uneven(t, TOPOIDX_SOCKET, TOPOIDX_CORE, "cores");
    note_if_uneven(t, TOPOIDX_BOARD, TOPOIDX_SOCKET, "sockets");
    note_holes(t);
    int left_out = topoidx_count(t, TOPOIDX_LOGICAL | TOPOIDX_CORE) -
                   topoidx_count(t, TOPOIDX_ABSTRACT | TOPOIDX_CORE);
    if (left_out > 0)
        note("%d efficiency cores are left out, as Slurm leaves them; --allow-ecores counts them",
             left_out);
    return 0;
}
