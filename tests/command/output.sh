#!/usr/bin/env bash
# Tables, pictures, JSON, help, and output that cannot be written.
source "$(dirname "$0")/../support/checks.sh"
board=(topoidx -i "$MACHINES/interleaved-gpus.xml")

prints 'source:     synthetic
sockets:    1
numa nodes: 1
l3 caches:  0
cores:      4
cpus:       4
layout:     CPUs=4 Boards=1 SocketsPerBoard=1 CoresPerSocket=4 ThreadsPerCore=1
online:     0-3
allowed:    1-3
missing:    -

PHYSICAL LOGICAL ABSTRACT VISIBLE CORE ABSTRACT-CORE L3 SOCKET NUMA PHYSICAL-NUMA ALLOWED
       0       0        0       -    0             0  -      0    0             0 no
       1       2        1       1    2             1  -      0    0             0 yes
       2       1        2       0    1             2  -      0    0             0 yes
       3       3        3       2    3             3  -      0    0             0 yes

CPU sets above are physical (P#). CORE, L3, SOCKET and NUMA are logical (L#).' \
    topoidx -i 'pack:1 l2:2 core:2 pu:1(indexes=0,2,1,3)' --allowed 1-3

prints '   0 1 2 3 4 5  CPUs (P#)
0  # 3 N s . .  0
1  3 # N s . .  1
2  N N # s . .  2
3  s s s # . .  4
4  . . . . . .  unbound
5  . . . . . #  8

 # pu   3 l3   s socket   N home-numa   . host' \
    topoidx -i 'pack:2 numa:2 l3:2 core:2 pu:1' matrix < <(lines 0 1 2 4 '' 8 '')
script -qec "topoidx -i 'l3:1 core:2 pu:1' matrix 0 1" /dev/null >colored </dev/null
has $'\033[30;48;5;' "$(<colored)"

json() {
    exits 0 "${board[@]}" --json "${@:3}"
    same "$1" "$(jq -c "$2" out)"
}
json '{"physical":1,"logical":20,"abstract_core":10,"allowed":true}' '.pus[1] | {physical, logical, abstract_core, allowed}'
json '[40,2,true]' '[.cpus, .sockets_per_board, .even]' layout
json '["0","20"]' . translate --from physical --to logical 0 1
json '[["node","board"]]' . locality 0 1
json '[0,null]' . split --by numa 0 0-1
json '[]' . split --by numa </dev/null
json '[["pu","core"],["core","pu"]]' . matrix 0 20
json '["0000:87:00.0","nic","15b3:101b","0","0-9",["ib0","mlx5_0"]]' '.[5] | [.address, .kind, .id, .physical_nodes, .abstract_cores, .names]' devices
json '["xml",null,0]' '[.source, .snapshot_passed_over, .pus[0].kind]'
prints '' topoidx -i "$MACHINES/hbm.xml" devices
has 'no GPU, accelerator or network card' "$(<err)"

# KIND is a column only where there are several. These are the kinds of lstopo --cpukinds.
if { echo 2.4 && sed -n 's/^TOPOIDX_HWLOC_VERSION:INTERNAL=//p' "$BUILD/CMakeCache.txt"; } | sort --check=quiet -V; then
    exits 0 topoidx -i "$MACHINES/hybrid.v2.xml"
    same 'KIND 2 2 0 0 1 1' "$(awk 'NF == 12 && !/CPU/ { print $11 }' out | xargs)"
else
    echo 'left out: hwloc has no kinds of CPU before 2.4'
fi

# From lscpu, uneven cores leave the scheduler's ids unknown.
lines '# CPU,Core,Socket' 0,0,0 1,0,0 2,1,0 >table
exits 0 topoidx -i table --json
same '["lscpu",null,null,null,2]' "$(jq -c '[.source, .layout, (.pus[2] | .abstract, .kind, .logical)]' out)"
for command in show 'locality 0 1' 'locality-string 2' 'split --by core 2' 'matrix 0 1 2' 'save table.snapshot'; do
    read -ra words <<<"$command"
    exits 0 topoidx -i table "${words[@]}"
done

refuses 2 'no command "a?[2Jb?"' topoidx $'a\033[2Jb\xff'
refuses 1 'No space left' bash -c 'topoidx >/dev/full'
exits 141 bash -o pipefail -c 'trap "" PIPE; topoidx locality-string < <(yes 0 2>&-) | head -c 0'
same '' "$(<err)"

# 100,000 sets take no more memory than 1,000. A sanitizer would hold freed memory back.
peak() {
    ASAN_OPTIONS=quarantine_size_mb=0:thread_local_quarantine_size_kb=0:detect_stack_use_after_return=0 \
        /usr/bin/time -f %M -o peak "${board[@]}" translate --json --from physical --to logical \
        < <(yes 0-7,30 | head -n "$1") | wc -l >count
    same $(($1 + 2)) "$(<count)"
    cat peak
}
few=$(peak 1000) many=$(peak 100000)
echo "$few KB, then $many KB"
((many - few < 1024)) || fail "memory grew from $few KB to $many KB"

# No library is taken from the current folder.
echo 'not a library' | tee libc.so.6 libm.so.6 libjansson.so.4 >/dev/null
exits 0 topoidx --help
