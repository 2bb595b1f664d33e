#!/usr/bin/env bash
# The logs that check-job reads. Each is held against a file of the CPUs that it stands for.
source "$(dirname "$0")/../support/jobs.sh"
source "$(dirname "$0")/../support/checks.sh"

# Visible core 0 has CPUs 0 and 8, core 1 has 2 and 10; on socket 1, core 4 has 1 and 9.
machine='pack:2 numa:1 core:4 pu:2(indexes=0,8,2,10,4,12,6,14,1,9,3,11,5,13,7,15)'
options=(-i "$machine")

# means "SET..." LINE...
means() {
    tr ' ' '\n' <<<"$1" >sets
    lines "${@:2}" >log
    same "$(drawn "${options[@]}" sets)" "$(drawn "${options[@]}" log)"
    same "$(wc -l <sets)" "$(drawn "${options[@]}" log | wc -l)"
}

# is_refused WORDS LINE...
is_refused() {
    lines "${@:2}" >log
    refuses 1 "$1" topoidx "${options[@]}" check-job log
}

# Slurm
means '4-7 0 all 1' '0: cpu-bind-cores=MASK - n1, task  0  0 [7]: mask 0xf0 set' \
    'mem-bind=MASK - n1, task  0  0 [7]: mask 0x1 set' 'cpu_bind=MAP  - n1, task  1  1 [8]: mask 0x1 set' \
    'cpu-bind=NONE - n1, task  2  2 [9]: mask 0xffff' 'no newline: cpu-bind=UNK  - n1, task  3  3 [9]: mask 0x2 set FAILED'
means 'all' 'cpu-bind=NONE - n1, task  0  0 [9]: mask 0x0'
means '0-3 4-7' 'srun -n 2 --cpu-bind=mask_cpu:0f,f0 ./a.out'
means '0 10 10 12' 'srun --cpu-bind="v,map_cpu:0,010*2,0xc" ./a.out'
means '0 1' 'srun --cpu_bind=mask_cpu:0x1,0x2,quiet'
means '0-3 4-7' 'SLURM_CPU_BIND_LIST=0x0F,0xF0'
means '2 10' 'SLURM_CPU_BIND_LIST=0x2,0xA' 'SLURM_CPU_BIND_TYPE=map_cpu:'
means '2 10' 'declare -x SLURM_CPU_BIND_TYPE="map_cpu:"' 'declare -x SLURM_CPU_BIND_LIST="2,10"'
means '2 10' {0,1}': SLURM_CPU_BIND_LIST=2,10' {0,1}': SLURM_CPU_BIND=quiet,map_cpu:2,10' {0,1}': SLURM_CPU_BIND_TYPE=map_cpu:'
means '0 1' '$ srun --cpu-bind=verbose,mask_cpu:1,2 env' "$(slurm_reports n1 0 0x1 0x2 | sed '1a SLURM_CPU_BIND_LIST=1,2')"
means '0 1' '$ srun --cpu-bind=verbose,mask_cpu:1,2,10000,... a.out' "$(slurm_reports n1 0 0x1 0x2)"
is_refused 'no binding found' 'SLURM_CPU_BIND_TYPE=map_ldom:' 'SLURM_CPU_BIND_LIST=0,1'
is_refused 'no binding found' "srun --cpu-bind=mask_cpu:\$MASKS" 'Rank 0 bound to GPU 1' 'mem-bind=MASK - n1, task  0  0 [7]: mask 0x1 set'
is_refused "line 1: cannot read '...'" 'srun --cpu-bind=mask_cpu:1,2,... ./a.out'
is_refused 'line 2: the binding does not fit this machine' '' "$(slurm_reports n1 0 0x10000)"
is_refused 'line 1: the binding has no CPU' "$(slurm_reports n1 0 0x0)"
is_refused 'line 1: this binding report is cut short' 'cpu-bind=MASK - n1, task  0  0 [7]: mask 0xf' '0 set'

# Open MPI 4
means '0,8 9 all all' '[n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0-1]]: [BB/../../..][../../../..]' \
    '[n1:77] MCW rank 1 bound to socket 1[core 4[hwt 1]]: [../../../..][.B/../../..]' \
    '[n1:77] MCW rank 2 is not bound (or bound to all available processors)' '[n1:77] MCW rank 3 not bound'
