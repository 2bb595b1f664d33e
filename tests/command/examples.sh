#!/usr/bin/env bash
source "$(dirname "$0")/../support/checks.sh"
examples=$BUILD/examples

HWLOC_XMLFILE=$MACHINES/interleaved-gpus.xml prints 'cores 9-10 are CPUs 1 18 21 38' "$examples/resource_manager" 9-10
HWLOC_XMLFILE=$MACHINES/interleaved-gpus.xml refuses 1 'no abstract core 20' "$examples/resource_manager" 20
prints 'ranks with a node of their own: 0 in blocks of P#, 4 by node' "$examples/placement_test"

taskset -c 0,1 true || leave_out 'the runtime example needs CPUs 0 and 1'
export HWLOC_SYNTHETIC='pack:1 l3:1 core:2 pu:1'
prints 'shared: node' taskset -c 0,1 "$examples/runtime"
# shellcheck disable=SC2016 # $$ is the inner shell, which stays on CPU 0
prints 'shared: node numa socket l3' taskset -c 0 bash -c 'taskset -c 1 "$0" $$; exit' "$examples/runtime"
