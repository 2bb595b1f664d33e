#!/usr/bin/env bash
# Abstract ids and the layout against a real slurmd's, for each socket option: equal, or layout says how not.
source "$(dirname "$0")/../support/checks.sh"
declare -A parameter=([package]='' [numa]=numa_node_as_socket [l3]=l3cache_as_socket)

# The count that layout's notes give for Slurm, or else ours.
predicted() {
    local ids
    if [[ $(<notes) =~ Slurm\ counts\ ([0-9]+)\ $1 ]]; then
        echo "${BASH_REMATCH[1]}"
    else
        ids=$("${topoidx[@]}" translate --from physical --to "abstract:$1" all 2>/dev/null)
        echo $((${ids##*-} + 1))
    fi
}

compare() {
    local file=$1 socket_as=$2 name="${1##*/} as $2" status=0 theirs cpus boards sockets cores threads all_cores
    slurm_conf TaskPlugin=task/none SlurmdSpoolDir=/dev/null/none "SlurmdParameters=${parameter[$socket_as]}" 'NodeName=n' |
        grep -v '=$' >slurm.conf
    # Debian's Slurm is older than the rule on efficiency cores.
    topoidx=(topoidx -i "$file" --partial --allow-ecores --socket-as "$socket_as")
    if ! "${topoidx[@]}" layout >ours 2>notes; then
        has 'has no L3 cache' "$(<notes)"
        return
    fi
    asked=$((asked + 1))
    # It prints the map and then exits, for want of a spool folder, before it opens any socket.
    { HWLOC_XMLFILE=$file timeout 20 slurmd -D -N n -f slurm.conf -vvvvvvv >log 2>&1 || status=$?; } 2>/dev/null
    ((status != 124)) || fail "slurmd hangs on $name"
    ! grep -q 'Slurm counts\|map is wrong\|slurmd dies' notes || told=$((told + 1))
    if grep -q 'slurmd dies' notes; then
        ! grep -q 'CPU map\|SlurmdSpoolDir\|spool' log || fail "slurmd does not die on $name"
        return
    fi

    read -r cpus boards sockets cores threads < <(grep -m 1 -o 'CPUs:[0-9]* Boards:.*' log | tr -c '0-9\n' ' ') ||
        fail "slurmd dies on $name"
    all_cores=$(predicted core)
    same "$name: $boards $sockets $cores $threads" \
        "$name: $(predicted board) $(predicted socket) $((all_cores / sockets)) $((cpus / all_cores))"
    grep -q 'Slurm counts\|uneven' notes ||
        same "$name: CPUs=$cpus Boards=$boards SocketsPerBoard=$((sockets / boards)) CoresPerSocket=$cores ThreadsPerCore=$threads" "$name: $(<ours)"

    # What it does not map stays as it began, each id to itself.
    theirs=$(sed -n 's/.*CPU map\[\([0-9]*\)\]=>\([0-9]*\).*/\1 \2/p' log |
        awk -v count="$cpus" '{ map[$1] = $2 } END { for (id = 0; id < count; id++) print (id in map ? map[id] : id) }')
    if [[ $theirs == "$(seq 0 $((cpus - 1)) | "${topoidx[@]}" translate --from abstract --to physical 2>/dev/null)" ]]; then
        ! grep -q 'drops every' notes || fail "Slurm's map of $name is right"
        equal=$((equal + 1))
    else
        grep -q 'map\b' notes || fail "Slurm's map of $name differs, and layout is silent"
    fi
}

index=0
for description in 'pack:2 l3:2 l2:2 core:2 pu:1(indexes=0,2,1,3,8,10,9,11,4,6,5,7,12,14,13,15)' \
    'pack:2 pu:3' 'core:2 pu:2(indexes=0,2,1,3)' 'group:2 group:2 [numa] pack:2 core:1 pu:1' 'pack:1 core:4 pu:1(indexes=4,5,6,7)' \
    'group:2 pack:2 group:2 [numa] l3:2 core:2 pu:2(indexes=2*32:1*2)'; do
    lstopo-no-graphics -i "$description" "$((index += 1)).xml" 2>/dev/null
done
files=("$SCRATCH"/[1-6].xml "$MACHINES"/{interleaved-gpus,amd-gpus,hbm}.xml)
if [[ -d $SHARED/machines ]]; then
    files+=("$SHARED"/machines/*.v2.xml)
else
    echo "left out: the machines in $SHARED/machines"
fi
for socket_as in package numa l3; do
    asked=0 equal=0 told=0
    for file in "${files[@]}"; do
        compare "$file" "$socket_as"
    done
    echo "socket as $socket_as: equal maps on $equal of $asked machines; layout names a difference on $told"
    ((equal >= 3 && equal * 2 >= asked)) || fail "too few machines could be compared"
done