means '2,10' '[n1:77] MCW rank 0 bound to SK0:L30:L21:L11:CR1:HT2-3'
means '0,2' '> [n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0]], socket' '> 0[core 1[hwt 0]]:' '> [B./B./../..][../../../..]'
means '1' '[n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0]], sock: [../../../..][B./../../..]'
is_refused 'another shape' '[n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0]]: [B./../../..]'
is_refused 'another shape' '[n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0]]: [B./../../../../../../..]'
is_refused 'cut short' '[n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0]]: [B./../.'

# Open MPI 5
means '0,2,8,10 1,9 3 6,14,1,9' '[n1:77] Rank 0 bound to package[0][core:0-1]' '[n1:77] Rank 1 bound to package[1][core:L4]' \
    '[n1:77] Rank 2 bound to package[1][hwt:L3]' '[n1:77] Rank 3 bound to package[0][core:L3] package[1][core:L4]'
is_refused 'package[0][core:4] would hold CPU 1, which is in socket 1' '[n1:77] Rank 0 bound to package[0][core:4]'
is_refused 'does not fit' '[n1:77] Rank 0 bound to package[1][core:8]'
is_refused 'broken in two' '[n1:77] Rank 0 bound to package[0][core:3]' 'package[1][core:4]'

# In a cpuset of logical cores 5-7
options=(-i "$machine" --allowed '3,5,7,11,13,15')
means '5,13' '[n1:77] MCW rank 0 bound to socket 0[core 1[hwt 0-1]]: [../BB/..]'
means '5,13' '[n1:77] MCW rank 0 bound to socket 1[core 1[hwt 0-1]]: [][../BB/..]'
means '3,11 7,15' '[n1:77] Rank 0 bound to package[0][core:L0]' '[n1:77] Rank 1 bound to package[1][core:L2]'
is_refused 'does not fit' '[n1:77] Rank 0 bound to package[1][core:L5]'
# Rank 1 shows that the cores are logical, and so rank 0's are too.
options=(-i "$machine" --allowed '2,4,6,10,12,14')
means '2,10 6,14' '[n1:77] Rank 0 bound to package[0][core:1]' '[n1:77] Rank 1 bound to package[0][core:3]'
same '' "$(found "${options[@]}" log)"
has 'logical ids' "$(<err)"
# Without SMT, or in a cpuset of one thread a core, cores are P#.
options=(-i "$machine" --allowed 0-7)
means '1 2' '[n1:77] Rank 0 bound to package[1][core:L1]' '[n1:77] Rank 1 bound to package[0][core:L2]'

# From 341 cores on, Open MPI 4 cuts its picture too.
options=(-i 'pack:2 numa:1 core:192 pu:2')
socket="[$(printf '../%.0s' {1..191})..]"
picture=$socket$socket
means '767' "[n1:77] MCW rank 0 bound to socket 1[core 383[hwt 1]]: ${picture:0:1023}"
words=$(printf 'socket 1[core %d[hwt 0-1]], ' {340..383})
is_refused 'cut both' "[n1:77] MCW rank 0 bound to ${words:0:1023}: ${picture:0:1023}"

# Steps
options=(-i "$machine")
{ slurm_reports n1 0 0x1 0x2 && slurm_reports n1 0 0x1 0x1 && lines 'srun --cpu-bind=map_cpu:0,8'; } >log
same '1 n1 overlap 0,1; 2 null shared-core 0,1' "$(found "${options[@]}" log)"
# The second step's ranks report before the one that comes again.
{ slurm_reports n1 0 0xffff && slurm_reports n1 0 0x1 0x2 0x4 0x4 | sed "1h; 1d; 3G"; } >log
same '1 n1 overlap 2,3' "$(found "${options[@]}" log)"

