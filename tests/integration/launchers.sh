#!/usr/bin/env bash
# Each output of place --for under the real launcher: the kernel must give each rank the CPUs named.
source "$(dirname "$0")/../support/slurm.sh"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_oob_tcp_if_include=lo OMP_NUM_THREADS=1
placed=$BUILD/tests/placed
# shellcheck disable=SC2119
start_slurm

# Each is given the arguments of place, which start with -n RANKS.
under_srun() {
    timeout 60 salloc --quiet --exclusive srun --ntasks "$2" "$(topoidx place "$@" --for srun)" "$placed" SLURM_PROCID
}

# For +n0, Open MPI 4 needs an allocation, and Open MPI 5 also takes --host.
allocation=(salloc --quiet --exclusive) node=()

under_open_mpi_4() {
    topoidx place "$@" --for openmpi "${node[@]}" >rankfile
    timeout 60 "${allocation[@]}" mpirun.openmpi --rankfile rankfile -n "$2" "$placed" OMPI_COMM_WORLD_RANK
}

under_open_mpi_5() {
    topoidx place "$@" --for openmpi "${node[@]}" >rankfile
    timeout 60 "$CONDA/openmpi-5/bin/mpirun" --host localhost:2 --map-by rankfile:file=rankfile -n "$2" \
        "$placed" OMPI_COMM_WORLD_RANK
}

under_mpich() {
    local option
    read -ra option < <(topoidx place "$@" --for mpich)
    timeout 60 mpirun.mpich -launcher fork -localhost 127.0.0.1 -iface lo "${option[@]}" -n "$2" "$placed" PMI_RANK
}

# A rank is one program with a thread for each place. Together they must have each of its CPUs once.
under_openmp() {
    local rank=0 places threads
    while read -r places; do
        threads=$(tr -cd '{' <<<"$places" | wc -c)
        echo "$rank $(RANK=$rank OMP_NUM_THREADS=$threads OMP_PLACES=$places OMP_PROC_BIND=close "$placed" RANK |
            cut -d' ' -f2 | tr , '\n' | sort -n | paste -sd,)"
        rank=$((rank + 1))
    done < <(topoidx place "$@" --for openmp)
}

sorted() {
    "$@" </dev/null | sort -n
}

# The ranks of a placement, each with those of its CPUs that this machine has.
named() {
    topoidx place "$@" --json | jq -r --argjson most "$(nproc --all)" '.[] | "\(.rank) \(.cpus | split(",") |
        map(split("-") | map(tonumber) | range(.[0]; .[-1] + 1) | select(. < $most)) | join(","))"'
}

[[ -x $CONDA/openmpi-5/bin/mpirun ]] || leave_out "there is no Open MPI 5 in $CONDA/openmpi-5"
two=$(topoidx translate --from logical:core --to physical 0-1)
second=$(topoidx translate --from logical:core --to physical 1)
for launcher in srun open_mpi_4 open_mpi_5 mpich openmp; do
    prints "$(named -n 2 "$two")" sorted "under_$launcher" -n 2 "$two"
    prints "$(named -n 1 "$two")" sorted "under_$launcher" -n 1 "$two"
    # No launcher would put one rank here by itself.
    prints "$(named -n 1 "$second")" sorted "under_$launcher" -n 1 "$second"
done

# On a machine whose numberings all differ, with rank 0 on socket 1 for its GPU's sake. The kernel
# drops the CPUs that it does not have.
allocation=() node=(--node localhost)
for launcher in open_mpi_4 open_mpi_5 mpich; do
    HWLOC_XMLFILE=$MACHINES/interleaved-gpus.xml HWLOC_THISSYSTEM=1 prints \
        "$(named -i "$MACHINES/interleaved-gpus.xml" -n 2 --gpus pci 0-1,20-21)" \
        sorted "under_$launcher" -n 2 --gpus pci 0-1,20-21
done
