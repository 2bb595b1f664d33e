#!/usr/bin/env bash
# binding: processes, threads, their cpusets, and sources that are another machine.
source "$(dirname "$0")/../support/checks.sh"

field() {
    exits 0 "${@:2}" --json
    jq -r "$1" out
}
ours=$(awk '/Cpus_allowed_list/ { print $2 }' /proc/$$/status)
first=${ours%%[-,]*} last=${ours##*[-,]}
same "$ours" "$(field .physical topoidx binding $$)"
same "$last" "$(field .physical taskset -c "$last" topoidx binding)"
same "$(getconf _NPROCESSORS_ONLN)" "$(field .cpus taskset -c "$last" topoidx)"
refuses 1 'no process 2147483647' topoidx binding 2147483647
refuses 1 'no process 2147483647' topoidx binding --threads 2147483647

topoidx save here.snapshot
same "$ours" "$(field .physical topoidx -i here.snapshot binding)"
refuses 1 'the source is not the machine' topoidx -i 'pack:3 core:77 pu:1' binding
HWLOC_SYNTHETIC='pack:3 core:77 pu:1' refuses 1 'the source is not the machine' topoidx binding

[[ $first != "$last" ]] || leave_out 'the rest needs two CPUs'

# The same CPUs, in cores of another size.
count=$(field .cpus topoidx) other="core:1 pu:$count"
(($(field .cores topoidx) > 1)) || other="core:$count pu:1"
refuses 1 'the source is not the machine' topoidx -i "$other" binding

# A process of two threads, which ends with its standard input.
cc -std=c23 -D_GNU_SOURCE -pthread "$TESTS/command/two_threads.c" -o two_threads
coproc ./two_threads
read -r thread <&"${COPROC[0]}"
pid=$COPROC_PID
taskset -pc "$first" "$pid" >/dev/null
taskset -pc "$last" "$thread" >/dev/null
same "$pid $thread $last" "$(field '"\(.pid) \(.thread) \(.physical)"' topoidx binding "$thread")"
same "$first $last" "$(field '.physical | gsub("[-,]"; " ")' topoidx binding "$pid")"
same "$(lines "$pid $first two_threads" "$thread $last a?[2J?")" \
    "$(field '.[] | "\(.thread) \(.physical) \(.name)"' topoidx binding --threads "$pid")"
exits 0 topoidx binding --threads "$pid"
same "THREAD $pid $thread" "$(awk '{ print $1 }' out | xargs)"

# This machine, with invented cgroups.
mkdir -p root/{sys,proc/"$thread",v1/job,v2/job/task}
ln -s /sys/devices /sys/bus root/sys
ln -s /proc/cpuinfo root/proc
lines 'cgroup /v1 cgroup rw,cpu,cpuset 0 0' 'cgroup2 /v2 cgroup2 rw 0 0' >root/proc/mounts
echo "$last" | tee root/v1/job/cpuset.cpus >root/v2/job/cpuset.cpus.effective
echo "$first,$last" >root/v2/cpuset.cpus.effective
visible_in() {
    lines "$@" >"root/proc/$thread/cgroup"
    HWLOC_FSROOT=$PWD/root field .visible topoidx binding "$thread"
}
same 0 "$(visible_in 0::/job/task)"
same 0 "$(visible_in 3:cpu,cpuset:/job 0::/)"
same "$(topoidx --allowed "$first,$last" translate --from physical --to visible "$last")" "$(visible_in 0::/)"
same null "$(visible_in 0::/not-mounted)"
same null "$(visible_in 0::/../v2/job)"
echo "$first" >root/v2/job/cpuset.cpus.effective
same null "$(visible_in 0::/job)"
