#!/usr/bin/env bash
# save, and the files that it must leave alone.
source "$(dirname "$0")/../support/checks.sh"
board=(topoidx -i "$MACHINES/interleaved-gpus.xml")

echo 'an old file' >node.snapshot
prints '' topoidx -i 'pu:2' save node.snapshot
prints '' "${board[@]}" save node.snapshot
prints '' topoidx -i node.snapshot save node.snapshot
prints "$("${board[@]}" devices)" topoidx -i node.snapshot devices
same "$("${board[@]}" --json | jq 'del(.source)')" "$(topoidx -i node.snapshot --json | jq 'del(.source)')"
prints '10' topoidx -i <("${board[@]}" save -) translate --from physical --to abstract:core 1

echo 'an old line' >log
"${board[@]}" save /dev/stdout >>log
same 'an old line' "$(head -n 1 log)"
prints "$("${board[@]}" layout)" topoidx -i <(tail -n +2 log) layout

cp "$MACHINES/hbm.xml" own.xml
ln own.xml hard
ln -s own.xml soft
for name in own.xml ./own.xml hard soft; do
    refuses 1 'would replace its XML' topoidx -i own.xml save "$name"
    refuses 1 'would replace its XML' topoidx -i - save "$name" <own.xml
    HWLOC_XMLFILE=own.xml refuses 1 'would replace its XML' topoidx save "$name"
    refuses 1 'would replace its XML' topoidx save "$name"
done
refuses 1 'would replace its XML' bash -c 'topoidx save - >>own.xml'
cmp own.xml "$MACHINES/hbm.xml"

head -c 400 own.xml >cut-short
iconv -t UTF-16 own.xml >wide
gzip <own.xml >own.xml.gz
for name in cut-short wide own.xml.gz; do
    refuses 1 'would replace its XML' topoidx save "$name"
done

lines '# CPU,Core,Socket' 0,0,0 1,1,0 >table
refuses 1 'would replace its lscpu table' topoidx -i table save table
refuses 1 'would replace its lscpu table' topoidx save table

# More than a pipe holds.
exits 141 bash -o pipefail -c "topoidx -i 'pack:16 l3:16 core:16 pu:2' save /dev/stdout | head -c 0"
same '' "$(<err)"

# The node's snapshot is used, or show says why not.
export TOPOIDX_SNAPSHOT=$PWD/here.snapshot
umask 022
topoidx save here.snapshot
same '["node-snapshot",null]' "$(topoidx --json | jq -c '[.source, .snapshot_passed_over]')"
exits 0 topoidx binding
chmod 666 here.snapshot
exits 0 topoidx
has $'source:               discovery\nsnapshot passed over: ' "$(<out)"
