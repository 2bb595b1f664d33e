#!/usr/bin/env bash
# A real slurmd decides which files can be used, and in which order it takes our lines.
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=tests/support/gpu_roots.sh
source "$TESTS/support/gpu_roots.sh"
gpu_xml 0 1 >node.xml
mkdir -p dev/dri more
for file in gpu{0..3} nvidia{0,2,4} dri/renderD{128,129,136,137}; do
    ln -s /dev/null "dev/$file"
done

ask_slurmd() {
    timeout 15 slurmd -G -N n1 -f "$SCRATCH/slurm.conf" >slurmd.out 2>&1
}

make_nvidia_root nvidia
make_amd_root amd
for expected in 'nvidia gpu:t:3 nvidia4 4-7 nvidia0 0-3 nvidia2 0-3' \
    'amd gpu:t:4 renderD136 4-7 renderD137 4-7 renderD128 0-3 renderD129 0-3'; do
    read -r root gres order <<<"$expected"
    export HWLOC_FSROOT=$SCRATCH/$root
    slurm_conf TaskPlugin=task/none GresTypes=gpu "NodeName=n1 $(topoidx layout) Gres=$gres" >slurm.conf
    topoidx gres --type t --node 'n[1-2]' 2>/dev/null | sed "s|/dev/|$SCRATCH&|" >gres.conf
    ask_slurmd || fail "$(<slurmd.out)"
    same "$order" "$(sed -E 's|.*Type=t .*File=[^ ]*/([^ ]*) Cores=([^ ]*).*|\1 \2|' slurmd.out | xargs)"
done
unset HWLOC_FSROOT

export HWLOC_XMLFILE=$SCRATCH/node.xml
slurm_conf TaskPlugin=task/none GresTypes=gpu,nic "NodeName=n1 $(topoidx layout) Gres=gpu:8,nic:8" >slurm.conf
good=0 bad=0

# agree LINE...: in which @ starts the path of a device. slurmd dies, or complains and goes on.
agree() {
    local ours=0 theirs=0
    printf '%b\n' "${@//@/$SCRATCH/dev/gpu}" >gres.conf
    topoidx check-gres --node n1 gres.conf >out 2>&1 || ours=$?
    ask_slurmd && ! grep -q error: slurmd.out || theirs=1
    ((ours == theirs)) || fail "slurmd says $theirs, and we say $ours:"$'\n'"$(cat gres.conf slurmd.out out)"
    good=$((good + 1 - ours)) bad=$((bad + ours))
}

lines 'Include ../inner.conf' >more/outer.conf
lines "Name=gpu File=$SCRATCH/dev/gpu1" >inner.conf
for line in 'Name=gpu File=@0 Cores=0-1' 'name = GPU files = "@0" cpus=2-3\r' 'Name=gpu \\ # more\n File=@0' \
    'Name=gpu\\\nFile=@0' '\xef\xbb\xbfName=gpu File=@0' '\xef\xbb\xbf# GPUs' 'Our GPUs' '$ cat gres.conf' '```' \
    '> Name=gpu File=@0' 'Name=gpu\xc2\xa0File=@0' 'Name=gpu File=@0\rName=gpu File=@1' 'Name gpu File @0' \
    'File=@0 Name=gpu' 'NodeName=n1 File=@0 Name=gpu' 'NodeName=n1 File=@0' 'Name=gpu NodeName=n1 File=@0' \
    'NodeName=other Name=gpu Core=0' 'NodeName=other Name=gpu File=@3 Count=9' 'NodeName="x n1" Name=gpu File=@3' \
    'AutoDetect=off' 'AutoDetect=amdgpu' 'AutoDetect=off Name=gpu File=@0' 'Name=gpu AutoDetect=off File=@0' \
    'NodeName=n1 AutoDetect=off Name=gpu File=@0' 'NodeName=n1 AutoDetect=off\nNodeName=n1 AutoDetect=rsmi' \
    'Name=gpu File=@0 Cores=' 'Name=gpu File=@0 Cores=0, 1' 'Name=gpu File=@0 Cores=0-4' 'Name=gpu File=@0 File=@1' \
    'Name=gpu File+=@0' 'Name=gpu File=@[1-0]' 'Name=gpu File=@[0,0]' 'Name=gpu File=@[0-1] Count=2' \
    'Name=gpu File=@[0-1] Count=1' 'Name=gpu File=@0 Count=one' 'Name=nic Count=2K' 'Name=nic\nName=nic' \
    'Name=nic File=@3' 'Name=gpu MultipleFiles=@0' 'Name=gpu MultipleFiles=@0,@3' 'Name=gpu File=@0 MultipleFiles=@1,@2' \
    'Name=gpu File=@0 Flags=no_gpu_env,opencl_env' 'Include inner.conf' 'INCLUDE\tinner.conf' ' Include inner.conf' \
    'Include inner.conf too' 'Include=inner.conf' 'Include inner.conf\nInclude inner.conf' 'Include more/outer.conf'; do
    agree "$line" 'Name=gpu File=@3'
done

# pick WORD...: appends one of them to the line.
pick() {
    shift $((RANDOM % $#))
    line+=" $1"
}
RANDOM=1
for _ in {1..40}; do
    file=()
    for own in 0 1 2; do
        line=
        pick '' '' '' NodeName=n1 'NodeName=n[2-3]'
        pick Name=gpu
        pick "File=@$own"{,,,,,} File=@3 "File=@[$own,3]"
        pick ''{,,,,,,,} Type=t Count=1 Flags=amd_gpu_env Flags=nvidia_gpu_env
        pick '' Cores=0-1 Cores=2-3 Cores=0-3
        file+=("$line")
    done
    agree "${file[@]}"
done
((good >= 20 && bad >= 20)) || fail "only $good good and $bad bad files were tried"
echo "slurmd agrees on $good good and $bad bad files"
