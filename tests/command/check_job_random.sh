#!/usr/bin/env bash
# check-job finds nothing in what place makes, and finds one planted fault with nothing beside it.
source "$(dirname "$0")/../support/jobs.sh"
source "$(dirname "$0")/../support/checks.sh"
RANDOM=13

# Each placement is a step of one log.
for _ in {1..25}; do
    sockets=$((1 + RANDOM % 3)) nodes=$((1 + RANDOM % 3)) cores=$((1 + RANDOM % 5)) threads=$((1 + RANDOM % 2))
    pus=$((sockets * nodes * cores * threads))
    levels="pack:$sockets numa:$nodes"
    ((RANDOM % 4)) || levels="numa:$nodes pack:$sockets"
    allowed=0 count=1 holes=$((RANDOM % 2))
    for ((pu = 1; pu < pus; pu++)); do
        ((holes && RANDOM % 3 == 0)) || allowed+=,$pu count=$((count + 1))
    done
    options=(-i "$levels core:$cores pu:$threads" --allowed "$allowed")
    for _ in {1..5}; do
        ranks=$((1 + RANDOM % count))
        ((RANDOM % 2)) || ranks=$((1 + ranks / 4))
        topoidx "${options[@]}" place -n $ranks --for srun
        size=$((count / threads / ranks))
        ((size == 0)) || topoidx "${options[@]}" place -n $ranks -c $((1 + RANDOM % size)) --for srun
    done >log
    same "${options[*]}: " "${options[*]}: $(found "${options[@]}" log)"
done

options=(-i "$MACHINES/interleaved-gpus.xml")
for gpus in all 1,0 1,1,0; do
    for ranks in 1 2 3 4 6 8 12 15; do
        topoidx "${options[@]}" place -n $ranks --gpus $gpus --for srun
    done >log
    same '' "$(found "${options[@]}" --gpus $gpus log)"
done

# Real machines have uneven nodes, and CPUs with no node at all.
for name in fake-hetero-numa haswell-offline-node0 magnycours-sparse-numa raptorlake-hybrid knl-snc4-mcdram; do
    options=(-i "$SHARED/machines/$name.v2.xml" --partial --allow-ecores)
    if [[ ! -f ${options[1]} ]] || ! topoidx "${options[@]}" save machine 2>/dev/null; then
        echo "left out: $name is not in $SHARED/machines, or is too new for this hwloc"
        continue
    fi
    for ranks in 1 2 3 5; do
        topoidx -i machine place -n $ranks --json | jq -r '.[].cpus' >sets
        same '' "$(found -i machine sets)"
    done
done
options=(-i "$MACHINES/interleaved-gpus.xml")

# Each host has a fault of its own. Core c has CPUs c and c + 20, and even ones are on socket 0
# with GPU 1. The first half of the ranks are there, and each socket keeps a core spare.
expected=()
rank=0
for host in {1..150}; do
    half=$((2 + RANDOM % 3)) masks=()
    for socket in 0 1; do
        free=(0 2 4 6 8 10 12 14 16 18)
        for ((i = 0; i < half; i++)); do
            mask=0
            for ((size = 1 + RANDOM % 2; size > 0; size--)); do
                at=$((RANDOM % ${#free[@]}))
                mask=$((mask | 0x100001 << (free[at] + socket)))
                free=("${free[@]:0:at}" "${free[@]:at+1}")
            done
            masks+=("$mask")
        done
        spare[socket]=$((0x100001 << (free[0] + socket)))
    done
    socket=$((RANDOM % 2))
    a=$((socket * half + RANDOM % (half - 1)))
    b=$((a + 1)) one=$((rank + a)) both=$((rank + a)),$((rank + a + 1))
    case $((RANDOM % 6)) in
    0) masks[a]=$(((1 << 40) - 1)) fault="unbound $one" ;;
    1) masks[a]=$((masks[a] | (masks[b] & -masks[b]))) fault="overlap $both" ;;
    2) masks[a]=$((masks[b] & 0xfffff)) masks[b]=$((masks[b] & ~0xfffff)) fault="shared-core $both" ;;
    3) masks[a]=$((masks[a] | spare[1 - socket])) fault="spans-numa $one" ;;
    4) masks[a]=${spare[1 - socket]} fault="far-gpu $one" ;;
    5) fault='' ;;
    esac
    [[ -z $fault ]] || expected+=("0 n$host $fault")
    for i in "${!masks[@]}"; do
        printf -v 'masks[i]' 0x%x "${masks[i]}"
    done
    slurm_reports "n$host" $rank "${masks[@]}"
    rank=$((rank + 2 * half))
done >log
shuf --random-source="$MACHINES/interleaved-gpus.xml" log >mixed
same "$(lines "${expected[@]}")" "$(found "${options[@]}" --gpus 1,0 mixed | sed 's/; /\n/g')"
same 5 "$(lines "${expected[@]}" | cut -d ' ' -f 3 | sort -u | wc -l)"

# The command that is offered for each kind of host does mend it.
exits 1 topoidx "${options[@]}" check-job --gpus 1,0 log
sed -n 's/^To mend it: //p' out | sort -u | bash >mended
(($(wc -l <mended) > 2)) || fail "too few commands in"$'\n'"$(<out)"
same '' "$(found "${options[@]}" --gpus 1,0 mended)"
