#!/usr/bin/env bash
# The place command, against placements worked out by hand and the mask that LUMI publishes.
source "$(dirname "$0")/../support/checks.sh"

# cpus SOURCE ARGUMENT...: each rank's, on one line.
cpus() {
    topoidx -i "$1" place --json "${@:2}" | jq -r 'map(.cpus) | join(" ")'
}
small='pack:2 numa:1 core:4 pu:2' node=$MACHINES/interleaved-gpus.xml nested=$MACHINES/nested-gpus.xml

prints '0-5 6-11 12-17 18-23' cpus 'l3:3 core:8 pu:1' -n 4
prints '4-5 6-7' cpus "$MACHINES/upper-half-allowed.xml" -n 2
prints '2-3 8-9' cpus "$small" -n 2 --from logical:core 1,4
same 1 "$(taskset -c 1 topoidx place -n 1 --json | jq -r '.[0].cpus')"

# -c spreads the ranks, and keeps each in a domain, else in a node, else in a socket.
prints '0-1 4-5 8-9 12-13' cpus "$small" -n 4 -c 1
prints '0-3 4-7 8-11' cpus 'pack:1 numa:4 core:4 pu:1' -n 3 -c 4
prints '2-4 8-10' cpus 'pack:2 numa:2 core:4 pu:1' -n 2 -c 3 2-4,8-10
prints '4-6 8-10' cpus 'pack:2 numa:2 core:4 pu:1' -n 2 -c 3 2-12
prints '0-2 4-6' cpus 'numa:2 pack:2 core:2 pu:1' -n 2 -c 3
prints '0-4 8-12' cpus 'pack:2 numa:2 core:4 pu:1' -n 2 -c 5
prints '4-7' cpus 'l3:2 core:4 pu:1' -n 1 -c 4 1-7

# The GPUs of $nested are local to CPUs 0-3, 0-7, 12-15 and 0-15.
prints '0-3 4-7 12-15 8-11' cpus "$nested" -n 4 --gpus all
prints '12-13 14-15 0-1 2-3' cpus "$nested" -n 4 --gpus 2,0
prints '12-15 0-3' cpus "$nested" -n 2 --gpus ' 2, 0,1,3'
prints '0-1 12-13 2-3' cpus "$nested" -n 3 -c 2 --gpus 0,2,0
prints '0-1 2-3' cpus "$nested" -n 2 --gpus 0-1 0-3
prints '0,2-3 12-15 1' cpus "$nested" -n 3 --gpus 0,2-3 0-3,12-15
same '' "$(<err)"
prints '0-1,4 2-3,8' cpus "$nested" -n 2 -c 3 --gpus 0 0-4,8
has 'too few cores are local to the GPU of ranks 0-1' "$(<err)"
prints '0 1 13 12,14-15' cpus "$nested" -n 4 --gpus 0,0,0,2 0-1,12-15
has 'GPU of rank 2,' "$(<err)"
prints '1 21 0,20' cpus "$node" -n 3 --gpus PCI 0-1,20-21

exits 0 topoidx -i "$node" place -n 2 -c 1 --gpus all --json
same '[{"rank":0,"cpus":"1,21","nodes":"1","gpu":"0000:3b:00.0","gpu_index":0,"nic":"0000:3c:00.0"},{"rank":1,"cpus":"0,20","nodes":"0","gpu":"0000:86:00.0","gpu_index":1,"nic":"0000:87:00.0"}]' "$(jq -c . out)"
exits 0 topoidx -i "$small" place -n 1 --json
same '[{"rank":0,"cpus":"0-15","nodes":"0-1","gpu":null,"gpu_index":null,"nic":null}]' "$(jq -c . out)"

prints '--cpu-bind=mask_cpu:0x200002,0x100001' topoidx -i "$node" place -n 2 -c 1 --gpus all --for srun
prints "$(lines 'rank 0=+n0 slot=10' 'rank 1=+n0 slot=0')" topoidx -i "$node" place -n 2 -c 1 --gpus all --for openmpi
prints 'rank 0=n7 slot=0-3' topoidx -i "$MACHINES/upper-half-allowed.xml" place -n 1 --for OpenMPI --node n7
prints '-bind-to user:1+21,0+20' topoidx -i "$node" place -n 2 -c 1 --gpus all --for mpich
prints "$(lines '{0,20},{2}' '{1,21},{3,23}')" topoidx -i "$node" place -n 2 --for openmp 0-3,20-21,23
prints '--cpu-bind=mask_cpu:0x55,0x5500' topoidx -i "$small" --threads-per-core 1 place -n 2 --for srun
has 'which Slurm does not schedule' "$(<err)"

