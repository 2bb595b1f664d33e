#!/usr/bin/env bash
# translate, locality, locality-string, split and layout.
source "$(dirname "$0")/../support/checks.sh"
board=(topoidx -i "$MACHINES/interleaved-gpus.xml")
to_cores=("${board[@]}" translate --from physical --to abstract:core)

prints $'0-9\n10\n\n0-19' "${to_cores[@]}" 0-38:2 0x2 '' ALL
prints '0-1' topoidx translate 0-1,20-21 --whole --to Logical:Socket --from logical:core -i 'pack:4 core:1 pu:2' --skip-missing
prints '0x3ff' "${to_cores[@]}" --in kernel-mask --out mask 55,55555555
prints '00000080,00080000' "${board[@]}" translate --from abstract:core --to physical --out kernel-mask 19
prints '1' "${board[@]}" --allowed 4-7 translate --from physical --to visible 6
prints '6' topoidx -i "$MACHINES/upper-half-allowed.xml" --allowed all translate --from physical --to visible 6
prints $'0\n\n10' "${to_cores[@]}" < <(printf '\xef\xbb\xbf# ranks\r\n0,20\r\n\r\n 1 \r\n')
refuses 1 'set 2: no PU P#70: this machine has 0-39' "${to_cores[@]}" 0 70
refuses 1 '"-1" at position 1: an id cannot be negative' "${to_cores[@]}" -1
refuses 1 'line 2: "3-1" at position 1' "${to_cores[@]}" <<<$'# title\n3-1'
refuses 1 'NUL bytes' "${to_cores[@]}" </dev/zero
refuses 1 'longer than the limit' "${to_cores[@]}" < <(tr '\0' 1 </dev/zero)

prints 'node board socket die numa home-numa l3' "${board[@]}" locality 0 2
prints 'node board' "${board[@]}" locality --from logical:socket 0 1
prints $'node board socket die numa home-numa l3 core\nnode\nnode' "${board[@]}" locality <<<$'0\t20\r\n\n\t1\n1\t'
refuses 1 'line 1: expected two sets, parted by a tab' "${board[@]}" locality <<<'0 2'
refuses 1 'line 1: expected two sets' "${board[@]}" locality <<<$'0\t2\t4'
prints 'SK1:L31:CR10:HT20-21:NM1' "${board[@]}" locality-string 1,21
prints "$(lines 0 0 - 1 1 - 2 2)" topoidx -i 'pack:1 l3:3 core:8 pu:1' split --by hwloc://L3Cache 0-2 3-5 6-8 9-11 12-14 15-17 18-20 21-23

prints 'CPUs=20 Boards=1 SocketsPerBoard=2 CoresPerSocket=10 ThreadsPerCore=1' "${board[@]}" layout --threads-per-core 1
prints 'CPUs=8 Boards=1 SocketsPerBoard=4 CoresPerSocket=2 ThreadsPerCore=1' topoidx -i - --socket-as numa layout <"$MACHINES/amd-gpus.xml"
prints 'CPUs=6' topoidx -i "$MACHINES/uneven.xml" layout
has 'its cores have from 1 to 2 threads' "$(<err)"
exits 0 topoidx -i "$MACHINES/odd-cpus-offline.xml" layout
has 'CPUs 1,3,5,7 are not in this source' "$(<err)"
refuses 1 'lstopo --disallowed' topoidx -i "$MACHINES/saved-in-job.xml"
exits 0 topoidx -i "$MACHINES/saved-in-job.xml" --partial
refuses 1 'no-such.xml: cannot open' topoidx -i no-such.xml
refuses 1 'standard input: it is empty' topoidx -i - </dev/null

for allowed in '--allowed all --allowed 0-1' '--allowed 2 --allowed 0-1'; do
    read -ra words <<<"$allowed"
    same '0-1' "$("${board[@]}" "${words[@]}" --json | jq -r .allowed)"
