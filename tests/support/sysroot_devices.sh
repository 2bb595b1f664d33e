# Adds PCI devices, NVIDIA's files and AMD's KFD nodes to a tree that sysroot.sh made.
# shellcheck shell=bash

# add_pci ROOT PATH CLASS VENDOR:DEVICE NODE [DRIVER]
# PATH is an address, or bridges and then the device: 0000:10:01.0/0000:11:00.0. Bridges come first.
add_pci() {
    local root=$1 address=${2##*/} below=devices/pci${2:0:7}/$2
    local at=$root/sys/$below
    mkdir -p "$at" "$root/sys/bus/pci/devices"
    echo "0x${3}00" >"$at/class"
    echo "0x${4%:*}" >"$at/vendor"
    echo "0x${4#*:}" >"$at/device"
    echo "$5" >"$at/numa_node"
    cp "$root/sys/devices/system/node/node$5/cpumap" "$at/local_cpus"
    ln -sfn "../../../$below" "$root/sys/bus/pci/devices/$address"
    [[ -z ${6-} ]] || { mkdir -p "$root/sys/bus/pci/drivers/$6" && ln -sfnr "$root/sys/bus/pci/drivers/$6" "$at/driver"; }
}

# add_os_device ROOT ADDRESS drm|net|infiniband NAME
add_os_device() {
    local at
    at=$(realpath "$1/sys/bus/pci/devices/$2")/$3/$4
    mkdir -p "$at" "$1/sys/class/$3"
    ln -sfnr "$at" "$1/sys/class/$3/$4"
}

# add_nvidia ROOT ADDRESS NODE MINOR [EXCLUDED]: a card that NVIDIA's driver holds.
add_nvidia() {
    add_pci "$1" "$2" 0302 10de:2330 "$3" nvidia
    mkdir -p "$1/proc/driver/nvidia/gpus/$2"
    printf 'Model: \t\t Invented\nGPU UUID: \t GPU-%08x-0000-4000-8000-000000000000\nDevice Minor: \t %d\nGPU Excluded:\t %s\n' \
        "$((0x${2:5:2}))" "$4" "${5:-No}" >"$1/proc/driver/nvidia/gpus/$2/information"
}

# add_kfd_node ROOT NUMBER [ADDRESS PARTITION RENDER_MINOR]: without an address, it is a CPU's.
add_kfd_node() {
    local at=$1/sys/class/kfd/kfd/topology/nodes/$2 address=${3:-0000:00:00.0}
    mkdir -p "$at"
    printf 'max_waves_per_simd 8\nsimd_count %d\nlocation_id %d\ndomain %d\ndrm_render_minor %d\n' \
        "$(($# > 2 ? 304 : 0))" "$((0x${address:5:2} << 8 | 0x${address:8:2} << 3 | ${4:-0}))" \
        "$((0x${address:0:4}))" "${5:-0}" >"$at/properties"
}
