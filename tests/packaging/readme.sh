#!/usr/bin/env bash
# Runs what the README and the docs show: each console block, and the README's C program.
source "$(dirname "$0")/../support/checks.sh"
cp "$MACHINES/interleaved-gpus.xml" node.xml
cp "$ROOT"/docs/samples/* .
export PKG_CONFIG_PATH=$SCRATCH/pc LD_LIBRARY_PATH=$BUILD
mkdir pc
lines 'Name: topoidx' 'Description: the build tree' 'Version: 1' "Cflags: -I$ROOT/include" "Libs: -L$BUILD -ltopoidx" >pc/topoidx.pc

blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"
}
blocks c "$ROOT/README.md" >example.c

count=0
for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    shown=$(blocks console "$page")
    replayed=$(sed -n 's/^\$ //p' <<<"$shown" | while IFS= read -r command; do
        echo "\$ $command"
        bash -c "$command" 2>&1 </dev/null || true
    done)
    diff <(echo "$shown") <(echo "$replayed") || fail "$page shows (<) what the commands do not print (>)"
    count=$((count + $(grep -c '^\$ ' <<<"$shown" || true)))
    while read -r link; do
        [[ -e ${page%/*}/$link ]] || fail "$page links to $link, which is not there"
    done < <(grep -oP '\]\(\K[^)#:]+(?=[)#])' "$page")
done
[[ -x example ]] || fail "the README's program was not built"
echo "$count commands print what the docs show"
