# Invented nodes with GPUs. Each has two sockets, with cores 0-3 and 4-7.
# shellcheck shell=bash
# shellcheck source=tests/support/sysroot.sh
source "$TESTS/support/sysroot.sh"
# shellcheck source=tests/support/sysroot_devices.sh
source "$TESTS/support/sysroot_devices.sh"

# The minor numbers run against PCI order, beside every kind of card that gets no line.
make_nvidia_root() {
    make_sysroot "$1" order=interleaved
    add_nvidia "$1" 0000:21:00.0 1 4
    add_nvidia "$1" 0000:22:00.0 1 1 Yes
    add_pci "$1" 0000:23:00.0 0302 10de:2330 1 vfio-pci
    add_nvidia "$1" 0000:a1:00.0 0 0
    add_nvidia "$1" 0000:a2:00.0 0 2
    add_pci "$1" 0000:00:02.0 0300 8086:4680 0 i915
    add_os_device "$1" 0000:00:02.0 drm renderD128
    add_pci "$1" 0000:05:00.0 0380 1af4:1050 0 virtio-pci
}

# Two MI300s of two partitions each. ROCm counts the second first.
make_amd_root() {
    make_sysroot "$1" order=interleaved
    add_pci "$1" 0000:21:00.0 1200 1002:74a1 0 amdgpu
    add_pci "$1" 0000:a1:00.0 1200 1002:74a1 1 amdgpu
    add_os_device "$1" 0000:21:00.0 drm renderD128
    add_os_device "$1" 0000:a1:00.0 drm renderD136
    add_kfd_node "$1" 0
    add_kfd_node "$1" 8 0000:a1:00.0 0 136
    add_kfd_node "$1" 9 0000:a1:00.0 1 137
    add_kfd_node "$1" 10 0000:21:00.0 0 128
    add_kfd_node "$1" 11 0000:21:00.0 1 129
}

# gpu_xml SOCKET...: XML of two sockets of two cores, with an NVIDIA card on each socket given.
# A card on socket "all" is near every CPU, as in a guest.
gpu_xml() {
    local socket cpu number=0 place cards=(['0']='' ['1']='' ['2']='') card
    for place; do
        printf -v card '<object type="Bridge" bridge_type="0-1" depth="0" bridge_pci="%04x:[%02x-%02x]"><object type="PCIDev" pci_busid="%04x:%02x:00.0" pci_type="0302 [10de:2330] [0000:0000] 00"/></object>\n' \
            $((number / 256)) $((number % 256)) $((number % 256)) $((number / 256)) $((number % 256))
        cards[${place/all/2}]+=$card
        number=$((number + 1))
    done
    sets() { printf 'cpuset="0x%x" complete_cpuset="0x%x" online_cpuset="0x%x" allowed_cpuset="0x%x"' "$1"{,,,}; }
    lines '<?xml version="1.0" encoding="UTF-8"?>' '<!DOCTYPE topology SYSTEM "hwloc.dtd">' '<topology>' \
        "<object type=\"Machine\" os_index=\"0\" $(sets 15)>"
    for socket in 0 1; do
        echo "<object type=\"Socket\" os_index=\"$socket\" $(sets $((3 << 2 * socket)))>"
        for cpu in $((2 * socket)) $((2 * socket + 1)); do
            echo "<object type=\"Core\" os_index=\"$cpu\" $(sets $((1 << cpu)))><object type=\"PU\" os_index=\"$cpu\" $(sets $((1 << cpu)))/></object>"
        done
        echo "${cards[socket]}</object>"
    done
    lines "${cards[2]}</object>" '</topology>'
}
