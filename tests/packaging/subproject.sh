#!/usr/bin/env bash
# FetchContent from a git URL, where pkg-config knows of nothing but hwloc.
source "$(dirname "$0")/../support/checks.sh"

mkdir upstream only-hwloc
cp -r "$ROOT"/{CMakeLists.txt,include,lib,examples,tests,docs,pkgconfig} upstream
git -C upstream init --quiet --initial-branch main
git -C upstream add .
git -C upstream -c user.name=test -c user.email=test@localhost commit --quiet --message 'The working tree'
grep -v '^Requires.private' "$(pkg-config --path hwloc)" >only-hwloc/hwloc.pc

PKG_CONFIG_LIBDIR=$SCRATCH/only-hwloc exits 0 cmake -S "$TESTS/packaging/consumer" -B consumer -DTOPOIDX_URL="file://$SCRATCH/upstream"
exits 0 cmake --build consumer
same 'main_job topoidx topoidx_objects' "$(sed -n 's/.*Built target //p' out | sort | xargs)"
HWLOC_XMLFILE=$MACHINES/interleaved-gpus.xml prints 'P#1 abstract core 10 locality 0x43f3' consumer/main_job
