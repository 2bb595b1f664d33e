#!/usr/bin/env bash
# The MPI example under Open MPI and MPICH, on loopback.
source "$(dirname "$0")/../support/checks.sh"
(($(topoidx binding --json | jq '.logical_cores | test("[-,]") | if . then 1 else 0 end'))) || leave_out 'this needs two cores'
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 UCX_TLS=self,sm UCX_LOG_LEVEL=error

# launch MPI BINDING ARGUMENT...
launch() {
    if [[ $1 == mpich ]]; then
        timeout 60 mpirun.mpich -launcher fork -localhost 127.0.0.1 -iface lo -bind-to "${@:2}"
    else
        timeout 60 mpirun.openmpi --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo \
            --oversubscribe --bind-to "${@:2}"
    fi </dev/null | sort
}
apart=$(lines 'rank 0: group of 1 from rank 0' 'rank 1: group of 1 from rank 1')

for mpi in ompi-c mpich; do
    ours=$BUILD/examples/mpi_split_$mpi theirs=$BUILD/tests/split_type_$mpi
    prints "$apart" launch "$mpi" core -n 2 "$ours" core
    for level in core package numanode; do
        prints "$(launch "$mpi" core -n 2 "$theirs" "$level")" launch "$mpi" core -n 2 "$ours" "$level"
    done
    prints "$(lines 'rank 0: no group' 'rank 1: no group')" launch "$mpi" none -n 2 "$ours" core
    if [[ $(topoidx --json | jq .sockets) == 1 ]]; then
        prints "$(printf 'rank %d: group of 4 from rank 0\n' 0 1 2 3)" launch "$mpi" none -n 4 "$ours" package
    fi
done

# MPICH can treat odd and even ranks as two nodes. Equal colours on them must stay apart.
MPIR_CVAR_ODD_EVEN_CLIQUES=1 prints "$apart" launch mpich core -n 2 "$BUILD/examples/mpi_split_mpich" package
