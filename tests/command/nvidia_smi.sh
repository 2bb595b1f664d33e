#!/usr/bin/env bash
# Writing gres.conf from nvidia-smi's table.
source "$(dirname "$0")/../support/checks.sh"
board=(topoidx -i "$MACHINES/interleaved-gpus.xml")
no_devices=(topoidx -i 'pack:2 numa:1 core:10 pu:2(indexes=20*2:2*10:1*2)')
table=$TESTS/command/tables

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

# Here node 1 is far from CPU 1, so a column that is read as its neighbour shows.
in_order=(topoidx -i 'pack:2 numa:1 core:8 pu:2(indexes=2*16:1*2)' gres --nvidia-smi)
header='GPU0 GPU1 NIC0 NIC1 CPU Affinity NUMA Affinity GPU NUMA ID'
first='GPU0 X NV4 PIX SYS 0-7,16-23 0 N/A'
for row in 'NV4 X SYS PIX 8-15,24-31 1' 'NV4 X SYS PIX 1 N/A' 'NV4 X SYSPIX 8-15,24-31 1 N/A' \
    'NV4X SYS PIX8-15,24-31 1N/A' 'NV4 X PIX 8-15,24-31 1 N/A' $'NV4\tX\tSYS\tPIX\t1\t\tN/A' 'NV4 X SYS PIX 1,10-17 10'; do
    cores '0-7 8-15' "${in_order[@]}" <(lines "$header" "$first" "GPU1 $row")
done
for row in 'NV4 X SYS PI8-15 1 N/A' 'NV4 X SYS NV128-15 1 N/A' 'NV4 X SYS PIX 8-1' 'NV4 X SYS 1 N/A' 'NV4 X SYS PIX 8-15 1 N/A 0'; do
    refuses 1 'line 3: the row does not match' "${in_order[@]}" <(lines "$header" "$first" "GPU1 $row")
done
refuses 1 'GPU1' "${in_order[@]}" <(lines "$header" "$first" 'GPU1 NV4 X SYS PIX 8-151 N/A')
refuses 1 "GPU1's row lacks a cell" "${in_order[@]}" <(lines "$header" "$first" 'GPU1 NV4 X SYS PIX 0-1 N/A')
refuses 1 "GPU0's row lacks a cell" "${in_order[@]}" <(lines 'GPU0 CPU Affinity NUMA Affinity GPU NUMA ID' 'GPU0 X 1 N/A')

peer_to_peer=('    GPU0 GPU1' ' GPU0 X OK' ' GPU1 OK X')
cores '0-7 8-15' "${in_order[@]}" <(lines "${peer_to_peer[@]}" "$header" "$first" 'GPU1 NV4 X SYS PIX 8 1 N/A' "${peer_to_peer[@]}")
cores '0-7 8-15' "${in_order[@]}" <(lines '| | **GPU0** | **GPU1** | CPU Affinity | NUMA Affinity |' '|:--|--|--|--|--:|' \
    '| **GPU0** | X | SYS | 0-7 | 0 |' '| **GPU1** | SYS | X | | 1 |')
cores '10-19 0-9' "${no_devices[@]}" gres --nvidia-smi <(lines '```text'; sed 's/^/[2027-01-06 10:00:00] /' "$table/job-clipped.txt"; lines '```')

# lscpu's table has no devices. Where its threads are uneven, it does not tell Slurm's cores either.
lines '# CPU,Core,Socket,Node' 0,0,0,0 1,1,1,1 2,2,0,0 3,3,1,1 >lscpu.txt
lines 'GPU0 GPU1 CPU Affinity NUMA Affinity' 'GPU0 X SYS 1,3 1' 'GPU1 SYS X 0,2 0' >smi.txt
cores '2-3 0-1' topoidx -i lscpu.txt gres --nvidia-smi smi.txt
refuses 1 'give --nvidia-smi FILE' topoidx -i lscpu.txt gres
lines 4,0,0,0 >>lscpu.txt
refuses 1 'abstract ids are unknown' topoidx -i lscpu.txt gres --nvidia-smi smi.txt
refuses 1 'abstract ids are unknown' topoidx -i lscpu.txt check-gres - <<<'Name=gpu File=/dev/nvidia0 Cores=0-1'

if [[ -d $SHARED/nvidia-smi ]]; then
    for sample in "$SHARED"/nvidia-smi/*.txt; do
        cores '0-3 4-7' topoidx -i 'pack:2 numa:1 l3:1 core:4 pu:2(indexes=0,8,2,10,4,12,6,14,1,9,3,11,5,13,7,15)' gres --nvidia-smi "$sample"
    done
else
    echo "left out: the tables in $SHARED/nvidia-smi"
fi
