#!/usr/bin/env bash
# The rules of place -c and --gpus, on seeded random jobs.
source "$(dirname "$0")/../support/checks.sh"
RANDOM=12

# Prints the machine, then for each job what was asked, what was said and what was placed.
run_jobs() {
    local topoidx=(topoidx -i machine) pus gpus pu chance cpus cores ranks each options
    topoidx -i "$1" --partial --allowed all save machine 2>/dev/null
    "${topoidx[@]}" show --json >machine.json 2>/dev/null
    "${topoidx[@]}" devices --json >devices.json 2>/dev/null
    jq -c --slurpfile devices devices.json '{pus, devices: $devices[0]}' machine.json
    mapfile -t pus < <(jq '.pus[].physical' machine.json)
    gpus=$(jq 'any(.kind == "gpu")' devices.json)
    for ((job = 0; job < $2; job++)); do
        chance=$((1 + RANDOM % 8)) cpus=${pus[RANDOM % ${#pus[@]}]}
        for pu in "${pus[@]}"; do
            ((RANDOM % 8 >= chance)) || cpus+=,$pu
        done
        cores=$("${topoidx[@]}" translate --from physical --to logical:core "$cpus" 2>/dev/null |
            awk -v RS=, -F- '{ n += $NF - $1 + 1 } END { print n }')
        ranks=$((1 + RANDOM % (cores < 12 ? cores : 12))) options=()
        each=$((RANDOM % 3 ? 1 + RANDOM % (cores / ranks) : 0))
        ((each == 0)) || options=(-c "$each")
        if $gpus && ((RANDOM % 4)); then options+=(--gpus pci); fi
        exits 0 "${topoidx[@]}" place --json -n "$ranks" "${options[@]}" "$cpus"
        printf '{"job": "%s", "cpus": [%s], "ranks": %d, "each": %d, "strays": "%s", "placed": %s}\n' \
            "$1 -n $ranks ${options[*]} $cpus" "$cpus" "$ranks" "$each" \
            "$(sed -n 's/.*GPU of ranks\? \([-0-9,]*\), so.*/\1/p' err)" "$(<out)"
    done
}

cat >rules.jq <<'END'
def ids: [split(",")[] | split("-") | map(tonumber) | range(.[0]; .[-1] + 1)];
def within($other): . - $other == [];
input as $machine | ($machine.pus | INDEX(.physical)) as $pu | ($machine.devices | INDEX(.address)) as $device |
def cores: map($pu[tostring].core) | unique | length;
def domain: $pu[tostring] | [.socket, .node];
inputs | . as $job | ([.each, 1] | max) as $least |
(.placed | map(.cpus |= ids | .local = if .gpu then $job.cpus - ($job.cpus - ($device[.gpu].physical_cpus | ids)) else $job.cpus end)) as $ranks |
($ranks | map(select(.cpus | within($job.cpus) | not)) == []) as $offered |
{
  "one set a rank, of the CPUs offered": ($offered and ($ranks | length) == .ranks and all($ranks[]; .cpus != [])),
  "no core is shared": (($ranks | map(.cpus | cores) | add) == ($ranks | map(.cpus) | add | cores)),
  "just CORES": (.each == 0 or all($ranks[]; (.cpus | cores) == $job.each)),
  "no domain is spanned if none need be": (.each == 0 or $ranks[0].gpu != null
    or (.cpus | group_by(domain) | map(cores / $job.each | floor) | add) < .ranks
    or all($ranks[]; .cpus | map(domain) | unique | length == 1)),
  "it names the ranks that are not local": (($ranks | map(select(. as $r | .cpus | within($r.local) | not).rank)) == (.strays | ids)),
  "a rank leaves its GPU only if no wider locality has a core there": all($ranks[]; . as $r | (.cpus | within($r.local))
    or ($r.local | within($ranks | map(select(.local | within($r.local)).cpus) | add))),
  "and then for no more than it must have": all($ranks[]; . as $r | (.cpus | within($r.local)) or (.cpus | cores) == $least),
  "a locality that is short is shared evenly": (.each == 0 or all($ranks | map(select(.gpu)) | group_by(.local)[];
    map(.cpus - (.cpus - .local) | cores) | max - min <= 1))
} | to_entries[] | select(.value | not) | "\($job.job): broken: \(.key)"
END

check() {
    run_jobs "$@" >jobs.json
    prints '' jq -nrf rules.jq jobs.json
}
check "$MACHINES/nested-gpus.xml" 120
check "$MACHINES/interleaved-gpus.xml" 30
check "$MACHINES/node-in-the-middle.xml" 15
[[ -d $SHARED/machines ]] || { echo "left out: the machines in $SHARED/machines" && exit; }
while IFS=$'\t' read -r name _ _ _ _ gpus _; do
    file=$SHARED/machines/$name.v2.xml
    topoidx -i "$file" --partial layout &>/dev/null || file=${file%2.xml}1.xml # for an older hwloc
    check "$file" $((gpus ? 6 : 1)) </dev/null
done < <(tail -n +2 "$SHARED/machines/INDEX.tsv")
