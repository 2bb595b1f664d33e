#!/usr/bin/env bash
# check-job on a real Slurm's logs, held against what the tasks read from the kernel.
source "$(dirname "$0")/../support/jobs.sh"
source "$(dirname "$0")/../support/slurm.sh"
# shellcheck disable=SC2119 # it needs no more settings
start_slurm
write_rank_script

# The node's CPUs 0 and 1 as two cores, as one core's threads, and as two of four nodes' cores.
cores=(-i 'pack:1 core:2 pu:1') threads=(-i 'pack:1 core:2 pu:2') nodes=(-i 'pack:2 numa:1 core:2 pu:1(indexes=0,2,1,3)')

run() {
    timeout 60 srun "$@" </dev/null >log 2>&1 || fail "$(<log)"
}
run -n 2 --cpu-bind=verbose,map_cpu:1,0 --label ./rank
agrees_with_kernel '' log "${cores[@]}"
agrees_with_kernel 'shared-core 0,1' log "${threads[@]}"
run -n 2 --cpu-bind=verbose,mask_cpu:1,1 ./rank
agrees_with_kernel 'overlap 0,1' log "${cores[@]}"
cp log bad
run -n 1 -c 2 --cpu-bind=verbose,mask_cpu:3 ./rank
agrees_with_kernel 'spans-numa 0' log "${nodes[@]}"
same '1 n overlap 0,1' "$(cat log bad | found "${cores[@]}" -)"
run -n 2 --cpu-bind=verbose,none ./rank
agrees_with_kernel 'unbound 0,1' log --allowed "$(sed -n 's/kernel 0 //p' log)"
run -n 2 --cpu-bind=verbose,threads ./rank
agrees_with_kernel "$(sed -n 's/kernel . //p' log | found - | cut -d ' ' -f 3-)" log

# With no reports, the tasks' variables tell the same.
for list in 'map_cpu:1*2' mask_cpu:2,0x2; do
    run -n 2 "--cpu-bind=$list" sh -c 'env | grep SLURM_CPU_BIND_; ./rank'
    agrees_with_kernel 'overlap 0,1' log "${cores[@]}"
done

# The command that it prints mends the job.
exits 1 topoidx "${cores[@]}" check-job bad
option=$(bash -c "$(sed -n 's/^To mend it: //p' out)")
run -n 2 "${option/=/=verbose,}" ./rank
agrees_with_kernel '' log "${cores[@]}"
