#!/usr/bin/env bash
# Abstract ids and the layout against a real slurmd's, for each socket option.
source "$(dirname "$0")/../support/checks.sh"
declare -A parameter=([package]='' [numa]=numa_node_as_socket [l3]=l3cache_as_socket)
declare -A compared=([package]=0 [numa]=0 [l3]=0)

compare() {
    local file=$1 socket_as=$2 name=${1##*/} theirs ours cpus boards sockets cores threads
    slurm_conf TaskPlugin=task/none SlurmdSpoolDir=/dev/null/none "SlurmdParameters=${parameter[$socket_as]}" 'NodeName=n' |
        grep -v '=$' >slurm.conf
    # It prints the map and then exits, for want of a spool folder, before it opens any socket.
    HWLOC_XMLFILE=$file timeout 20 slurmd -D -N n -f slurm.conf -vvvvvvv >log 2>&1 || true
    theirs=$(sed -n 's/.*CPU map\[[0-9]*\]=>\([0-9]*\).*/\1/p' log)
    # Debian's Slurm is older than the rule on efficiency cores.
    local topoidx=(topoidx -i "$file" --partial --allow-ecores --socket-as "$socket_as" --json)
    if ! "${topoidx[@]}" >show 2>err; then
        has 'has no L3 cache' "$(<err)"
        return
    fi
    [[ $(sort -n <<<"$theirs") == "$(jq '.pus[].physical' show)" ]] || return 0
    same "$name as $socket_as: $theirs" "$name as $socket_as: $(jq '.pus | sort_by(.abstract)[].physical' show)"
    compared[$socket_as]=$((compared[$socket_as] + 1))

    read -r cpus boards sockets cores threads < <(grep -m 1 -o 'CPUs:[0-9]* Boards:.*' log | tr -c '0-9\n' ' ')
    ours=$(topoidx -i "$file" --partial --allow-ecores --socket-as "$socket_as" layout 2>/dev/null)
    # Slurm counts any groups as boards, also where they do not divide its sockets.
    ((sockets % boards == 0)) || boards=$(grep -oP 'Boards=\K\d+' <<<"$ours" || echo 1)
    [[ $ours == "CPUs=$cpus" ]] ||
        same "$name: CPUs=$cpus Boards=$boards SocketsPerBoard=$((sockets / boards)) CoresPerSocket=$cores ThreadsPerCore=$threads" "$name: $ours"
}

index=0
for description in 'pack:2 l3:2 l2:2 core:2 pu:1(indexes=0,2,1,3,8,10,9,11,4,6,5,7,12,14,13,15)' \
    'group:2 pack:2 group:2 [numa] l3:2 core:2 pu:2(indexes=2*32:1*2)'; do
    lstopo-no-graphics -i "$description" "$((index += 1)).xml" 2>/dev/null
done
files=("$SCRATCH"/[12].xml "$MACHINES"/{interleaved-gpus,amd-gpus,hbm}.xml)
if [[ -d $SHARED/machines ]]; then
    files+=("$SHARED"/machines/*.v2.xml)
else
    echo "left out: the machines in $SHARED/machines"
fi
for socket_as in package numa l3; do
    for file in "${files[@]}"; do
        compare "$file" "$socket_as"
    done
    echo "socket as $socket_as: equal on ${compared[$socket_as]} of ${#files[@]} machines; on the rest, Slurm's map is no permutation, or there is no L3"
    ((compared[$socket_as] * 2 >= ${#files[@]})) || fail "too few machines could be compared"
done
