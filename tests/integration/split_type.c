/* Prints what examples/mpi_split.c does, from the MPI library's own MPI_Comm_split_type. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

static MPI_Comm split(const char *level)
{
    MPI_Comm group;
#ifdef OPEN_MPI
    int type = !strcmp(level, "core")      ? OMPI_COMM_TYPE_CORE
               : !strcmp(level, "package") ? OMPI_COMM_TYPE_SOCKET
                                           : OMPI_COMM_TYPE_NUMA;
    MPI_Comm_split_type(MPI_COMM_WORLD, type, 0, MPI_INFO_NULL, &group);
#else
    /* MPI_COMM_TYPE_HW_GUIDED in MPICH 4.0 gives no group where all ranks would be in one. */
    MPI_Info info;
    MPI_Info_create(&info);
    MPI_Info_set(info, "shmem_topo", level);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, info, &group);
    MPI_Info_free(&info);
#endif
    return group;
}

int main(int argc, char **argv)
{
    int rank, size = 0, first = -1;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm group = split(argv[1]);
    if (group != MPI_COMM_NULL) {
        MPI_Comm_size(group, &size);
        MPI_Allreduce(&rank, &first, 1, MPI_INT, MPI_MIN, group);
    }
    printf("rank %d: group of %d from rank %d\n", rank, size, first);
    return MPI_Finalize();
}
