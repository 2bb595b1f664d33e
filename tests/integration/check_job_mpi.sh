#!/usr/bin/env bash
# check-job on the logs of Open MPI 4 and 5, held against what the ranks read from the kernel.
# Open MPI is shown invented machines, on which it binds to this one's CPUs 0 and 1.
source "$(dirname "$0")/../support/jobs.sh"
source "$(dirname "$0")/../support/slurm.sh" # for its network of nothing but loopback
[[ -x $CONDA/openmpi-5/bin/mpirun ]] || leave_out "there is no Open MPI 5 in $CONDA/openmpi-5"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
write_rank_script

# on MACHINE [ALLOWED]: Open MPI sees only the allowed CPUs, as it does in a cpuset.
on() {
    options=(-i "$1" --allowed "${2:-all}")
    lstopo-no-graphics --force -i "$1" machine.xml \
        --restrict "$(topoidx -i "$1" translate --from physical --to physical --out hwloc-mask "${2:-all}")" 2>/dev/null
}

# gives VERSION FINDING ARGUMENT...
gives() {
    local launcher=(mpirun.openmpi --mca oob_tcp_if_include lo)
    [[ $1 == 4 ]] || launcher=("$CONDA/openmpi-5/bin/mpirun")
    HWLOC_XMLFILE=$PWD/machine.xml HWLOC_THISSYSTEM=1 timeout 60 taskset -c 0,1 \
        "${launcher[@]}" --report-bindings "${@:3}" ./rank </dev/null >log 2>&1 || fail "$(<log)"
    agrees_with_kernel "$2" log "${options[@]}"
}

on 'pack:1 numa:1 core:2 pu:1'
gives 4 '' -n 2 --bind-to core
gives 5 '' -n 2 --bind-to core
gives 4 'unbound 0,1' -n 2 --bind-to socket
gives 5 'unbound 0,1' -n 2 --bind-to package
gives 5 'unbound 0,1' -n 2 --bind-to none
gives 4 'overlap 0,2' -n 3 --oversubscribe --map-by core --bind-to core:overload-allowed --tag-output --timestamp-output
gives 5 'overlap 0,1' -n 3 --map-by core:oversubscribe --bind-to core:overload-allowed --output tag,timestamp

# CPU 1 is logical core 2, and Open MPI 5 calls it L1.
on 'pack:2 numa:1 core:2 pu:1(indexes=0,2,1,3)'
gives 4 '' -n 2 --map-by socket --bind-to core
gives 5 '' -n 2 --map-by package --bind-to core

on 'pack:2 numa:1 core:2 pu:2(indexes=0,4,2,6,1,5,3,7)'
gives 4 '' -n 2 --map-by socket --bind-to hwthread
gives 5 '' -n 2 --map-by package:hwtcpus --bind-to hwthread

on 'pack:1 numa:1 core:2 pu:2'
gives 4 'shared-core 0,1' -n 2 --map-by hwthread --bind-to hwthread
gives 5 'shared-core 0,1' -n 2 --map-by hwthread:hwtcpus --bind-to hwthread
gives 5 '' -n 1 --bind-to core

# In a cpuset, CPU 1 is visible core 0; and with one thread a core, Open MPI 5 gives P# again.
on 'pack:2 numa:1 core:2 pu:2(indexes=0,4,2,6,1,5,3,7)' 1,3,7
gives 4 '' -n 1 --bind-to core
gives 5 '' -n 1 --bind-to core
on 'pack:2 numa:1 core:2 pu:2(indexes=0,4,2,6,1,5,3,7)' 1,3
gives 5 '' -n 1 --bind-to core
