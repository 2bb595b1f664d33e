/*
 * Groups ranks by a level of the machine: mpirun -n 8 --bind-to core mpi_split numa
 *
 * On each node, the first rank discovers the machine and broadcasts a snapshot to the others.
 * Colours hold only within a node, so it is the node's communicator that gets split.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <topoidx.h>

#define MASK_LONGS 128 /* a cpu_set_t of 8192 CPUs, the most that Linux has */

static int check(int result)
{
    if (result < 0) {
        fprintf(stderr, "%s\n", topoidx_last_error());
        MPI_Abort(MPI_COMM_WORLD, 1);
        exit(1);
    }
    return result;
}

static void *need(void *memory)
{
    if (!memory) {
        fputs("out of memory\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, 1);
        exit(1);
    }
    return memory;
}

static topoidx_t *open_once_a_node(MPI_Comm node, int rank)
{
    topoidx_t *machine = NULL;
    int size = 0;
    if (rank == 0) {
        check(topoidx_open(&machine, NULL));
        size = check(topoidx_save_buffer(machine, NULL, 0));
    }
    MPI_Bcast(&size, 1, MPI_INT, 0, node);
    void *snapshot = need(calloc((size_t)size + 1, 1));
    if (rank == 0)
        check(topoidx_save_buffer(machine, snapshot, (size_t)size));
    MPI_Bcast(snapshot, size, MPI_BYTE, 0, node);
    if (rank != 0)
        check(topoidx_open_buffer(&machine, snapshot, (size_t)size, NULL));
    free(snapshot);
    return machine;
}

static topoidx_set_t **gather_bindings(MPI_Comm node, int rank, int count)
{
    unsigned long (*masks)[MASK_LONGS] = need(calloc((size_t)count, sizeof *masks));
    topoidx_set_t **bindings = need(calloc((size_t)count, sizeof(topoidx_set_t *)));
    for (int i = 0; i < count; i++)
        bindings[i] = need(topoidx_set_new());
    /* MPI's helper threads may be bound elsewhere, so ask for this thread alone. */
    check(topoidx_get_binding(0, TOPOIDX_THREAD, bindings[rank]));
    check(topoidx_set_to_cpu_set(bindings[rank], masks[rank], sizeof *masks));
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, masks, MASK_LONGS, MPI_UNSIGNED_LONG, node);
    for (int i = 0; i < count; i++)
        check(topoidx_set_from_cpu_set(bindings[i], masks[i], sizeof *masks));
    free(masks);
    return bindings;
}

/* Gives MPI_COMM_NULL to a rank that no one object of the level holds. */
static MPI_Comm split_by_level(MPI_Comm all, topoidx_level_t level)
{
    MPI_Comm node, group;
    int rank, count;
    MPI_Comm_split_type(all, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &rank);
    MPI_Comm_size(node, &count);

    topoidx_t *machine = open_once_a_node(node, rank);
    topoidx_set_t **bindings = gather_bindings(node, rank, count);
    int *colors = need(calloc((size_t)count, sizeof *colors));
    check(topoidx_split(machine, level, (const topoidx_set_t *const *)bindings, (size_t)count,
                        colors));
    int color = rank < count ? colors[rank] : TOPOIDX_NO_COLOR;
    MPI_Comm_split(node, color == TOPOIDX_NO_COLOR ? MPI_UNDEFINED : color, rank, &group);

    for (int i = 0; i < count; i++)
        topoidx_set_free(bindings[i]);
    free(bindings);
    free(colors);
    topoidx_close(machine);
    MPI_Comm_free(&node);
    return group;
}

int main(int argc, char **argv)
{
    int rank, size, first;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm group =
        split_by_level(MPI_COMM_WORLD, check(topoidx_level_parse(argc > 1 ? argv[1] : "numa")));
    if (group == MPI_COMM_NULL) {
        printf("rank %d: no group\n", rank);
    } else {
        MPI_Comm_size(group, &size);
        MPI_Allreduce(&rank, &first, 1, MPI_INT, MPI_MIN, group);
        printf("rank %d: group of %d from rank %d\n", rank, size, first);
        MPI_Comm_free(&group);
    }
    MPI_Finalize();
    return 0;
}
