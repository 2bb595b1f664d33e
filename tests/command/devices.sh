#!/usr/bin/env bash
# The commands numa, nearest and devices.
source "$(dirname "$0")/../support/checks.sh"
node=$MACHINES/interleaved-gpus.xml old=$MACHINES/format-1/amd-gpus.snapshot

# json EXPECTED FILTER ARGUMENT...
json() {
    exits 0 topoidx --json "${@:3}"
    same "$1" "$(jq -c "$2" out)"
}

prints "$(lines 'PHYSICAL LOGICAL CPUS MEMORY  ALLOWED DISTANCES' \
    '       0       0 0-1  1024MiB no      10 12 32 32' '       1       1 2-3  1024MiB yes     12 10 32 32' \
    '       2       2 4-5  1024MiB no      32 32 10 12' '       3       3 6-7  1024MiB no      32 32 12 10')" \
    topoidx -i "$MACHINES/amd-gpus.xml" --allowed-nodes 1 numa
json '{"physical":2,"logical":1,"cpus":"0-1","memory":1073741824,"allowed":true,"distances":[20,10,20,20]}' \
    '.[1]' -i "$MACHINES/hbm.xml" numa
json '[null,null,[10,12,32,32]]' '.[0] | [.memory, .allowed, .distances]' -i "$old" numa
has 'lacks node memory: save it again' "$(<err)"

order='map("\(.rank) \(.address[5:])") | join(", ")'
json '"0 3c:00.0, 1 3c:00.1, 2 87:00.0"' "$order" -i "$node" nearest --kind nic 1,3
json '"0 87:00.0, 1 3c:00.0"' "$order" -i "$node" nearest --kind FABRIC 0x5
json '"0 3b:00.0, 0 86:00.0"' "$order" -i "$node" nearest --kind gpu all
json '"0 3b:00.0, 1 86:00.0"' "$order" -i "$node" nearest --kind gpu --from abstract:core 10-19
for gpu in gpu:1 GPU:1 86:00.0 nvml1 GPU-11111111-aaaa-bbbb-cccc-000000000001; do
    json '"0 87:00.0, 1 3c:00.0, 2 3c:00.1"' "$order" -i "$node" nearest --kind nic "$gpu"
done
json '"0 3c:00.1, 1 87:00.0"' "$order" -i "$node" nearest --kind nic mlx5_1
json '[]' . -i "$MACHINES/hbm.xml" nearest 0
refuses 1 'has the name "mlx9"' topoidx -i "$node" nearest mlx9
refuses 1 'has the address "99:00.0"' topoidx -i "$node" nearest 99:00.0
refuses 1 'no PU P#77' topoidx -i "$node" nearest 77
refuses 1 'no GPU index 2' topoidx -i "$node" nearest gpu:2
refuses 2 '"disk"' topoidx -i "$node" nearest --kind disk 0
refuses 1 'lacks fabric cards: save it again' topoidx -i "$old" nearest --kind fabric 0

json '[["0",false,null],["",true,null]]' '.[:2] | map([.gpu_indexes, .fabric, .link_speed])' -i "$node" devices
json '[null,null]' 'map(.gpu_indexes)' -i "$MACHINES/amd-gpus.xml" devices
has 'GPU indexes of 0000:11:00.0 are unknown' "$(<err)"
json '[null,null,null]' '.[0] | [.gpu_indexes, .fabric, .link_speed]' -i "$old" devices
json '["PHB","X","PIX","PHB","SYS","SYS"]' '.[1].paths' -i "$node" devices --matrix
exits 0 topoidx -i "$node" devices --matrix
has 'DEVICE GPU0 GPU1 ACC0 NIC0 NIC1 NIC2 ADDRESS' "$(<out)"
has 'GPU1   SYS  X    SYS  SYS  SYS  PHB  0000:86:00.0' "$(<out)"
exits 0 topoidx -i "$MACHINES/amd-gpus.xml" devices --matrix
has '0000:11:00.0 X            SYS' "$(<out)"
refuses 1 'lacks paths between devices' topoidx -i "$old" devices --matrix
