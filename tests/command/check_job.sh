#!/usr/bin/env bash
# check-job's rules, its answer and its limits. Expected values are worked out by hand.
source "$(dirname "$0")/../support/jobs.sh"
source "$(dirname "$0")/../support/checks.sh"

# Core c has CPUs c and c + 8. Cores 0-3 are node 0, and 4-7 node 1.
machine='pack:2 numa:1 core:4 pu:2(indexes=0,8,1,9,2,10,3,11,4,12,5,13,6,14,7,15)'
options=(-i "$machine")

# finds FINDINGS SET...
finds() {
    lines "${@:2}" >sets
    same "$1" "$(found "${options[@]}" sets | sed 's/0 null //g')"
}
finds '' 0,8 1,9 4,12
finds '' all
finds 'unbound 0,1' all 0-15
finds 'unbound 1' 0 all 1
finds 'unbound 0; overlap 1,2' all 1 1
finds 'overlap 0,2' 0-1 3 1-2
finds 'overlap 0,1' 0,8 0,8
finds '' 0-1,8-9 0-1,8-9
finds 'overlap 0,1,2' 0-1,8-9 0-1,8-9 0-1,8-9
finds 'overlap 0,1,2' 0-3 0-3 3
finds 'shared-core 0,1' 0 8 1
finds 'overlap 0,1' 0-1 1,8
finds 'shared-core 0,1,2,3' 0-3 0-3 8-11 8-11
finds 'overlap 0,1; shared-core 0,1,2' 0 0 8
finds 'shared-core 0,7' 0 1 2 3 4 5 6 8
finds '' 0 1 2 3 4 5 6 7 8
finds 'spans-numa 1' 0-1 3-4
finds 'spans-numa 0' 3-4
finds '' 0-4
finds '' 0-2 3-5 6-7,14 # 3, 3 and 2 cores do not go into 4 and 4
finds 'spans-numa 1' 0-2 3-4 5-6

# Sizes 3, 3, 2, 2, 2, 2 go into two nodes of 7, though not with the two largest together.
options=(-i 'pack:2 numa:1 core:7 pu:1')
finds 'spans-numa 2' 0-2 3-5 6-7 8-9 10-11 12-13
finds '' 0-2 3-5 6-8 9-11 12-13

options=(-i "$machine" --allowed '2-5,10-13')
finds 'unbound 0,1' 2-5,10-13 2-5,10-13
finds '' 2 10 3 4 5
finds '' 2-4
finds 'spans-numa 0' 2-5,10-13 0 # the second shows that this was not the job's cpuset
exits 1 topoidx "${options[@]}" check-job sets
has 'judged on all its CPUs' "$(<out)"

options=(-i "$machine" --from logical)
finds 'shared-core 0,1' 0 1
options=(-i "$machine" --from abstract:core)
finds 'spans-numa 0' 3-4 5
options=(-i "$machine" --in mask)
finds 'shared-core 0,1' 1 100

# Even CPUs and GPU 1 are on socket 0.
options=(-i "$MACHINES/interleaved-gpus.xml" --gpus '1,0')
finds '' 0 2 1 3
finds 'far-gpu 1,2' 0 1 2 3
finds 'far-gpu 3,4' 0 2 4 1 6 3 5 7
finds 'unbound 1; far-gpu 2' 0 all 2 3
options=(-i "$MACHINES/interleaved-gpus.xml" --gpus pci)
finds 'far-gpu 0,1' 0 1

# The answer: equal findings once, a sentence each, and a command that works as printed.
{
    for host in 1 2 3 4 5 6; do
        slurm_reports "n$host" $((2 * host - 2)) "0x$((1 << host % 4))" "0x$((1 << host % 4))00"
    done
    slurm_reports good 12 0x101 0x202
} >log
exits 1 topoidx -i "$machine" check-job log
has "The job's cpuset is taken to be CPUs 0-15; --allowed gives another." "$(<out)"
has '2 ranks on n1, and the same findings on n2, n3, n4 and 2 more:' "$(<out)"
has 'shared-core: ranks 0-1 share cores (CPUs 1,9), though there are 8 cores for 2 ranks.' "$(<out)"
has '2 ranks on good:' "$(<out)"
has 'No problem found.' "$(<out)"
same 4 "$(grep -c '^rank' out)"
same 6 "$(found -i "$machine" log | tr ';' '\n' | wc -l)"
mend=$(sed -n 's/^To mend it: //p' out)
same "topoidx -i '$machine' place -n 2 -c 1 --for srun" "$mend"
bash -c "$mend" >mended
same '' "$(found -i "$machine" mended)"
lines 0 0 0 >sets
exits 1 topoidx -i 'pack:1 core:2 pu:1' check-job sets
has 'run at most 2 ranks on a host' "$(<out)"

# A host's name stays text.
slurm_reports $'a"\\\a\x9b\xff%s' 0 0x1 0x1 >log
same '0 a"\???%s overlap 0,1' "$(found -i "$machine" log)"
exits 1 topoidx -i "$machine" check-job log
has 'on a"\???%s:' "$(<out)"

# Processes
cpu=$(topoidx binding --json | jq -r '.physical | split("[-,]"; null)[0]')
mkfifo ready
exec 3<>ready # so that no writer's closing reads as the end
pids=()
for _ in 1 2; do
    taskset -c "$cpu" sh -c 'echo >ready; exec sleep 20' >/dev/null 2>&1 &
    pids+=($!)
    read -r <&3
done
problem=overlap
[[ $(topoidx --json | jq -r .allowed) != "$cpu" ]] || problem=unbound
same "0 $(uname -n) $problem 0,1" "$(found --pid "${pids[@]}")"
same '' "$(found --pid "${pids[0]}")"
has "rank 1 [${pids[1]}]" "$(drawn --pid "${pids[@]}")"
refuses 2 'given twice' topoidx check-job --pid "${pids[0]}" "${pids[0]}"
kill "${pids[@]}"
wait
refuses 1 "${pids[0]}" topoidx check-job --pid "${pids[0]}"

# Wrong calls, and limits
refuses 2 'one FILE' topoidx check-job log log
refuses 1 'absent: cannot open' topoidx check-job absent
refuses 1 'cannot read' topoidx check-job .
refuses_log() {
    refuses 1 "$1" topoidx -i "$machine" check-job -
}
slurm_reports n1 4194304 0x1 | refuses_log 'limit of 4194304 ranks'
slurm_reports n1 99999999999 0x1 | refuses_log 'limit of 4194304 ranks'
slurm_reports "$(printf 'n%0255d' 0)" 0 0x1 | refuses_log 'limit of 255 bytes'
lines '--cpu-bind=map_cpu:0*65537' | refuses_log 'limit of 65536 ranks on a host'
refuses_log 'limit of 65536 ranks on a host' < <(seq 0 65536 | sed 's/.*/[n1:1] MCW rank & not bound/')
refuses_log 'limit of 65536 ranks on a host' < <(seq 0 65536 | sed 's/.*/0/')
refuses_log 'limit of 4194304 ranks' < <(yes -- '--cpu-bind=map_cpu:0*65536')
printf -- '--cpu-bind=mask_cpu:%01100000d\n' 1 >log
refuses_log 'line 1: longer than the limit' <log
