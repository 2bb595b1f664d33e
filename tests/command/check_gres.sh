#!/usr/bin/env bash
# Checking gres.conf. On the board, the first GPU is near the odd P#, which are cores 10-19.
source "$(dirname "$0")/../support/checks.sh"
board=(topoidx -i "$MACHINES/interleaved-gpus.xml" check-gres)
no_devices=(topoidx -i 'pack:2 numa:1 core:10 pu:2(indexes=20*2:2*10:1*2)' check-gres)
amd=(topoidx -i "$MACHINES/amd-gpus.xml" check-gres)

# judges VALUE STATUS VERDICT COMMAND...
judges() {
    exits "$2" "${@:4}" - <<<"Name=gpu File=/dev/nvidia0 Cores=$1"
    same "line 1: /dev/nvidia0: Cores=$1 is $3" "$(<out)"
}
physical="these are P#, as nvidia-smi and lscpu print them, not Slurm's cores"
past='it goes past the last core, 19'
partial='not a whole socket, so from Slurm 24.11 on the node fails to register'

judges 10-19 0 'right' "${board[@]}"
has 'that /dev/nvidiaN is the Nth GPU' "$(<err)"
judges "$(seq -s, 1 2 39)" 1 "wrong: $physical, and $past; write Cores=10-19" "${board[@]}"
judges 1,3,5,7,9,11 1 "wrong: $physical; write Cores=10-19" "${board[@]}"
judges 20-39 1 "wrong: these are threads, not cores, and $past; write Cores=10-19" "${board[@]}"
judges 10-50 1 "wrong: $past; write Cores=10-19" "${board[@]}"
judges 10-13 1 "wrong: $partial; write Cores=10-19" "${board[@]}"
judges 0-9 1 "wrong: these are another socket's cores, far from this GPU; write Cores=10-19" "${board[@]}"
judges 0-19 0 "right: but it gives no affinity; the GPU's socket is 10-19" "${board[@]}"
judges 10-19:2 1 'wrong: Slurm reads only ids and ranges, as in 0-3,8; write Cores=10-19' "${board[@]}"
judges 19-10 1 'wrong: "19-10" at position 1: the range runs backwards; write Cores=10-19' "${board[@]}"
exits 1 "${board[@]}" - <<<'Name=gpu File=/dev/nvidia1 Cores=0-19'
has 'threads, not cores; write Cores=0-9' "$(<out)"

judges 0-9 0 'accepted: where the device is was not checked' "${no_devices[@]}"
has 'not checked: which socket' "$(<err)"
judges "$(seq -s, 0 2 38)" 1 "wrong: $physical, and $past; write Cores=0-9" "${no_devices[@]}"
judges 12-13 1 "wrong: $partial; write Cores=10-19" "${no_devices[@]}"
judges 0-39 1 "wrong: $physical, and $past; write Cores=0-19" "${no_devices[@]}"
judges 40-59 1 "wrong: $past" "${no_devices[@]}"
judges 0-9 1 "wrong: these are another socket's cores, far from this GPU; write Cores=10-19" \
    "${no_devices[@]}" --nvidia-smi "$TESTS/command/tables/job-clipped.txt"

# What gres writes passes, also once the files turn out to run against PCI order.
topoidx -i "$MACHINES/interleaved-gpus.xml" gres 2>/dev/null | sed '2s|FIXME|/dev/nvidia1|; 3s|FIXME|/dev/nvidia0|' >own.conf
exits 0 "${board[@]}" own.conf
same '' "$(<err)"

exits 1 "${amd[@]}" - --json <<<'Name=gpu File=/dev/dri/renderD[128-129] Cores=0-3'
same '[["0000:11:00.0","right",null],["0000:21:00.0","wrong","4-7"]]' "$(jq -c 'map([.gpu, .verdict, .write])' out)"
has 'GPUs of different sockets' "$(<err)"

