#!/usr/bin/env bash
# Checking gres.conf. On the board, the first GPU is near the odd P#, which are cores 10-19.
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=tests/support/gpu_roots.sh
source "$TESTS/support/gpu_roots.sh"
make_sysroot root cores=10 order=alternating
add_nvidia root 0000:3b:00.0 1 0
add_nvidia root 0000:86:00.0 0 1
HWLOC_FSROOT=root topoidx save board.snapshot
board=(topoidx -i board.snapshot check-gres)
no_minors=(topoidx -i "$MACHINES/interleaved-gpus.xml" check-gres)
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
near='if the device is near those'

judges 10-19 0 'right' "${board[@]}"
same '' "$(<err)"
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

judges 0-9 0 'accepted: where its device sits is not known' "${no_devices[@]}"
has 'not checked: which socket' "$(<err)"
judges "$(seq -s, 0 2 38)" 1 "wrong: $physical, and $past; write Cores=0-9 $near" "${no_devices[@]}"
judges 12-13 1 "wrong: $partial; write Cores=10-19 $near" "${no_devices[@]}"
judges 0-39 1 "wrong: $physical, and $past; write Cores=0-19 $near" "${no_devices[@]}"
judges 40-59 1 "wrong: $past" "${no_devices[@]}"
judges 0-9 0 'accepted: where its device sits is not known' "${no_devices[@]}" --nvidia-smi "$TESTS/command/tables/job-clipped.txt"

# verdicts STATUS VERDICTS SOCKETS CORES...: of a line for each value, on XML with GPUs on those sockets.
verdicts() {
    local minor=0 cores sockets
    read -ra sockets <<<"$3"
    gpu_xml "${sockets[@]}" >gpus.xml
    for cores in "${@:4}"; do
        echo "Name=gpu File=/dev/nvidia$minor Cores=$cores  # 0000:0$minor:00.0"
        minor=$((minor + 1))
    done >gres.conf
    exits "$1" topoidx -i gpus.xml check-gres --json gres.conf
    same "$2" "$(jq -r 'map(.verdict + (.write // "")) | join(" ")' out)"
}
# Without minor numbers, a file is wrong only if no order of them fits. A comment proves nothing.
verdicts 0 'accepted accepted accepted' '0 0 1' 0-1 0-1 2-3
verdicts 0 'accepted accepted accepted' '0 0 1' 2-3 0-1 0-1
verdicts 0 'accepted accepted accepted' '0 0 1' 0-3 2-3 0-1
verdicts 1 'accepted accepted wrong' '0 0 1' 2-3 0-1 2-3
verdicts 1 'accepted accepted wrong accepted' '0 1' 0-1 2-3 0-3
verdicts 1 'right wrong2-3' '1 1' 2-3 0-1
verdicts 0 'accepted accepted' 'all all' 2-3 2-3
verdicts 0 'accepted accepted' 'all 0' 0-1 2-3
verdicts 1 'accepted wrong' 'all 0' 2-3 2-3
exits 1 "${no_minors[@]}" - <<<'Name=gpu File=/dev/nvidia[0-1] Cores=0-9'
has 'than that socket has GPUs' "$(<out)"

exits 1 "${amd[@]}" - --json <<<'Name=gpu File=/dev/dri/renderD[128-129] Cores=0-3'
same '[["0000:21:00.0","wrong","4-7"],["0000:11:00.0","right",null]]' "$(jq -c 'map([.gpu, .verdict, .write])' out)"
has 'GPUs of different sockets' "$(<err)"
exits 1 "${amd[@]}" - <<<'Name=gpu File=/dev/dri/renderD128 Cores=6-7'
has 'unless Slurm runs with --socket-as numa' "$(<out)"
exits 1 topoidx -i 'pack:2 numa:2 core:3 pu:2' check-gres - <<<'Name=gpu File=/dev/nvidia0 Cores=3-5'
has numa_node_as_socket "$(<out)"
exits 0 "${amd[@]}" - < <(lines AutoDetect=rsmi 'Name=gpu File=/dev/dri/renderD128 Cores=4-7')
has 'is accepted: but Slurm drops the GPU if AutoDetect=rsmi' "$(<out)"

# What gres writes passes in silence. Sorted by file, the same lines are out of order.
make_nvidia_root nvidia
make_amd_root amd
for root in nvidia amd; do
    HWLOC_FSROOT=$root topoidx gres >own.conf 2>/dev/null
    HWLOC_FSROOT=$root exits 0 topoidx check-gres --json own.conf
    same '["right"]' "$(jq -c 'map(.verdict) | unique' out)$(<err)"
    HWLOC_FSROOT=$root exits 0 topoidx check-gres <(sort own.conf)
    has 'not in the order of their indexes' "$(<err)"
done
HWLOC_FSROOT=amd exits 0 topoidx check-gres <(sed 's/Flags=[^ ]*//' own.conf)
has 'without Flags=amd_gpu_env' "$(<err)"
HWLOC_FSROOT=amd exits 1 topoidx check-gres - <<<'Name=gpu File=/dev/dri/renderD130'
HWLOC_FSROOT=nvidia exits 1 topoidx check-gres - <<<'Name=gpu File=/dev/nvidia[0-2]'
same 'line 1 is wrong: no GPU that Slurm can use here has /dev/nvidia1' "$(<out)"

