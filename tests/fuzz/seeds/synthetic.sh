# shellcheck shell=bash disable=SC2034,SC2154
runs=3000
# hwloc 2.9 leaks the attached nodes of a description that it refuses.
export HWLOC_PLUGINS_PATH=/dev/null HWLOC_HIDE_ERRORS=2 ASAN_OPTIONS=detect_leaks=0
seed 'pack:2 [numa(indexes=1,0)] l3:1 core:2 pu:2(indexes=2*4:1*2)' '2 2 2' 'group:2 die:1 numa:2 l2:2(size=1MB) pu:2(indexes=numa:l2)'
