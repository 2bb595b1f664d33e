# In place of checks.sh, for a script that runs jobs. The script gets a network of its own with only
# loopback, so that Slurm's fixed ports never meet another test's.
# shellcheck shell=bash
if [[ -z ${IN_OWN_NETWORK:-} ]] && ((EUID == 0)) && unshare --net true; then
    IN_OWN_NETWORK=1 exec unshare --net "$0"
fi
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
[[ -n ${IN_OWN_NETWORK:-} ]] || leave_out 'slurmd needs root, and a network namespace'
taskset -c 0,1 true || leave_out 'this needs CPUs 0 and 1'
(($(topoidx --json | jq .cores) > 1)) || leave_out 'this needs two cores'
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm resolves no name where 127.0.0.1 is the only address

stop_slurm() {
    (($? == 0)) || tail -n 20 "$SCRATCH/slurmctld.log" "$SCRATCH/slurmd.log"
    kill "${slurm_daemons[@]}" || true
    wait "${slurm_daemons[@]}" || true
    rm -rf "$SCRATCH"
}

# start_slurm [LINE...]: this machine as the node "n", with more lines for slurm.conf, until the script ends.
start_slurm() {
    export SLURM_CONF=$SCRATCH/slurm.conf
    mkdir "$SCRATCH/state" "$SCRATCH/spool"
    slurm_conf SlurmUser=root TaskPlugin=task/affinity SelectTypeParameters=CR_Core MpiDefault=none MailProg=/bin/true \
        "StateSaveLocation=$SCRATCH/state" "SlurmdSpoolDir=$SCRATCH/spool" \
        "SlurmctldPidFile=$SCRATCH/slurmctld.pid" "SlurmdPidFile=$SCRATCH/slurmd.pid" \
        "NodeName=n NodeAddr=127.0.0.1 $(topoidx layout)" "$@" >"$SLURM_CONF"
    slurmctld -D >"$SCRATCH/slurmctld.log" 2>&1 &
    slurm_daemons=($!)
    slurmd -D -N n >"$SCRATCH/slurmd.log" 2>&1 &
    slurm_daemons+=($!)
    trap stop_slurm EXIT
    for _ in {1..300}; do
        [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]] && return
        sleep 0.2
    done
    fail 'Slurm did not start'
}
