#!/usr/bin/env bash
# Times each command as a whole process, beside hwloc's tool for the same question.
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=tests/support/sysroot.sh
source "$TESTS/support/sysroot.sh"
# shellcheck source=tests/support/sysroot_devices.sh
source "$TESTS/support/sysroot_devices.sh"
# hwloc's tools start sooner without its plug-ins.
export HWLOC_PLUGINS_PATH=$SCRATCH/none
sizes=(16 256 1920)

# machine PUS SHAPE...: with two GPUs and two InfiniBand cards.
machine() {
    make_sysroot "root$1" order=interleaved "${@:2}"
    for node in 0 1; do
        add_nvidia "root$1" "0000:$((node + 1))0:00.0" "$node" "$node"
        add_pci "root$1" "0000:$((node + 1))1:00.0" 0207 15b3:101b "$node"
    done
    HWLOC_FSROOT=$PWD/root$1 lstopo-no-graphics --whole-io "$1.xml"
    HWLOC_FSROOT=$PWD/root$1 topoidx save "$1.snapshot"
    topoidx -i "$1.snapshot" gres >"$1.conf" 2>/dev/null
    topoidx -i "$1.snapshot" place -n 4 --for srun >"$1.log"
    same "$(hwloc-calc -i "$1.xml" --physical-input --intersect core pu:3 pu:13)" \
        "$(topoidx -i "$1.snapshot" translate --from physical --to logical:core 3,13)"
}
machine 16 sockets=2 cores=4
machine 256 sockets=2 nodes=4 l3s=4 cores=4
machine 1920 sockets=16 cores=60

# The median milliseconds of each command, as a JSON array.
medians() {
    hyperfine --shell none --warmup 10 --runs "${RUNS:-100}" --export-json times.json "$@" >hyperfine.log 2>&1 ||
        fail "$(<hyperfine.log)"
    jq -c '[.results[].median * 1000]' times.json
}

# cell PEER OURS
cell() {
    medians "$@" | jq -j 'def short: . * 100 | round / 100; " \(.[1] | short) ms, \(.[0] / .[1] | short)x |"'
}

# row NAME OURS PEER ARGUMENTS: SIZE in OURS stands for the machine.
row() {
    printf '| %s | %s |' "$1" "$3"
    for size in "${sizes[@]}"; do
        cell "$3 -i $size.xml $4" "topoidx -i $size.snapshot ${2//SIZE/$size}"
    done
    cell "$3 -i 256.xml $4" "topoidx -i 256.xml ${2//SIZE/256}"
    echo
}

echo "Our time from a snapshot, and the time of hwloc's tool from XML, without plug-ins, divided by it."
printf '\n| Command | Peer | 16 PUs | 256 PUs | 1920 PUs | 256 PUs, ours from XML too |\n|---|---|---|---|---|---|\n'
near_gpu='--intersect core pci=10:00.0' levels='--physical-input --hierarchical package.l3.core'
row show show lstopo-no-graphics '--of console'
row 'show --json' --json lstopo-no-graphics '--of xml'
row numa numa lstopo-no-graphics '--of console --only numa'
row devices devices lstopo-no-graphics '--of console'
row 'devices --matrix' 'devices --matrix' lstopo-no-graphics '--of console'
row nearest 'nearest 0' hwloc-calc "$near_gpu"
row translate 'translate --from physical --to logical:core 3,13' hwloc-calc '--physical-input --intersect core pu:3 pu:13'
row locality 'locality 3 13' hwloc-calc "$levels pu:3 pu:13"
row locality-string 'locality-string 3,13' hwloc-calc "$levels pu:3 pu:13"
row split 'split --by numa 3' hwloc-calc '--physical-input --intersect numa pu:3'
row matrix "matrix $(seq -s ' ' 0 15)" hwloc-calc "$levels all"
row place 'place -n 4' hwloc-distrib 4
row check-job 'check-job SIZE.log' hwloc-calc "$levels all"
row layout layout hwloc-calc '--number-of core all'
row gres gres hwloc-calc "$near_gpu"
row check-gres 'check-gres SIZE.conf' hwloc-calc "$near_gpu"
row save 'save /dev/null' lstopo-no-graphics '--of xml'

topoidx save here.snapshot
printf "\nbinding, from this machine's node snapshot, against hwloc-bind --get:"
TOPOIDX_SNAPSHOT=here.snapshot cell 'hwloc-bind --get' 'topoidx binding' | tr '|' '\n'
medians true | jq -r '"A program that does nothing takes \(.[0] * 100 | round / 100) ms."'

seq 0 99999 | awk '{ print $1 % 128 "," $1 % 128 + 128 }' >sets
sed 's/^/pu:/; s/,/ pu:/' sets >locations
hyperfine --runs 5 --export-json times.json 'hwloc-calc -i 256.xml --physical-input --intersect core <locations' \
    'topoidx -i 256.xml translate --from physical --to logical:core <sets' >/dev/null 2>&1
jq -r '[.results[].median * 1000 | round] | "100,000 sets on standard input: \(.[1]) ms, against \(.[0]) ms for hwloc-calc."' times.json
