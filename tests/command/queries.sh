#!/usr/bin/env bash
# translate, locality, locality-string, split, layout, binding and save.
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

last=$(topoidx binding --json | jq -r '.physical | split("[-,]"; "")[-1]')
same "$last $(getconf _NPROCESSORS_ONLN)" "$(taskset -c "$last" topoidx binding --json | jq -r .physical) $(taskset -c "$last" topoidx --json | jq .cpus)"
same "$(awk '/Cpus_allowed_list/ { print $2 }' /proc/$$/status)" "$(topoidx binding $$ --json | jq -r .physical)"
refuses 1 'no process 2147483647' topoidx binding 2147483647

prints '' "${board[@]}" save node.snapshot
for command in show devices; do
    prints "$("${board[@]}" "$command")" topoidx -i node.snapshot "$command"
done
prints '10' topoidx -i <("${board[@]}" save -) translate --from physical --to abstract:core 1
refuses 1 'another kind of socket' topoidx -i node.snapshot --socket-as l3

refuses 2 'no command "shwo"' topoidx shwo
refuses 2 'no option --frm' topoidx --frm physical
refuses 2 'translate needs --to' topoidx translate --from physical 0
refuses 2 'layout does not take --whole' topoidx layout --whole
refuses 2 'abstract ids have no level l3' topoidx translate --from physical --to abstract:l3 0
refuses 2 'locality needs two sets' topoidx locality 0
refuses 2 'standard input can serve for only one thing' topoidx -i - locality <"$MACHINES/hbm.xml"
