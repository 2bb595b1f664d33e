#!/usr/bin/env bash
# Writing gres.conf, from devices and from nvidia-smi's table.
source "$(dirname "$0")/../support/checks.sh"
amd=(topoidx -i "$MACHINES/amd-gpus.xml")
board=(topoidx -i "$MACHINES/interleaved-gpus.xml")
no_devices=(topoidx -i 'pack:2 numa:1 core:10 pu:2(indexes=20*2:2*10:1*2)')
table=$TESTS/command/tables

prints 'AutoDetect=off
Name=gpu File=FIXME Cores=10-19  # 0000:3b:00.0
Name=gpu File=FIXME Cores=0-9  # 0000:86:00.0' "${board[@]}" gres
has 'Device Minor' "$(<err)"
prints 'AutoDetect=off
Name=gpu File=FIXME Cores=10-19  # 0000:18:00.0
Name=gpu File=FIXME Cores=0-9  # 0000:8a:00.0' \
    topoidx -i - gres < <(sed 's/0000:3b:00.0/0000:18:00.0/; s/0000:86:00.0/0000:8a:00.0/' "$MACHINES/interleaved-gpus.xml")

prints 'AutoDetect=off
Name=gpu File=/dev/dri/renderD128 Cores=4-7  # 0000:21:00.0, nearest to cores 6-7; to keep just those, use --socket-as numa (SlurmdParameters=numa_node_as_socket)
Name=gpu File=/dev/dri/renderD129 Cores=0-3  # 0000:11:00.0, nearest to cores 2-3; to keep just those, use --socket-as numa (SlurmdParameters=numa_node_as_socket)' \
    "${amd[@]}" gres
prints 'NodeName=n[1-4] AutoDetect=off
NodeName=n[1-4] Name=gpu File=/dev/dri/renderD128 Cores=6-7  # 0000:21:00.0
NodeName=n[1-4] Name=gpu File=/dev/dri/renderD129 Cores=2-3  # 0000:11:00.0' "${amd[@]}" gres --socket-as numa --node 'n[1-4]'
refuses 2 'not a node name' "${amd[@]}" gres --node $'n1\nName=x'
prints '' topoidx -i "$MACHINES/hbm.xml" gres
has 'no GPU' "$(<err)"

cores() {
    exits 0 "${@:2}" --json
    same "$1" "$(jq -r 'map(.cores // "none") | join(" ")' out)"
}
for sample in "$table"/*.txt; do
    cores '10-19 0-9' "${no_devices[@]}" gres --nvidia-smi "$sample"
    cores '10-19 0-9' "${board[@]}" gres --nvidia-smi - <"$sample"
    cores '10-19 0-9' "${no_devices[@]}" gres --nvidia-smi <(tr -s '\t ' ' ' <"$sample")
done
for pasting in 's/^/> > /' 's/^/gpu01: /' $'s/ /\xc2\xa0/g' $'s/GPU0/\033[1;32m&\033[0m/'; do
    cores '10-19 0-9' "${no_devices[@]}" gres --nvidia-smi <(sed "$pasting" "$table/old-driver.txt")
done
cores '10-19 0-9' topoidx -i 'pack:2 core:10 pu:2(indexes=20*2:2*10:1*2)' gres --nvidia-smi "$table/old-driver.txt"
cores '0-7 0-7' topoidx -i 'pack:2 numa:1 l3:2 core:2 pu:1' --socket-as l3 gres --nvidia-smi <(lines $'\tGPU0\tGPU1\tCPU Affinity' $'GPU0\tX\tSYS\t0-3' $'GPU1\tSYS\tX\t4-7')
cores 'none' topoidx -i "$MACHINES/uneven.xml" gres --nvidia-smi <(lines $'\tGPU0\tCPU Affinity' $'GPU0\tX\t5')

sixteen_gpus() {
    printf '\tGPU%d' {0..15}
    printf '\tCPU Affinity\tNUMA Affinity\n'
    for gpu in {0..15}; do
        printf 'GPU%d%s\t%d\t%d\n' "$gpu" "$(printf '\tNV%d' {1..16})" $((gpu / 10)) $((gpu / 10))
    done
}
cores "$(printf '0-9 %.0s' {1..10})$(printf '10-19 %.0s' {1..5})10-19" "${no_devices[@]}" gres --nvidia-smi <(sixteen_gpus)

refuses 1 'it has 16 GPUs and the machine has 2' "${board[@]}" gres --nvidia-smi <(sixteen_gpus)
refuses 1 'does not fit this machine: GPU0: no PU P#9' topoidx -i 'pack:2 core:4 pu:1' gres --nvidia-smi "$table/old-driver.txt"
refuses 1 'no home NUMA node P#1' topoidx -i 'pack:2 core:10 pu:2' gres --nvidia-smi "$table/job-clipped.txt"
refuses 1 'here that node has CPUs "0-19"' topoidx -i 'pack:2 numa:1 core:10 pu:2' gres --nvidia-smi "$table/job-clipped.txt"
refuses 1 'on the same nodes and sockets' topoidx -i 'pack:1 core:20 pu:2' gres --nvidia-smi "$table/old-driver.txt"
refuses 1 'parts of several sockets' topoidx -i 'pack:2 numa:1 core:4 pu:2' gres --nvidia-smi <(lines $'\tGPU0\tCPU Affinity' $'GPU0\tX\t0,2,4,6,8,10')
refuses 1 'rows for 1 of its 2 GPUs' "${board[@]}" gres --nvidia-smi <(head -n 2 "$table/old-driver.txt")
refuses 1 'a second table' "${board[@]}" gres --nvidia-smi <(cat "$table/old-driver.txt" "$table/old-driver.txt")
refuses 1 'not the output of' "${board[@]}" gres --nvidia-smi "$MACHINES/hbm.xml"
refuses 1 'larger than the limit of 1 MiB' "${board[@]}" gres --nvidia-smi /dev/zero

if [[ -d $SHARED/nvidia-smi ]]; then
    for sample in "$SHARED"/nvidia-smi/*.txt; do
        cores '0-3 4-7' topoidx -i 'pack:2 numa:1 l3:1 core:4 pu:2(indexes=0,8,2,10,4,12,6,14,1,9,3,11,5,13,7,15)' gres --nvidia-smi "$sample"
    done
else
    echo "left out: the tables in $SHARED/nvidia-smi"
fi
