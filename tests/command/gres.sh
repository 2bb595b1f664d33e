#!/usr/bin/env bash
# Writing gres.conf from the devices of a source.
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=tests/support/gpu_roots.sh
source "$TESTS/support/gpu_roots.sh"
amd=(topoidx -i "$MACHINES/amd-gpus.xml")
board=(topoidx -i "$MACHINES/interleaved-gpus.xml")

prints 'AutoDetect=off
Name=gpu File=FIXME Cores=10-19  # 0000:3b:00.0
Name=gpu File=FIXME Cores=0-9  # 0000:86:00.0' "${board[@]}" gres
has 'Device Minor' "$(<err)"
prints 'AutoDetect=off
Name=gpu File=FIXME Cores=10-19  # 0000:18:00.0
Name=gpu File=FIXME Cores=0-9  # 0000:8a:00.0' \
    topoidx -i - gres < <(sed 's/0000:3b:00.0/0000:18:00.0/; s/0000:86:00.0/0000:8a:00.0/' "$MACHINES/interleaved-gpus.xml")

prints 'AutoDetect=off
Name=gpu File=/dev/dri/renderD128 Cores=4-7 Flags=amd_gpu_env  # 0000:21:00.0, nearest to cores 6-7; to keep just those, use --socket-as numa (SlurmdParameters=numa_node_as_socket)
Name=gpu File=/dev/dri/renderD129 Cores=0-3 Flags=amd_gpu_env  # 0000:11:00.0, nearest to cores 2-3; to keep just those, use --socket-as numa (SlurmdParameters=numa_node_as_socket)' \
    "${amd[@]}" gres
prints 'NodeName=n[1-4] AutoDetect=off
NodeName=n[1-4] Name=gpu File=/dev/dri/renderD128 Cores=6-7 Flags=amd_gpu_env  # 0000:21:00.0
NodeName=n[1-4] Name=gpu File=/dev/dri/renderD129 Cores=2-3 Flags=amd_gpu_env  # 0000:11:00.0' "${amd[@]}" gres --socket-as numa --node 'n[1-4]'
refuses 2 'not a node name' "${amd[@]}" gres --node $'n1\nName=x'
prints '' topoidx -i "$MACHINES/hbm.xml" gres
has 'no GPU' "$(<err)"

for node in 'n[01-' 'n[2-1]' 'n]' ','; do
    refuses 2 'not a node name' "${amd[@]}" gres --node "$node"
done
for type in '' 'a b' 'a#' 'a:1' 'a,b' 'a=b' 'a"' $'a\nName=x'; do
    refuses 2 'is not a name' "${amd[@]}" gres --type "$type"
done

make_nvidia_root nvidia
nvidia_lines='AutoDetect=off
Name=gpu Type=h100_80.gb File=/dev/nvidia4 Cores=4-7  # 0000:21:00.0
Name=gpu Type=h100_80.gb File=/dev/nvidia0 Cores=0-3  # 0000:a1:00.0
Name=gpu Type=h100_80.gb File=/dev/nvidia2 Cores=0-3  # 0000:a2:00.0'
HWLOC_FSROOT=nvidia prints "$nvidia_lines" topoidx gres --type h100_80.gb
has 'GPUs that get no line: 3' "$(<err)"
HWLOC_FSROOT=nvidia topoidx save nvidia.snapshot
prints "$nvidia_lines" topoidx -i nvidia.snapshot gres --type h100_80.gb

# With every card handed to guests, the integrated GPU does not take their place.
rm nvidia/sys/bus/pci/devices/0000:{21,a1,a2}:00.0/driver
HWLOC_FSROOT=nvidia prints '' topoidx gres
has 'GPUs that get no line: 6' "$(<err)"

make_amd_root amd
HWLOC_FSROOT=amd prints 'AutoDetect=off
Name=gpu File=/dev/dri/renderD136 Cores=4-7 Flags=amd_gpu_env  # 0000:a1:00.0
Name=gpu File=/dev/dri/renderD137 Cores=4-7 Flags=amd_gpu_env  # 0000:a1:00.0
Name=gpu File=/dev/dri/renderD128 Cores=0-3 Flags=amd_gpu_env  # 0000:21:00.0
Name=gpu File=/dev/dri/renderD129 Cores=0-3 Flags=amd_gpu_env  # 0000:21:00.0' topoidx gres
same '' "$(<err)"
HWLOC_FSROOT=amd exits 0 topoidx gres --json
same '[3,null,"amd_gpu_env"]' "$(jq -c '.[3] | [.index, .type, .flags]' out)"
rm amd/sys/class/kfd/kfd/topology/nodes/9/properties
HWLOC_FSROOT=amd refuses 1 'run this outside a job' topoidx gres

# Without indexes, partitions still count, and the order is said to be unknown.
gpu_xml 0 1 | sed -E 's|0302 \[10de:2330\](.*)/>|1200 [1002:74a1]\1>@</object>|' |
    awk '{ sub(/@/, sprintf("<object type=\"OSDev\" name=\"rsmi%d\" osdev_type=\"1\"/><object type=\"OSDev\" name=\"rsmi%d\" osdev_type=\"1\"/>", n, n + 1)) && n += 2 } 1' >partitioned.xml
exits 0 topoidx -i partitioned.xml gres --json
same '["0-1","0-1","2-3","2-3",null]' "$(jq -c 'map(.cores) + (map(.index) | unique)' out)"
has 'check the order on the node' "$(<err)"

prints 'AutoDetect=off
Name=gpu File=FIXME Cores=0-3  # 0000:00:00.0' topoidx -i - gres < <(gpu_xml all)
has 'has no known place' "$(<err)"
