#!/usr/bin/env bash
# The open-node row on invented /sys trees and on this machine, then the start of a whole job.
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=tests/support/sysroot.sh
source "$TESTS/support/sysroot.sh"
# shellcheck source=tests/support/sysroot_devices.sh
source "$TESTS/support/sysroot_devices.sh"
bench=$BUILD/tests/bench/bench
export HWLOC_PLUGINS_PATH=/dev/null # loading them would be a third of hwloc's time on a small tree

make_sysroot 16 sockets=1 cores=8 order=interleaved
make_sysroot 256 nodes=4 l3s=4 order=interleaved
make_sysroot 1920 sockets=16 cores=60 order=interleaved
for root in 16 256 1920; do
    for gpu in 0 1 2 3; do
        add_nvidia $root 0000:${gpu}1:00.0 0 $gpu
        add_pci $root 0000:${gpu}2:00.0 0207 15b3:1021 0 mlx5_core
        add_os_device $root 0000:${gpu}2:00.0 infiniband mlx5_$gpu
    done
    mkdir -p $root/proc/self $root/sys/fs/cgroup/job
    echo 'cgroup2 /sys/fs/cgroup cgroup2 rw 0 0' >$root/proc/mounts
    echo cpuset >$root/sys/fs/cgroup/cgroup.controllers
    cp $root/sys/devices/system/cpu/online $root/sys/fs/cgroup/cpuset.cpus.effective
    cp $root/sys/devices/system/node/online $root/sys/fs/cgroup/cpuset.mems.effective
    echo 2-5 >$root/sys/fs/cgroup/job/cpuset.cpus.effective
    echo 0 >$root/sys/fs/cgroup/job/cpuset.mems.effective
done

# row TITLE CGROUP [devices]
row() {
    printf '| %s |' "$1"
    for root in 16 256 1920; do
        echo "$2" >$root/proc/self/cpuset
        HWLOC_FSROOT=$root "$bench" node machine "${@:3}"
    done
    if [[ $2 == / ]]; then "$bench" node machine "${@:3}"; else printf ' |'; fi
    echo
}

echo
echo "| \`open-node\` (floor) | 16 PUs (10) | 256 PUs (100) | 1920 PUs (100) | this machine, $(nproc --all) PUs |"
echo '|---|---|---|---|---|'
row 'inside a cpuset' /job
row 'with devices' / devices
row plain /
HWLOC_FSROOT=256 "$bench" job-start machine machine.xml
