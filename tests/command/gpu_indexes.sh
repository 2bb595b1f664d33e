#!/usr/bin/env bash
# What a GPU is, and its indexes, on invented /sys trees.
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=tests/support/sysroot.sh
source "$TESTS/support/sysroot.sh"
# shellcheck source=tests/support/sysroot_devices.sh
source "$TESTS/support/sysroot_devices.sh"
export HWLOC_FSROOT=$SCRATCH/root
kfd=root/sys/class/kfd/kfd/topology/nodes
make_sysroot bare cores=2 threads=1

begin() {
    rm -rf root && cp -r bare root
}

# json EXPECTED FILTER ARGUMENT...: on the machine, and from its snapshot.
json() {
    exits 0 topoidx save saved
    exits 0 topoidx -i saved --json "${@:3}"
    same "$1" "$(jq -r "$2" out)"
    exits 0 topoidx --json "${@:3}"
    same "$1" "$(jq -r "$2" out)"
}

# Each device's bus and indexes.
indexes() {
    json "$1" 'map("\(.address[5:7])=\(.gpu_indexes)") | join(" ")' devices
}

nearest() {
    json "$1" 'map("\(.address[5:7]):\(.rank)") | join(" ")' nearest --kind "${@:2}"
}

add_amd() {
    add_pci root "$1" 1200 1002:74a1 "$2" amdgpu
}

# NVIDIA's order is PCI's, not the minors'. Nothing else gets an index, or comes first.
begin
add_pci root 0000:00:02.0 0300 8086:4680 0 i915
add_pci root 0000:05:00.0 0380 1af4:1050 0 virtio-pci
add_pci root 0000:06:00.0 0302 1414:008e 0
add_nvidia root 0000:10:00.0 0 2 Yes
add_pci root 0000:20:00.0 0302 10de:2330 0 vfio-pci
add_pci root 0000:30:00.0 0302 10de:2330 0 nouveau
add_amd 0000:40:00.0 0 && add_kfd_node root 0 0000:40:00.0 0 128
add_nvidia root 0000:90:00.0 1 1
add_nvidia root 0000:a0:00.0 1 0
indexes '00= 10= 20= 30= 40= 90=0 a0=1'
nearest '00:0 10:0 20:0 30:0 40:0 90:1 a0:1' gpu 0
nearest '90:0 a0:0 00:1 10:1 20:1 30:1 40:1' gpu 3
sed -i 's/GPU-000000a0-0000-4000-8000/GPU-00000000-0000-0000-0000/' root/proc/driver/nvidia/gpus/*a0*/information
json 'nvidia1,GPU-00000090-0000-4000-8000-000000000000 nvidia0' '.[5:] | map(.names | join(",")) | join(" ")' devices

# With no driver, indexes are unknown. A card that is kept for a guest is known to have none.
begin
add_pci root 0000:00:02.0 0300 8086:4680 0 i915
indexes '00=null'
add_pci root 0000:10:00.0 0302 10de:2330 0
add_pci root 0000:20:00.0 0302 10de:2330 0 vfio-pci
indexes '00= 10=null 20='

# AMD's order is that of the KFD nodes, by number: 10 comes after 9.
begin
add_amd 0000:10:00.0 0 && add_amd 0001:10:00.0 1 && add_amd 0000:90:00.0 1
add_pci root 0000:a0:00.0 1200 1002:74a1 1 vfio-pci
add_os_device root 0000:90:00.0 drm renderD128
add_kfd_node root 0 && add_kfd_node root 1
for partition in 0 1 2 3; do
    add_kfd_node root $((2 + partition)) 0000:90:00.0 $partition $((128 + partition))
    add_kfd_node root $((6 + partition)) 0001:10:00.0 $partition $((136 + partition))
    add_kfd_node root $((10 + partition)) 0000:10:00.0 $partition $((144 + partition))
done
indexes '10=8-11 90=0-3 a0= 10=4-7'
json 'gpu renderD128,renderD129,renderD130,renderD131' '.[1] | "\(.kind) \(.names | join(","))"' devices

# Nodes that cannot be read keep their indexes. A folder stands in, since root may read any file.
for number in 6 7 8 9; do
    rm $kfd/$number/properties && mkdir $kfd/$number/properties
done
indexes '10=8-11 90=0-3 a0= 10=null'
has 'the device of GPU index 4 is unknown' "$(<err)"
refuses 1 'the device of GPU index 7 is unknown' topoidx nearest gpu:7
nearest '90:0 10:0 a0:1' gpu gpu:8

# AMD's integrated GPU loses its index only where that shifts no other.
begin
add_pci root 0000:03:00.0 0300 1002:744c 0 amdgpu
add_pci root 0000:12:00.0 0300 1002:1fff 0 amdgpu
add_pci root 0000:12:00.2 1080 1022:1649 0
add_kfd_node root 0 && add_kfd_node root 1 0000:03:00.0 0 128 && add_kfd_node root 2 0000:12:00.0 0 129
indexes '03=0 12='
mv $kfd/1 $kfd/3
indexes '03=1 12=0'
nearest '03:0 12:1' gpu 0

# RoCE is fabric only where there is no other, and a card that a guest has is none.
begin
add_pci root 0000:10:00.0 0200 8086:1521 0 igb
add_pci root 0000:20:00.0 0200 15b3:101d 0 mlx5_core && add_os_device root 0000:20:00.0 infiniband mlx5_0
nearest '20:0 10:1' nic 0
add_pci root 0000:30:00.0 0200 17db:0501 0 vfio-pci
add_pci root 0000:90:00.0 0200 17db:0501 1 cxi
nearest '90:0' fabric 0
nearest '10:0 20:0 30:1 90:2' nic 0

json '17179869184 10,32 34359738368 32,10' 'map("\(.memory) \(.distances | join(","))") | join(" ")' numa