refuses 1 'Slurm schedules none' topoidx -i "$small" --threads-per-core 1 place -n 1 --for srun 1
refuses 1 'split core' topoidx -i "$small" place -n 9 --for openmpi
refuses 1 'split core' topoidx -i "$small" place -n 2 --for openmpi 0-2
refuses 1 'only allowed cores' topoidx -i "$MACHINES/upper-half-allowed.xml" place -n 1 --for openmpi 3-4
# These lists have 63 and 64 characters.
prints "rank 0=+n0 slot=0,2,$(seq -s, 10 2 48)" topoidx -i 'core:128 pu:1' place -n 1 --for openmpi "0,2,$(seq -s, 10 2 48)"
refuses 1 'takes 65 bytes' topoidx -i 'core:128 pu:1' place -n 1 --for openmpi "0,$(seq -s, 10 2 50)"
refuses 1 'too many ranks' topoidx -i "$small" place -n 17
refuses 1 'too many ranks' topoidx -i "$node" place -n 2000000000 --gpus all
refuses 1 'too few cores' topoidx -i "$small" place -n 3 -c 3
refuses 1 'too few cores' topoidx -i "$small" place -n 65536 -c 65536
refuses 1 'the set is empty' topoidx -i "$small" place -n 1 ''
refuses 1 'P#16' topoidx -i "$small" place -n 1 15-16
refuses 1 'no GPU index 2' topoidx -i "$node" place -n 1 --gpus 0,2
refuses 1 'indexes such as' topoidx -i "$node" place -n 1 --gpus some
refuses 1 'names no GPU' topoidx -i "$node" place -n 1 --gpus ,
refuses 1 'no GPU is in this source' topoidx -i "$MACHINES/hbm.xml" place -n 1 --gpus pci
refuses 1 '--gpus pci takes' topoidx -i "$MACHINES/amd-gpus.xml" place -n 1 --gpus all
refuses 2 'must be 1 or more' topoidx -i "$small" place -n 0
refuses 2 'must be 1 or more' topoidx -i "$small" place -n 1 -c 0
refuses 2 'srun, openmpi, mpich or openmp' topoidx -i "$small" place -n 1 --for pbs
refuses 2 'without --json' topoidx -i "$small" place -n 1 --for srun --json
refuses 2 'needs --for openmpi' topoidx -i "$small" place -n 1 --node n7
refuses 2 'one host' topoidx -i "$small" place -n 1 --for openmpi --node $'n7 slot=0\nrank 1=n8'

picture() {
    topoidx -i "$1" place "${@:2}" | sed '1,/^$/d'
}
prints "$(lines \
    'socket  0             1' \
    'node    0             1' \
    'core    0  1  2  3    4  5  6  7' \
    'rank 0  -# ## ## ## | .. .. .. ..' \
    'rank 1  -. .. .. .. | ## ## ## ##' \
    "        a mark is a CPU:  # the rank's  - not available")" picture "$small" -n 2 1-15
prints "$(lines \
    'socket  0                                  1' \
    'node    0                1                 2                3' \
    'core    0       32       64      96        128     160      192     224' \
    'rank 0  +...............|................||................|................' \
    "        a mark is up to 4 cores:  + in part")" picture 'pack:2 numa:2 core:64 pu:2' -n 1 -c 1
exits 0 picture 'group:64 pack:64 core:4 pu:1' -n 3
(($(wc -L <out) <= 84)) || fail "the largest machine's picture is too wide"

lumi=$SHARED/machines/epyc-trento-nps4-mi250x.v1.xml
[[ -f $lumi ]] || { echo "left out: $lumi" && exit; }
masks=$(for shift in 48 56 16 24 0 8 32 40; do printf '0x%x\n' $((0xfe << shift)); done | paste -sd,)
prints "--cpu-bind=mask_cpu:$masks" topoidx -i "$lumi" place -n 8 --gpus pci --for srun 1-7,9-15,17-23,25-31,33-39,41-47,49-55,57-63

refuses 1 'empty entry' topoidx -i "$MACHINES/interleaved-gpus.xml" place -n 2 --gpus 0,,1
# One core on another node does not take a rank's NIC away from its GPU, which is on socket 1.
exits 0 topoidx -i "$MACHINES/interleaved-gpus.xml" place -n 1 -c 11 --gpus 0 --json
same 0000:3c:00.0 "$(jq -r '.[0].nic' out)"