prints 'line 1: /dev/nvidia[0-1]: Cores=0-19 is right: but it gives no affinity' "${board[@]}" - <<<'Name=gpu File=/dev/nvidia[0-1] Cores=0-19'
exits 1 "${amd[@]}" - <<<'Name=gpu File=/dev/dri/renderD128 Cores=6-7'
has 'unless Slurm runs with --socket-as numa' "$(<out)"

# notes WORDS LINE...
notes() {
    exits 0 "${no_devices[@]}" --nvidia-smi "$TESTS/command/tables/old-driver.txt" - < <(lines "${@:2}")
    has "$1" "$(<err)"
}
notes 'names /dev/nvidia2, but no GPU' 'Name=gpu File=/dev/nvidia[1-2] Cores=0-9'
notes 'what AutoDetect=nvml finds' 'AutoDetect=nvml' 'Name=gpu File=/dev/nvidia1 Cores=0-9'
notes "which its line's comment names" 'Name=gpu File=/dev/nvidia0 Cores=0-9  # GPU1'
notes 'the Nth GPU' 'Name=gpu File=/dev/nvidia0 Cores=10-19 # GPU1 is broken'
notes 'the lines for big1 are checked too' 'NodeName=big1 Name=gpu File=/dev/nvidia1 Cores=0-9' 'Name=gpu File=/dev/nvidia0 Cores=10-19'
prints 'line 2: /dev/nvidia1: Cores=0-9 is right' "${board[@]}" --node n1 - \
    < <(lines 'NodeName=big1 Name=gpu File=/dev/nvidia0 Cores=0-63' 'Name=gpu File=/dev/nvidia1 Cores=0-9')

# No line with Cores= goes unseen.
prints 'line 2: /dev/nvidia1: Cores=0-9 is right' "${board[@]}" - \
    < <(lines '$ grep Name= gres.conf' $'Name=gpu\xc2\xa0File=/dev/nvidia1\xc2\xa0Cores=0-9' '[root@n1 ~]#')
refuses 1 'runs into the next key' "${board[@]}" - <<<'Name=gpu File=/dev/nvidia0,Cores=1,3'
refuses 1 'line 1: "Name:gpu' "${board[@]}" - < <(lines 'Name:gpu File=/dev/nvidia0 Cores=1,3' 'Name=gpu Cores=0-9')

printf '%b\r\n' '\xef\xbb\xbf[root@head ~]# cat gres.conf' 'GPU nodes' '' \
    $'nodename=amd[08-11],x1 name=GPU \\\\' '  file = "/dev/dri/renderD129" CPUS=0-3 # near socket 0' \
    'NodeName=big[1-2]r[1-40] Name=gpu File=/dev/nvidia[0-7] Cores=0-63' >shared.conf
for node in amd09 x1 'amd[08-11],x1'; do
    prints 'line 4: /dev/dri/renderD129: Cores=0-3 is right' "${amd[@]}" --node "$node" shared.conf
done
exits 1 "${amd[@]}" --node big2r17 shared.conf
for node in amd9 amd12 big2r017 x; do
    refuses 1 "no NodeName= in the file matches \"$node\"" "${amd[@]}" --node "$node" shared.conf
done
refuses 1 'choose one with --node' "${amd[@]}" shared.conf
refuses 1 'line 1: Core= is not a key' "${amd[@]}" - <<<'Name=gpu Core=0'
refuses 1 'line 1: "2" is not Key=Value' "${amd[@]}" - <<<'Name=gpu Cores=0, 2'
refuses 1 'malformed range' "${amd[@]}" - <<<'Name=gpu File=/dev/nvidia[3-0] Cores=0'
refuses 1 'no gres.conf lines' "${amd[@]}" /dev/null
refuses 1 'the machine is uneven' topoidx -i "$MACHINES/uneven.xml" check-gres own.conf
exits 1 "${amd[@]}" - --json <<<$'Name=gpu File=a"\033\xff Cores=0'
same 'a"??' "$(jq -r '.[0].device' out)"
