#!/usr/bin/env bash
# The SPANK plug-in under a one-node Slurm of its own.
source "$(dirname "$0")/../support/slurm.sh"

echo "required $BUILD/examples/spank_topoidx.so socket-as=package" >plugstack.conf
start_slurm "PlugStackConfig=$SCRATCH/plugstack.conf"

cat >task <<'END'
#!/bin/sh
echo "$(awk '/Cpus_allowed_list/ { print $2 }' /proc/self/status)" \
    "$(scontrol show job -d "$SLURM_JOB_ID" | sed -n 's/.*CPU_IDs=\([^ ]*\).*/\1/p')" \
    "$TOPOIDX_LOGICAL_IDS $TOPOIDX_ABSTRACT_IDS $TOPOIDX_LOCALITY"
END
chmod +x task

check_tasks() {
    local cpus allocated logical abstract locality all=''
    exits 0 timeout 60 srun --ntasks "$1" --ntasks-per-core 1 --cpu-bind=cores ./task </dev/null
    mapfile -t tasks <out
    same "$1" "${#tasks[@]}"
    for task in "${tasks[@]}"; do
        read -r cpus allocated logical abstract locality <<<"$task"
        same "$(hwloc-calc --disallowed --physical-input --intersect pu "$(topoidx translate --from physical --to physical --out hwloc-mask "$cpus")")" \
            "$(topoidx translate --from logical --to logical "$logical" | perl -pe 's/(\d+)-(\d+)/join ",", $1..$2/ge')"
        same "$(topoidx locality-string "$cpus")" "$locality"
        all+=$abstract,
    done
    same "$allocated" "$(topoidx translate --from abstract --to abstract "$all")"
}
check_tasks 1
check_tasks 2