# Pasted text
{ slurm_reports n1 0 0x1 0x1 && slurm_reports n2 2 0x1 0x100; } >slurm
sed 's/.*- \(n.\), task *\([0-9]\).*mask \(0x[0-9]*\).*/[\1:77] Rank \2 bound to package[0][hwt:\3]/; s/0x100/8/; s/0x1/0/' slurm >open_mpi
lines 0 0 0x100 >sets
for file in slurm open_mpi sets; do
    exits 1 topoidx "${options[@]}" check-job "$file"
    clean=$(<out)
    for change in '1i user@login:~> cat job.out' '1i [user@login ~]$ cat job.out' '1i $ cat job.out' 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/^/> > /' $'1i ```text\n$a ```' \
        's/.*/\x1b[01;31m&\x1b[0m/; s/b/\x1b[1mb\x1b[m/' 's/^/2027-01-06T04:57:22.123Z /' 's/^/[Wed Jan  6 04:57:22 2027] /' \
        's/ /\xc2\xa0/g' 's/  */ /g' 's/ - / \xe2\x80\x93 /' 's/^/    /; G'; do
        sed "$change" "$file" >log
        exits 1 topoidx "${options[@]}" check-job log
        same "$change $clean" "$change $(<out)"
    done
    tr '\n' '\r' <"$file" >log
    same "$(found "${options[@]}" "$file")" "$(found "${options[@]}" log)"
done
for file in slurm open_mpi; do
    findings='0 n1 overlap 0,1; 0 n2 shared-core 2,3'
    same "$findings" "$(found "${options[@]}" "$file")"
    same "$findings" "$(for line in 4 1 3 2; do sed -n "${line}p" "$file"; done | found "${options[@]}" -)"
    same "$findings" "$(tr '\n' ' ' <"$file" | found "${options[@]}" -)"
    same "$findings" "$({ seq 70000 && printf '\0\1%03000000d\n' 0 && cat "$file"; } | found "${options[@]}" -)"
done
iconv -t UTF-16 slurm >log
refuses 1 'UTF-16' topoidx "${options[@]}" check-job log
is_refused 'no binding found' ''
is_refused '(line 2: ' 0 1x 2

# A list is whole, or refused. Slurm goes round it for each task of a host.
is_refused 'in one piece' "srun --cpu-bind=mask_cpu:0x3,\\" '0x3,0xc ./a'
is_refused 'in one piece' "srun --cpu-bind=mask_cpu:0x3,0xc\\" ',0x3 ./a'
is_refused 'in one piece' 'srun --cpu-bind=mask_cpu:0x3, 0x3 ./a'
# shellcheck disable=SC2016
is_refused 'in one piece' 'CPU_BIND="mask_cpu:3,c"' 'CPU_BIND="${CPU_BIND},3,c"'
is_refused 'map_cpu: or mask_cpu:' SLURM_CPU_BIND_LIST=1,2,4,8
means '0 2 0 2 0' 'srun --ntasks-per-node=5 --cpu-bind=map_cpu:0,2 a'
means '0 2 0' 'srun -N 2 -n 5 --cpu-bind=MAP_CPU:0,2 a'
means '0 2' 'srun -n2 --cpu-bind=map_cpu:0,2,0,2 a'
means '0 2 4' '#srun --cpu-bind=map_cpu:0,0' 'srun --cpu-bind=map_cpu:0,2,4 ./a -n 1'
notes() {
    lines "${@:2}" >log
    exits 0 topoidx "${options[@]}" check-job log
    has "$1" "$(<err)"
}
notes 'add --ntasks-per-node' 'srun -n 4 --cpu-bind=map_cpu:0,2 a'

# No rank is lost in silence.
means '0 1' 'cpu-bind=MASK' '- n1, task 0 0 [7]: mask 0x1 set' 'cpu-bind=3DMASK - n1, task 1 1 [8]: mask 0x2 set'
means '0,8 2,10' '[n1:7] Rank 0 bound' 'to package[0][core:0]' '[n1:7] MCW rank 1' \
    'bound to socket 0[core 1[hwt 0-1]]: [../BB/../..][../../../..]'
notes 'no report of 4 of its ranks' "$(slurm_reports n1 0 0x1)" "$(slurm_reports n1 5 0x2)"
slurm_reports elsewhere 0 "$(topoidx binding --json --out mask | jq -r .physical)" >log
exits 0 topoidx check-job log
has 'judged on this machine' "$(<err)"

# The mend counts only the CPUs that Slurm schedules.
lines 'srun --cpu-bind=map_cpu:0*10' >log
exits 1 topoidx "${options[@]}" --threads-per-core 1 check-job log
has 'at most 8 ranks' "$(<out)"
