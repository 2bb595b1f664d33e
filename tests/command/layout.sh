#!/usr/bin/env bash
# What layout says beside its line. differential/slurmd_ids.sh holds it against a real slurmd.
source "$(dirname "$0")/../support/checks.sh"

notes() {
    exits 0 topoidx -i "$@" layout
    cat err
}

same '' "$(notes 'pack:2 core:2 pu:2')"
has 'drops every P# from 4 up, and its 4 CPUs are P# 4-7' "$(notes 'pack:1 core:4 pu:1(indexes=4,5,6,7)')"
has 'its 4 CPUs are P# 0,2,4,6' "$(notes "$MACHINES/odd-cpus-offline.xml")"
same '' "$(notes 'pack:1 core:2 pu:2' --threads-per-core 1)"
has 'the same number of threads' "$(notes "$MACHINES/uneven.xml" --threads-per-core 1)"
has "SlurmdParameters=l3cache_as_socket for the cluster or, from Slurm 25.11 on, Parameters=l3cache_as_socket on the node's" \
    "$(notes 'pack:1 l3:2 core:2 pu:1' --socket-as l3)"

if topoidx -i 'pack:1 [numa] pu:1' layout &>/dev/null; then
    has 'Slurm counts 1 core here, not 6' "$(notes 'pack:2 pu:3')"
    has 'Slurm counts 2 boards here, not 1' "$(notes 'group:2 [numa] core:2 pu:1')"
    has 'Slurm counts 1 socket here, not 4' "$(notes 'pack:1 [numa] l2:4 [numa] core:2 pu:1' --socket-as numa)"
    has 'slurmd dies here: numa_node_as_socket' "$(notes 'group:2 pack:2 group:2 [numa] core:2 pu:1' --socket-as numa)"
    has 'no room for so many sockets' "$(notes 'pack:1024 core:1 pu:1')"
    topoidx -i 'pack:2 pu:3' save saved
    has 'Slurm counts 1 core' "$(notes saved)"
else
    echo "left out: Slurm's own counts, which take hwloc 2"
fi

# Slurm keeps any kind of CPU that is as fast as a performance core. Kinds take hwloc 2.4.
if topoidx -i "$MACHINES/hybrid.v2.xml" layout >slower 2>err; then
    has 'CPUs=4 ' "$(<slower)"
    sed 's/value="3000"/value="5000"/' "$MACHINES/hybrid.v2.xml" >as-fast.xml
    prints CPUs=6 topoidx -i as-fast.xml layout

    "$TESTS/support/sysroot.sh" hybrid sockets=1 threads=1
    mkdir -p hybrid/sys/devices/{cpu_core,system/cpu/cpu{0..3}/cpufreq}
    echo 0-1 >hybrid/sys/devices/cpu_core/cpus
    echo 5000000 | tee hybrid/sys/devices/system/cpu/cpu{0..2}/cpufreq/cpuinfo_max_freq >/dev/null
    echo 3000000 >hybrid/sys/devices/system/cpu/cpu3/cpufreq/cpuinfo_max_freq
    HWLOC_FSROOT=hybrid prints 0-2 topoidx translate --from abstract --to physical all
else
    echo 'left out: this hwloc knows no kinds of CPU'
fi