done
same '0-39' "$("${board[@]}" --allowed 0-1 --allowed all --json | jq -r .allowed)"
allowed_nodes() {
    "${board[@]}" "$@" numa --json | jq -c 'map(.allowed)'
}
same '[false,true]' "$(allowed_nodes --allowed-nodes 1)"
"${board[@]}" --allowed-nodes 1 save one-node.snapshot
same '[true,true]' "$(allowed_nodes -i one-node.snapshot --allowed-nodes all)"
refuses 1 'NUMA node P#2' "${board[@]}" --allowed-nodes 2
HWLOC_XMLFILE=- prints '6' topoidx --allowed all translate --from physical --to visible 6 < <(cat "$MACHINES/upper-half-allowed.xml")

# What is not a set is named, with what to do.
refuses 1 "scontrol, not a set: its CPU ids are the scheduler's, so give --from abstract 0-3,8" \
    "${to_cores[@]}" '   Nodes=n1 CPU_IDs=0-3,8 Mem=0 GRES='
refuses 1 'set 1: that is a line from scontrol' "${to_cores[@]}" Nodes=n1 CPU_IDs=0-3
refuses 2 'a line from scontrol' topoidx locality Nodes=n1 CPU_IDs=0-3 Mem=0
refuses 1 '--allowed: that is a line from scontrol' "${board[@]}" --allowed CPU_IDs=0-3
refuses 1 'so give --from logical 20-21' "${to_cores[@]}" SK1:L31:CR10:HT20-21:NM1
refuses 1 'a locality string' "${board[@]}" locality hwloc:SK0:CR0 hwloc:SK0:CR1
for masks in 0xf,0xf0 mask_cpu:0f,f0 --cpu-bind=mask_cpu:0x1,0x2 SLURM_CPU_BIND_LIST=0x0F,0xF0; do
    refuses 1 "list of Slurm's masks" "${to_cores[@]}" <<<"$masks"
done
refuses 1 "list of Slurm's CPUs" "${to_cores[@]}" map_cpu:0,4
for report in 'cpu-bind=MASK - n1, task  3  1 [4321]: mask 0xf0 set' '[n1:77] Rank 0 bound to package[0][core:0-3]' \
    '[n1:77] MCW rank 1 not bound' '[n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0-1]]: [BB/..][../..]'; do
    refuses 1 "line 1: that is a binding report, not a set: give the job's log to 'topoidx check-job" "${to_cores[@]}" <<<"$report"
    refuses 1 'a binding report' "${board[@]}" locality <<<"$report"
done
refuses 1 "list of Slurm's masks" "${board[@]}" matrix 0x000000ff,0x0000ff00
exits 0 "${board[@]}" matrix --in hwloc-mask 0x000000ff,0x0000ff00
exits 0 "${board[@]}" matrix 0x000000ff,0x0000ff00 0x1

refuses 2 'as in logical:l3' topoidx translate --from physical --to L3 0
refuses 2 'no command "shwo"' topoidx shwo
refuses 2 'no option --frm' topoidx --frm physical
refuses 2 'translate needs --to' topoidx translate --from physical 0
refuses 2 'layout does not take --whole' topoidx layout --whole
refuses 2 'abstract ids have no level l3' topoidx translate --from physical --to abstract:l3 0
refuses 2 'locality needs two sets' topoidx locality 0
refuses 2 'standard input can serve for only one thing' topoidx -i - locality <"$MACHINES/hbm.xml"
HWLOC_XMLFILE=- refuses 2 'only one thing' topoidx locality <"$MACHINES/hbm.xml"
refuses 2 'only one thing' topoidx -i /dev/stdin locality < <(cat "$MACHINES/hbm.xml")
refuses 1 'part of a binding report' "${to_cores[@]}" 'package[0][core:0-3]'
refuses 1 'part of a binding report' "${to_cores[@]}" '[BB/..][../..]'
refuses 1 'NUMA nodes for Slurm' "${to_cores[@]}" map_ldom:0,1
refuses 1 'write gpu:0' "${board[@]}" nearest GPU0
