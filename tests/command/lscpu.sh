#!/usr/bin/env bash
# lscpu's tables against discovery of the same /sys, as people paste them, and their traps.
source "$(dirname "$0")/../support/checks.sh"
# shellcheck source=../support/sysroot.sh
source "$TESTS/support/sysroot.sh"

answers() {
    topoidx "$@" --allow-ecores | awk '/^layout/; /^ +[0-9]/ { print $1, $2, $3, $4, $5, $6, $7, $8, $9, $10 }' | tee shown
    topoidx "$@" --allow-ecores --socket-as numa layout
    awk '/^[0-9]/ { print $1 }' shown | topoidx "$@" locality-string
} 2>/dev/null

while read -ra shape; do
    make_sysroot root "${shape[@]}"
    expected=$(HWLOC_FSROOT=root answers)
    has HT0 "$expected"
    for form in -e -p '-e -y' '-p -a' '-e --output-all' '-p -a --output-all' -p=cache,socket,node,core,cpu; do
        # shellcheck disable=SC2086
        lscpu --sysroot root $form >table
        diff <(echo "$expected") <(answers -i table) >changes || fail "${shape[*]} $form: $(head changes)"
    done
done <<'END'
sockets=1 cores=1 threads=1
order=interleaved cores=3
order=alternating nodes=2 l3s=2 cores=2
order=shuffled nodes=4 cores=2 threads=4 seed=2
order=shuffled sockets=3 nodes=2 l3s=2 cores=3 seed=3 offline=1,5-9,40
order=interleaved sockets=4 cores=2 offline=8-15
END

make_sysroot root cores=2 order=alternating
clean=$(HWLOC_FSROOT=root answers)
# shellcheck disable=SC2016
pastes=(
    '1i user@host:~$ lscpu -e=node,cpu,core,socket'
    '1s/^/\xef\xbb\xbf/; s/$/\r/'
    's/^/> > /; 1i On Monday you wrote about the CPU socket table:'
    '1s/^/```text\n/; $s/$/\n```\nThanks, and more...\nuser@host:~$/'
    's/.*/\x1b[1;32m&\x1b[0m/'
    's/^/2027-01-06T05:00:00.123Z /'
    's/^/[Jan  6 05:00:00] node1: /'
    's/ /\xc2\xa0/g; s/^/\xc2\xa0/'
    's/  */\t/g; G'
    's/.*/\L&/'
    's/yes/ja/; s/^/    /'
)
for form in -e -p; do
    for paste in "${pastes[@]}"; do
        lscpu --sysroot root $form | sed "$paste" >table
        same "$paste: $clean" "$paste: $(answers -i table)"
    done
done
{ lscpu --sysroot root && lscpu --sysroot root -e; } >table
same "$clean" "$(answers -i table)"

table() { lines "$@" >table; }
cores() { topoidx -i table translate --from physical --to logical:core "$@" 2>/dev/null | xargs; }
refused() { refuses 1 "$1" topoidx -i table layout; }

table 'CPU SOCKET CORE L1d:L1i:L2' '0 0 0 0:0:0' '1 0 1 1:1:1' '2 0 0 2:2:2' '3 0 1 3:3:3'
refused 'CPUs 0 and 2 in one core, but they differ in L1d'
table 'CPU SOCKET CORE MAXMHZ' '0 0 0 1800.0000' '1 0 0 2400.0000'
refused 'differ in MAXMHZ'
table 'CPU DRAWER BOOK SOCKET CORE' '0 0 0 0 0' '1 0 0 1 0' '2 0 1 0 0' '3 0 1 1 0'
prints 'CPUs=4 Boards=2 SocketsPerBoard=2 CoresPerSocket=1 ThreadsPerCore=1' topoidx -i table layout
refuses 1 'P#' topoidx -i table translate --from physical --to physical:socket 0
table 'CPU NODE CLUSTER CORE' '0 0 0 0'
refused 'clusters in place of sockets'
table '# CPU,Core,Socket,Cluster' '0,0,,0'
refused 'gives CPU 0 no socket'
table 'CPU SOCKET CORE L1d:L2 ONLINE' '0 0 0 0:0 yes' '1 0 0 0:0 no' '3 0 1 1:1 yes' '4 - - : no'
same '0 1' "$(cores 0 3)"
same 1-2,4 "$(topoidx -i table --json show 2>/dev/null | jq -r .missing)"
table 'CPU SOCKET CORE L1d:L2:L3 ONLINE' '0 0 0 0:0:0 yes' '1 0 1 1:1 yes' '2 0 2 2:2 yes'
prints 'node board socket die numa home-numa' topoidx -i table locality 1 2

