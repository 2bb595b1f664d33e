#!/usr/bin/env bash
# Times each command as a whole process, beside hwloc's tool for the same question.
source "$(dirname "$0")/../support/checks.sh"

lstopo-no-graphics -i 'pack:2 group:4 [numa] l3:4 l2:4 l1:1 core:1 pu:2(indexes=2*128:1*2)' rome.xml
cp "$MACHINES/interleaved-gpus.xml" gpus.xml
topoidx -i gpus.xml gres >gres.conf 2>/dev/null
for machine in rome gpus; do
    topoidx -i "$machine.xml" save "$machine.snapshot"
done
same "$(hwloc-calc -i rome.xml --physical-input --intersect core pu:3 pu:200)" \
    "$(topoidx -i rome.xml translate --from physical --to logical:core 3,200)"

# row MACHINE OURS PEER ARGUMENTS
row() {
    hyperfine --shell none --warmup 20 --runs 150 --export-json times.json \
        "$3 -i $1.xml $4" "topoidx -i $1.xml $2" "topoidx -i $1.snapshot $2" >/dev/null 2>&1
    # hwloc's tools start sooner where its plug-ins are not installed.
    HWLOC_PLUGINS_PATH=$SCRATCH/none hyperfine --shell none --warmup 20 --runs 150 --export-json bare.json \
        "$3 -i $1.xml $4" >/dev/null 2>&1
    jq -rs --arg name "${2%% *}" --arg peer "$3" '[.[].results[].median * 1000] as [$theirs, $xml, $snapshot, $bare] |
        def short: . * 100 | round / 100;
        def beside: "\(short) ms = \($theirs / . | short)x (\($bare / . | short)x)";
        "| \($name) | \($peer): \($theirs | short) ms (\($bare | short) ms) | \($xml | beside) | \($snapshot | beside) |"' \
        times.json bare.json
}

printf '\n| Command | Peer, from XML (without plug-ins) | Ours, from XML | Ours, from a snapshot |\n|---|---|---|---|\n'
row rome show lstopo-no-graphics '--of console'
row rome layout hwloc-calc '--number-of core all'
row rome 'translate --from physical --to logical:core 3,200' hwloc-calc '--physical-input --intersect core pu:3 pu:200'
row rome 'locality 3 200' hwloc-calc '--physical-input --hierarchical package.l3.core pu:3 pu:200'
row rome 'locality-string 3,131' hwloc-calc '--physical-input --hierarchical package.l3.core pu:3 pu:131'
row rome 'split --by numa 3' hwloc-calc '--physical-input --intersect numa pu:3'
row rome "matrix $(seq -s ' ' 0 4 127)" hwloc-calc '--hierarchical package.l3.core all'
row rome binding lstopo-no-graphics '--only pu'
row rome 'save /dev/null' lstopo-no-graphics '--of xml'
row gpus devices lstopo-no-graphics '--of console'
row gpus gres hwloc-calc '--intersect core pci=3b:00.0'
row gpus 'check-gres gres.conf' hwloc-calc '--intersect core pci=3b:00.0'

seq 0 99999 | awk '{ print $1 % 128 "," $1 % 128 + 128 }' >sets
sed 's/^/pu:/; s/,/ pu:/' sets >locations
hyperfine --runs 5 --export-json times.json 'hwloc-calc -i rome.xml --physical-input --intersect core <locations' \
    'topoidx -i rome.xml translate --from physical --to logical:core <sets' >/dev/null 2>&1
jq -r '[.results[].median * 1000 | round] | "\n100,000 sets on standard input: \(.[1]) ms, against \(.[0]) ms for hwloc-calc."' times.json
