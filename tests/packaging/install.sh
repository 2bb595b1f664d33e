#!/usr/bin/env bash
# Builds the .deb, unpacks it outside the checkout, moves the prefix, and uses all that is in it.
source "$(dirname "$0")/../support/checks.sh"
export HWLOC_XMLFILE=$MACHINES/interleaved-gpus.xml
answer='P#1 abstract core 10 locality 0x43f3' # every level but L1 and L2

exits 0 cpack --config "$BUILD/CPackConfig.cmake" -B package
deb=$(echo "$SCRATCH"/package/libtopoidx_*.deb)
has 'libhwloc15' "$(dpkg-deb --field "$deb" Depends)"
exits 0 apt-get install --simulate "$deb"
dpkg-deb --extract "$deb" root
mv root/usr moved
prefix=$SCRATCH/moved
libraries=$(dirname "$(find "$prefix" -name libtopoidx.so.1)")

prints 10 "$prefix/bin/topoidx" translate --from physical --to abstract:core 1
[[ -f $prefix/share/bash-completion/completions/topoidx ]] || fail 'no bash completion'
has 'check-gres' "$(man -M "$prefix/share/man" 1 topoidx)"
has 'TOPOIDX_WHOLE' "$(man -M "$prefix/share/man" 3 topoidx_translate_set)"

# The unit is there but not enabled, and its command saves a snapshot that programs use.
unit=$prefix/lib/systemd/system/topoidx.service
same "$unit" "$(find root "$prefix" -name 'topoidx.service*')"
read -ra start < <(sed -n "s|^ExecStart=\(.*\)/run/topoidx|\1$SCRATCH|p" "$unit")
HWLOC_XMLFILE='' PATH=$prefix/bin:/usr/bin exits 0 "${start[@]}"
same node-snapshot "$(HWLOC_XMLFILE='' TOPOIDX_SNAPSHOT=machine topoidx --json show | jq -r .source)"

read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs topoidx)
cc "$TESTS/packaging/consumer/main_job.c" "${flags[@]}" -o by_pkg_config
LD_LIBRARY_PATH=$libraries prints "$answer" ./by_pkg_config

exits 0 cmake -S "$TESTS/packaging/consumer" -B consumer -DCMAKE_PREFIX_PATH="$prefix"
exits 0 cmake --build consumer
prints "$answer" consumer/main_job
rm "$libraries"/libtopoidx.so*
prints "$answer" consumer/static_job