for hybrid in 'CPU SOCKET CORE|0 0 0|1 0 0|2 0 1' 'CPU SOCKET CORE L1d:L2|0 0 0 0:0|1 0 1 1:1|2 0 2 2:1'; do
    table "${hybrid//|/$'\n'}"
    refused 'efficiency cores'
    refuses 1 'efficiency cores' topoidx -i table translate --from physical --to abstract 2
    prints 2 topoidx -i table --allow-ecores translate --from physical --to abstract 2
    prints 2 topoidx -i table translate --from physical --to logical 2
done

while IFS='|' read -r cause text; do
    table "${text//\//$'\n'}"
    refused "$cause"
done <<'END'
no CORE column|CPU NODE SOCKET/0 0 0
line 3 of lscpu's table has 2 cells|CPU SOCKET CORE/0 0 0/1 0
"x" in place of a number|CPU SOCKET CORE/0 0 x
"n" in place of a number|CPU SOCKET CORE/n 0 0/1 0 1
has no CPU number|# CPU,Socket,Core/,0,0/1,0,1
line 2 of lscpu's table has 7 cells|CPU NODE SOCKET CORE L1d:L2:L3 ONLINE/0 0 0 0:0:0 yes/1 0 0 1 1:1:0 yes
line 2 of lscpu's table has 6 cells|# CPU,Core,Socket,Node,,L1d,L2/0,0,0,,0,0/1,1,0,0,,1,1
CPU 0 twice|CPU SOCKET CORE/0 0 0/0 0 1
more than one table|CPU SOCKET CORE/0 0 0/CPU SOCKET CORE/0 0 0
line 3 is no row|CPU SOCKET CORE/0 0 0/the other socket:/9 0 9
rows that were left out|CPU SOCKET CORE/0 0 0/[snip]
rows that were left out|CPU SOCKET CORE/0 0 0/<truncated>
rows that were left out|CPU SOCKET CORE/0 0 0/... (8 more)
rows that were left out|CPU SOCKET CORE/0 0 0/(8 more rows)
rows that were left out|CPU SOCKET CORE/0 0 0/--More--
its summary says 4 CPUs|CPU(s): 4/CPU SOCKET CORE/0 0 0/1 0 1
rows that were left out|CPU SOCKET CORE/0 0 0/...
is cut off|# CPU,Core,Socket,,L1d,L2,L3/0,0,0,,0,0,0/1,1,0,,1
past the largest id|CPU SOCKET CORE/65536 0 0
does not nest|CPU NODE SOCKET CORE/0 0 0 0/1 1 0 1/2 1 1 2/3 2 1 3
"nein" in place of yes or no|CPU SOCKET CORE ONLINE/0 0 0 ja/1 0 1 nein
no online CPU|CPU SOCKET CORE ONLINE/0 - - no
with its header|0,0,0,0/1,1,0,0
'numactl -H'|available: 1 nodes (0)/node 0 cpus: 0 1
'slurmd -C'|NodeName=n CPUs=2 Boards=1 SocketsPerBoard=1 CoresPerSocket=2 ThreadsPerCore=1
NCCL's XML|<system version="1">/<cpu numaid="0">
END
lscpu --sysroot root >table
refused "plain 'lscpu'"
has "'lscpu -e --all'" "$(<err)"
lscpu --sysroot root -e --json >table
refused "JSON of 'lscpu'"
lstopo-no-graphics -i root >table
refused "lstopo's text"
{ echo 'CPU CORE SOCKET' && seq 0 16384 | sed 's/.*/& & 0/'; } >table
refused 'past the limit of 16384'
sed -i '$d' table
same 16383 "$(cores 16383)"

# shellcheck disable=SC2016
for below in '2 nodes are affected' '$ nproc/16' '```/1 Cyclotron Road' 'Thanks, and more later'; do
    table 'CPU SOCKET CORE' '0 0 0' '1 1 1' '' "${below//\//$'\n'}"
    prints 'CPUs=2 Boards=1 SocketsPerBoard=2 CoresPerSocket=1 ThreadsPerCore=1' topoidx -i table layout
    has 'NODE column' "$(<err)"
done

table '# CPU,Core,Socket' 0,0,0 1,1,0
sed -i 's/^/Jan  6 06:00:01 n1 prolog[12]: /' table
same '0 1' "$(cores 0 1)"
