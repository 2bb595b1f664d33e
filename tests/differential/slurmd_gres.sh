#!/usr/bin/env bash
# Devices against hwloc-calc, and our gres.conf against a real slurmd.
source "$(dirname "$0")/../support/checks.sh"

ask_slurmd() {
    HWLOC_XMLFILE=$1 timeout 20 slurmd -G -N n -f "$SCRATCH/slurm.conf" 2>&1
}

check() {
    local file=$1 gpus=$2 address cpus topoidx=(topoidx -i "$1" --partial)
    "${topoidx[@]}" devices --json --out hwloc-mask >devices.json 2>/dev/null
    same "$file: $gpus" "$file: $(jq 'map(select(.kind == "gpu")) | length' devices.json)"
    ((gpus)) || return 0
    while read -r address cpus; do
        same "$(hwloc-calc --disallowed -i "$file" "pci=$address")" "$cpus"
    done < <(jq -r '.[] | "\(.address) \(.physical_cpus)"' devices.json)

    slurm_conf TaskPlugin=task/none GresTypes=gpu "NodeName=n $("${topoidx[@]}" layout 2>/dev/null) Gres=gpu:$gpus" >slurm.conf
    "${topoidx[@]}" gres 2>/dev/null | awk -v folder="$SCRATCH" \
        '/File=/ { file = folder "/gpu" n++; system("ln -sf /dev/null " file); sub(/File=[^ ]*/, "File=" file) } 1' >gres.conf
    exits 0 ask_slurmd "$file"
    ! grep -iE 'error|fatal|warning' out || fail "slurmd complains of $file"
    same "$(grep -o 'Cores=[^ ]*' gres.conf)" "$(grep 'Gres Name=gpu' out | grep -o 'Cores=[^ ]*')"
    checked=$((checked + 1))
}

checked=0
check "$MACHINES/interleaved-gpus.xml" 2
# The same run must be able to fail.
sed -i 's/Cores=10-19/Cores=20-39/' gres.conf
has 'Invalid GRES data' "$(ask_slurmd "$MACHINES/interleaved-gpus.xml" || true)"
check "$MACHINES/amd-gpus.xml" 2

if [[ -d $SHARED/machines ]]; then
    while IFS=$'\t' read -r name _ _ _ _ gpus _; do
        check "$SHARED/machines/$name.v2.xml" "$gpus" </dev/null
    done < <(tail -n +2 "$SHARED/machines/INDEX.tsv")
else
    echo "left out: the machines in $SHARED/machines"
fi
echo "slurmd took the gres.conf of $checked machines"
