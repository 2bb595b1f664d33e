#!/usr/bin/env bash
# The SPANK plug-in under a one-node Slurm of its own, in a network namespace with only loopback.
if [[ -z ${IN_OWN_NETWORK:-} ]] && ((EUID == 0)) && unshare --net true; then
    IN_OWN_NETWORK=1 exec unshare --net "$0"
fi
source "$(dirname "$0")/../support/checks.sh"
[[ -n ${IN_OWN_NETWORK:-} ]] || leave_out 'slurmd needs root, and a network namespace'
taskset -c 0,1 true || leave_out 'this needs CPUs 0 and 1'
(($(topoidx --json | jq .cores) > 1)) || leave_out 'this needs two cores'
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm resolves no name where 127.0.0.1 is the only address

export SLURM_CONF=$SCRATCH/slurm.conf
mkdir state spool
slurm_conf SlurmUser=root TaskPlugin=task/affinity SelectTypeParameters=CR_Core MpiDefault=none MailProg=/bin/true \
    "StateSaveLocation=$SCRATCH/state" "SlurmdSpoolDir=$SCRATCH/spool" "PlugStackConfig=$SCRATCH/plugstack.conf" \
    "SlurmctldPidFile=$SCRATCH/slurmctld.pid" "SlurmdPidFile=$SCRATCH/slurmd.pid" \
    "NodeName=n NodeAddr=127.0.0.1 $(topoidx layout)" >slurm.conf
echo "required $BUILD/examples/spank_topoidx.so socket-as=package" >plugstack.conf

slurmctld -D >slurmctld.log 2>&1 &
daemons=($!)
slurmd -D -N n >slurmd.log 2>&1 &
daemons+=($!)
stop() {
    (($? == 0)) || tail -n 20 slurmctld.log slurmd.log
    kill "${daemons[@]}"
    wait
    rm -rf "$SCRATCH"
}
trap stop EXIT
for _ in {1..100}; do
    [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]] && break
    sleep 0.2
done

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
