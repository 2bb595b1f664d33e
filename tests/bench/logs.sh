#!/usr/bin/env bash
# Times check-job on large logs, and measures its peak memory.
source "$(dirname "$0")/../support/checks.sh"

topoidx -i 'pack:2 numa:4 l3:4 core:4 pu:2' save machine

# log FORM HOSTS: 100 ranks a host, with the hosts' lines mixed. One host in ten has an overlap.
log() {
    awk -v form="$1" -v hosts="$2" 'BEGIN {
        for (core = 0; core < 128; core++) {
            picture = ""
            for (c = 0; c < 128; c++)
                picture = picture (c % 64 ? "/" : c ? "][" : "[") (c == core ? "BB" : "..")
            pictures[core] = picture "]"
            masks[core] = (core % 2 ? "c" : "3") substr(sprintf("%064d", 0), 1, int(core / 2))
        }
        for (task = 0; task < 100; task++)
            for (host = 0; host < hosts; host++) {
                rank = host * 100 + task
                core = ((task == 1 && host % 10 == 0 ? 0 : task) + host) % 128
                if (form == "Slurm")
                    printf "cpu-bind=MASK - n%d, task %2d %2d [%d]: mask 0x%s set\n", host, rank, task, 4000 + task, masks[core]
                else if (form == "Open MPI 4")
                    printf "[n%d:77] MCW rank %d bound to socket %d[core %d[hwt 0-1]]: %s\n", host, rank, core / 64, core, pictures[core]
                else
                    printf "[n%d:77] Rank %d bound to package[%d][core:L%d]\n", host, rank, core / 64, core
            }
    }' >log
}

# row NAME HOSTS: checks the answer, then prints the best of three runs.
row() {
    exits 1 topoidx -i machine check-job --json log
    same $(($2 / 10)) "$(jq length out)"
    for _ in 1 2 3; do
        exits 1 /usr/bin/time --quiet --format '%e %M' topoidx -i machine check-job log
        cat err
    done | sort -n | awk -v name="$1" -v hosts="$2" -v bytes="$(stat -c %s log)" \
        'NR == 1 { printf "| %s | %d | %d | %.0f MB | %.2f s | %.0f MB |\n", name, 100 * hosts, hosts, bytes / 1e6, $1, $2 * 1024 / 1e6 }'
}

printf '\n| Log | Ranks | Hosts | Size | Time | Memory |\n|---|---|---|---|---|---|\n'
for form in 'Open MPI 4' 'Open MPI 5' Slurm; do
    for hosts in 10000 1000; do
        log "$form" $hosts
        row "$form" $hosts
    done
done
head -c 1000000000 < <(yes '2027-01-06 04:57:22 step 1041 of 90000: residual 3.25e-07, energy -1204.5521') >>log
row 'Slurm, with other output' 1000
