# What the tests of check-job share. It needs checks.sh too.
# shellcheck shell=bash

# found ARGUMENT...: prints check-job's findings as "step host problem ranks", joined by "; ".
found() {
    local status=0
    topoidx check-job --json "$@" >findings.json 2>err || status=$?
    # In a command substitution, a failure would pass for no findings.
    [[ -s findings.json ]] || echo "no answer from check-job $*: $(<err)"
    jq -r --argjson status "$status" 'if $status != ([length, 1] | min) then "exit status \($status)" else
        map("\(.step) \(.host) \(.problem) \(.ranks | join(","))") | join("; ") end' findings.json
}

# slurm_reports HOST FIRST_RANK MASK...
slurm_reports() {
    local mask task=0
    for mask in "${@:3}"; do
        printf 'cpu-bind=MASK - %s, task %2d %2d [%d]: mask %s set\n' "$1" $(($2 + task)) $task $((4000 + task)) "$mask"
        task=$((task + 1))
    done
}

# The rows of check-job's picture, which show just where each rank runs.
drawn() {
    { COLUMNS=200 topoidx check-job "$@" || true; } | grep '^rank'
}

# agrees_with_kernel PROBLEM LOG ARGUMENT...: the ranks have printed "kernel RANK CPUS" in the log.
agrees_with_kernel() {
    local log=$2 ranks
    sed -n 's/.*kernel \([0-9]*\) /\1 /p' "$log" | sort -n | cut -d ' ' -f 2 >kernel.sets
    ranks=$(wc -l <kernel.sets)
    ((ranks)) || fail "no rank ran:"$'\n'"$(<"$log")"
    same "$ranks" "$(drawn "${@:3}" "$log" | wc -l)"
    same "$(drawn "${@:3}" kernel.sets)" "$(drawn "${@:3}" "$log")"
    same "$1" "$(found "${@:3}" "$log" | cut -d ' ' -f 3-)"
}

# A rank for agrees_with_kernel.
write_rank_script() {
    cat >rank <<'END'
#!/bin/sh
echo "kernel ${OMPI_COMM_WORLD_RANK:-$SLURM_PROCID} $(awk '/Cpus_allowed_list/ { print $2 }' /proc/self/status)"
END
    chmod +x rank
}
