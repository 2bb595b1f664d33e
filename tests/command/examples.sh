#!/usr/bin/env bash
source "$(dirname "$0")/../support/checks.sh"
examples=$BUILD/examples

export HWLOC_XMLFILE=$MACHINES/interleaved-gpus.xml
prints "$(lines cpuset.cpus=1,18,21,38 cpuset.mems=0-1)" "$examples/resource_manager" 9-10
prints "$(lines cpuset.cpus=1,21 cpuset.mems=1)" "$examples/resource_manager" 10
refuses 1 'no abstract core 20' "$examples/resource_manager" 20
HWLOC_XMLFILE=$MACHINES/hbm.xml prints "$(lines cpuset.cpus=2 cpuset.mems=1)" "$examples/resource_manager" 2

# Node 2 has no memory, and then is not allowed: its neighbour stands in.
sed '/"NUMANode" os_index="2"/s/ local_memory="[0-9]*"//' "$MACHINES/amd-gpus.xml" >memoryless.xml
sed -E 's/allowed_nodeset="0x0000000f"/allowed_nodeset="0x0000000b"/' "$MACHINES/amd-gpus.xml" >disallowed.xml
for file in memoryless.xml disallowed.xml; do
    HWLOC_XMLFILE=$file prints "$(lines cpuset.cpus=4 cpuset.mems=3)" "$examples/resource_manager" 4
done
unset HWLOC_XMLFILE
prints 'ranks with a node of their own: 0 in blocks of P#, 4 by node' "$examples/placement_test"

taskset -c 0,1 true || leave_out 'the runtime example needs CPUs 0 and 1'
export HWLOC_XMLFILE=$MACHINES/interleaved-gpus.xml
exits 0 taskset -c 0 "$examples/runtime"
has "$(lines 'gpu: 0000:86:00.0' 'card: 0000:87:00.0')" "$(<out)"
exits 0 taskset -c 1 "$examples/runtime"
has "$(lines 'gpu: 0000:3b:00.0' 'card: 0000:3c:00.0')" "$(<out)"
exits 0 taskset -c 0,1 "$examples/runtime" 0 1
has "$(lines 'gpu: 0000:86:00.0' 'card: 0000:87:00.0')" "$(<out)"
unset HWLOC_XMLFILE

export HWLOC_SYNTHETIC='pack:1 l3:1 core:2 pu:1'
prints "$(lines 'shared: node' 'gpu: none' 'card: none')" taskset -c 0,1 "$examples/runtime"
# shellcheck disable=SC2016 # $$ is the inner shell, which stays on CPU 0
exits 0 taskset -c 0 bash -c 'taskset -c 1 "$0" $$; exit' "$examples/runtime"
same 'shared: node numa socket l3' "$(head -1 out)"
