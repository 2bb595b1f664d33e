#!/usr/bin/env bash
# A source that shows part of a machine is refused. Offline CPUs are no reason to.
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=../support/sysroot.sh
source "$TESTS/support/sysroot.sh"
cpus=root/sys/devices/system/cpu
whole='CPUs=8 Boards=1 SocketsPerBoard=2 CoresPerSocket=2 ThreadsPerCore=2'

make_sysroot root cores=2 order=alternating
HWLOC_FSROOT=root prints "$whole" topoidx layout
HWLOC_FSROOT='' refuses 1 'HWLOC_FSROOT is empty' topoidx layout
HWLOC_FSROOT=root/proc refuses 1 'cpu/online: No such file' topoidx layout
HWLOC_COMPONENTS=no_os,stop refuses 1 'unset HWLOC_COMPONENTS' topoidx layout
HWLOC_CPUID_PATH=root refuses 1 'HWLOC_CPUID_PATH' topoidx layout
few_descriptors() (ulimit -n 6 && exec "$@")
refuses 1 'free file descriptors' few_descriptors topoidx layout

# Not even root can read a link to itself.
for file in cpu/cpu0/topology/core_id cpu/cpu1/cache/index3/shared_cpu_map cpu/cpu2/cache/index0/level node/node1/cpumap; do
    make_sysroot root cores=2 order=alternating
    ln -sf "${file##*/}" "root/sys/devices/system/$file"
    if [[ $file == *index* ]]; then
        for other in "$cpus"/cpu*/"${file#cpu/cpu?/}"; do ln -sf "${file##*/}" "$other"; done
    fi
    HWLOC_FSROOT=root refuses 1 'cannot read root/sys/devices/system/' topoidx layout
done
make_sysroot root cores=2
rm -r $cpus/cpu5/topology
HWLOC_FSROOT=root refuses 1 "hwloc did not find this machine's CPUs 5" topoidx layout
rm -r $cpus/cpu*/topology
HWLOC_FSROOT=root refuses 1 'hwloc did not find' topoidx layout

# An L3 that straddles the sockets is the firmware's mistake, which hwloc drops at every load.
make_sysroot root cores=2
for map in "$cpus"/cpu[2-5]/cache/index3/shared_cpu_map; do echo 3c >"$map"; done
HWLOC_FSROOT=root prints "$whole" topoidx layout

# XML 1 is for every hwloc to read.
saved() {
    local options=(--export-xml-flags v1)
    [[ $format == 1 ]] || options=()
    lstopo-no-graphics "${options[@]}" -f "$@" saved.xml 2>/dev/null
}
formats=(1)
! topoidx -i "pack:1 [numa] pu:1" layout &>/dev/null || formats+=(2)
in_job() {
    mkdir -p root/proc/self root/sys/fs/cgroup/job
    echo 'cgroup2 /sys/fs/cgroup cgroup2 rw 0 0' >root/proc/mounts
    echo cpuset >root/sys/fs/cgroup/cgroup.controllers
    echo /job >root/proc/self/cpuset
    echo "$1" >root/sys/fs/cgroup/job/cpuset.cpus.effective
    echo "$2" >root/sys/fs/cgroup/job/cpuset.mems.effective
}
for format in "${formats[@]}"; do
    rm -r root && make_sysroot root cores=2 order=alternating
    saved -i root --restrict 0xaa
    refuses 1 "'lstopo --restrict'" topoidx -i saved.xml layout
    exits 0 topoidx -i saved.xml --partial layout
    for job in '1,3,5,7 1 CPUs 0,2,4,6' '1,3,5,7 0-1 CPUs 0,2,4,6' '0-7 1 NUMA node P#0'; do
        read -r job_cpus job_nodes lacking <<<"$job"
        in_job "$job_cpus" "$job_nodes"
        saved -i root
        refuses 1 "inside a cpuset and lacks $lacking" topoidx -i saved.xml layout
        tr '"' "'" <saved.xml >quoted.xml
        refuses 1 "inside a cpuset and lacks $lacking" topoidx -i quoted.xml layout
        saved -i root --disallowed
        prints "$whole" topoidx -i saved.xml layout
    done
    for offline in 4-7 1,3,5,7; do
        make_sysroot root cores=2 order=alternating offline=$offline
        in_job 0-7 0-1
        HWLOC_FSROOT=root exits 0 topoidx layout
        live=$(<out)
        has CPUs=4 "$live"
        saved -i root
        exits 0 topoidx -i saved.xml layout
        same "$live" "$(grep -v '^bad nbobjs$' out)" # from hwloc 1.11, of a node without CPUs
    done
done
