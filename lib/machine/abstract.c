/* The scheduler's ids, in Slurm's order. */
#include "machine/machine.h"

static int choose_pus(struct arena *arena, const struct facts *facts, struct pu_list *schedule)
{
    bool skips_ecores = facts->performance_schedule && !facts->settings.allow_ecores;
    const uint16_t *pus = skips_ecores ? facts->performance_schedule : facts->schedule;
    size_t count = skips_ecores ? facts->performance_count : facts->schedule_count;
    uint32_t *threads, most = facts->settings.threads_per_core;
    ALLOCATE(arena, threads, facts->counts[TOPOIDX_CORE]);
    ALLOCATE(arena, schedule->pus, count);
    for (size_t i = 0; i < count && knows_abstract_ids(facts); i++)
        if (!most || threads[facts->id_of_pu[TOPOIDX_CORE][pus[i]]]++ < most)
            schedule->pus[schedule->count++] = pus[i];
    return 0;
}

/* A core goes whole to the socket of its first thread. PUs with no node keep their package. */
static int number_sockets(struct arena *arena, const struct pu_list *schedule,
                          struct machine *machine)
{
    const struct column *chosen = &machine->columns[machine->facts->settings.socket_as];
    const struct column *packages = &machine->columns[TOPOIDX_SOCKET];
    const uint16_t *core_of_pu = machine->columns[TOPOIDX_CORE].id_of_pu;
    uint32_t *keys;
    ALLOCATE(arena, keys, schedule->slot_count);
    for (size_t i = 0; i < schedule->count; i++) {
        uint16_t pu = schedule->pus[i];
        if (i && core_of_pu[pu] == core_of_pu[schedule->pus[i - 1]])
            keys[pu] = keys[schedule->pus[i - 1]];
        else if (chosen->id_of_pu[pu] != NO_ID)
            keys[pu] = chosen->id_of_pu[pu];
        else if (machine->facts->settings.socket_as == TOPOIDX_L3)
            return FAIL(TOPOIDX_EUNSUPPORTED, "L3 cannot be the socket: PU P#%u has no L3 cache",
                        pu);
        else
            keys[pu] = (uint32_t)chosen->count + packages->id_of_pu[pu];
    }
    return tix_number_by_key(arena, schedule, keys, chosen->count + packages->count,
                             &machine->columns[COLUMN_ABSTRACT_SOCKET]);
}

/* A home node's PUs may lie on both sides of a nearer node's. */
static int gather_by_socket(struct arena *arena, const struct column *sockets,
                            struct pu_list *schedule)
{
    size_t *next;
    uint16_t *gathered;
    ALLOCATE(arena, next, sockets->count + 1);
    ALLOCATE(arena, gathered, schedule->count);
    for (size_t i = 0; i < schedule->count; i++)
        next[sockets->id_of_pu[schedule->pus[i]] + 1]++;
    for (size_t socket = 1; socket < sockets->count; socket++)
        next[socket] += next[socket - 1];
    for (size_t i = 0; i < schedule->count; i++)
        gathered[next[sockets->id_of_pu[schedule->pus[i]]]++] = schedule->pus[i];
    schedule->pus = gathered;
    return 0;
}

/* A socket that spans boards, such as the only NUMA node, leaves the scheduler one board. */
static int number_boards(struct arena *arena, const struct pu_list *schedule,
                         struct machine *machine)
{
    const uint16_t *socket = machine->columns[COLUMN_ABSTRACT_SOCKET].id_of_pu;
    const uint16_t *board = machine->columns[TOPOIDX_BOARD].id_of_pu;
    for (size_t i = 1; i < schedule->count; i++) {
        uint16_t pu = schedule->pus[i], previous = schedule->pus[i - 1];
        if (socket[pu] == socket[previous] && board[pu] != board[previous]) {
            uint32_t *same_key;
            ALLOCATE(arena, same_key, schedule->slot_count);
            return tix_number_by_key(arena, schedule, same_key, 1,
                                     &machine->columns[COLUMN_ABSTRACT_BOARD]);
        }
    }
    return tix_renumber(arena, schedule, &machine->columns[TOPOIDX_BOARD],
                        &machine->columns[COLUMN_ABSTRACT_BOARD]);
}

/* Even means that arithmetic on a PU's id finds its core, socket and board, as Slurm assumes. */
static bool is_even(const struct pu_list *schedule, const struct machine *machine)
{
    for (int column = COLUMN_ABSTRACT_CORE; column <= COLUMN_ABSTRACT_BOARD; column++) {
        const struct column *objects = &machine->columns[column];
        if (!objects->count || schedule->count % objects->count)
            return false;
        size_t size = schedule->count / objects->count;
        for (size_t id = 0, i = 0; id < objects->count; id++)
            for (size_t end = i + size; i < end; i++)
                if (objects->id_of_pu[schedule->pus[i]] != id)
                    return false;
    }
    return true;
}

int tix_number_abstract(struct arena *arena, struct machine *machine)
{
    struct pu_list schedule = {.slot_count = machine->facts->slot_count};
    TRY(choose_pus(arena, machine->facts, &schedule));
    TRY(number_sockets(arena, &schedule, machine));
    TRY(gather_by_socket(arena, &machine->columns[COLUMN_ABSTRACT_SOCKET], &schedule));
    TRY(tix_renumber(arena, &schedule, &machine->columns[TOPOIDX_PU],
                     &machine->columns[COLUMN_ABSTRACT_PU]));
    TRY(tix_renumber(arena, &schedule, &machine->columns[TOPOIDX_CORE],
                     &machine->columns[COLUMN_ABSTRACT_CORE]));
    TRY(number_boards(arena, &schedule, machine));
    machine->even = is_even(&schedule, machine);
    return 0;
}