# faulty WORDS LINE: the cause is named, and the next line is still judged.
faulty() {
    exits 1 "${board[@]}" - < <(printf '%b\n' "$2" 'Name=gpu File=/dev/nvidia1 Cores=0-9')
    has "$1" "$(grep ' is wrong' out)"
    has '/dev/nvidia1: Cores=0-9 is right' "$(<out)"
}
faulty 'byte-order mark' '\xef\xbb\xbf# GPUs'
faulty 'no-break space' 'Name=gpu\xc2\xa0File=/dev/nvidia0'
faulty 'from pasting' '> Name=gpu File=/dev/nvidia0'
faulty 'a CR alone' 'AutoDetect=off\rName=gpu File=/dev/nvidia0'
faulty 'a title or a prompt' '[root@n1 ~]# cat gres.conf'
faulty 'starts with File=' 'File=/dev/nvidia0 Name=gpu'
faulty 'File=FIXME is not the path' 'Name=gpu File=FIXME'
faulty '/dev/nvidia1 is named twice' 'Name=gpu File=/dev/nvidia[0-1]'
faulty 'no AutoDetect=cuda' 'AutoDetect=cuda'
faulty 'runs into the next key' 'Name=gpu File=/dev/nvidia0,Cores=1,3'
faulty 'Core= is not a key' 'Name=gpu Core=0'
faulty '"2" is not Key=Value' 'Name=gpu Cores=0, 2'
faulty 'malformed range' 'Name=gpu File=/dev/nvidia[3-0]'
faulty 'absent.conf cannot be read' 'Include absent.conf'
faulty 'not a regular file' 'Include /dev/zero'

mkdir -p etc/more
lines 'Include more/a.conf' >etc/gres.conf
lines '' $'include\tb.conf' >etc/more/a.conf
lines 'Name=gpu File=/dev/nvidia0 Cores=0-9' >etc/more/b.conf
exits 1 "${board[@]}" etc/gres.conf
has 'b.conf, line 1: /dev/nvidia0: Cores=0-9 is wrong' "$(<out)"
lines 'Include ../gres.conf' >etc/more/b.conf
refuses 1 'does it include itself?' "${board[@]}" etc/gres.conf

# shellcheck disable=SC1003
printf '%s\r\n' '# GPU nodes' '' 'nodename="amd[08-11] x1" name=GPU \' '  file = "/dev/dri/renderD129" CPUS=0-3 # near socket 0' \
    'NodeName=big[1-2]r[1-40],amd11 Name=gpu File=/dev/dri/renderD128 Cores=0-63' >shared.conf
for node in amd09 x1 'amd[08-10],x1'; do
    prints 'line 3: /dev/dri/renderD129: Cores=0-3 is right' "${amd[@]}" --node "$node" shared.conf
done
exits 1 "${amd[@]}" --node big2r17 shared.conf
exits 1 "${amd[@]}" --node 'amd[08-11]' --json shared.conf
same '[[3,"right"],[5,"wrong"]]' "$(jq -c 'map([.line, .verdict])' out)"
for node in amd9 amd12 big2r017 x; do
    refuses 1 "no NodeName= in the file matches \"$node\"" "${amd[@]}" --node "amd08,$node" shared.conf
done
refuses 1 'choose one with --node' "${amd[@]}" shared.conf
exits 0 "${board[@]}" - < <(lines 'NodeName=big1 Name=gpu File=/dev/nvidia0' 'Name=gpu File=/dev/nvidia1')
has 'the lines for big1 are checked too' "$(<err)"
prints 'line 2: /dev/nvidia1: Cores=0-9 is right' "${board[@]}" --node n1 - \
    < <(lines 'NodeName=big1 Name=gpu File=/dev/nvidia0 Cores=0-63' 'Name=gpu File=/dev/nvidia1 Cores=0-9')

refuses 1 'no gres.conf lines' "${amd[@]}" /dev/null
refuses 1 'past the limit of 65536 files' "${amd[@]}" - <<<'Name=gpu File=/dev/a[0-99999999999]'
refuses 1 'past the limit of 65536 nodes' "${amd[@]}" --node 'n[0-99999999999]' shared.conf
refuses 1 'the machine is uneven' topoidx -i "$MACHINES/uneven.xml" check-gres own.conf
exits 0 topoidx -i "$MACHINES/uneven.xml" check-gres - <<<'Name=gpu File=/dev/nvidia0'
exits 0 "${amd[@]}" - --json <<<$'Name=gpu File=/a"\a\xff Cores=0-3'
same '/a"??' "$(jq -r '.[0].device' out)"

# A file that cannot be a GPU's is wrong, and gets no second verdict.
for file in /dev/nvidai1 '/dev/nvidia*' /dev/nvidia7; do
    exits 1 "${board[@]}" <(lines "Name=gpu File=$file Cores=0-9")
    same 1 "$(grep -c 'line 1' out)"
    has "$file" "$(<out)"
done
