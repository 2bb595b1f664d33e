#!/usr/bin/env bash
# XML that another program has rewritten gives the same answers, with hwloc's plug-ins and without.
source "$(dirname "$0")/../support/checks.sh"

answers() {
    topoidx -i "$1" --json show | jq -c .pus
    topoidx -i "$1" --json devices
    topoidx -i "$1" save saved && cksum <saved
}

# shellcheck disable=SC2016
rewrites=(
    "s/\"/'/g"
    's/>\s*</></g'
    's/" /"\n\t/g; s/<object /<object\r\n/g; s/="/ = "/g; s/"\/>/" \/>/g; s/<\/object>/<\/object >/g'
    's/<object type="PU"/<!-- <object type="PU" os_index="99"\/> --><?pi ?>&/g; s/<topology/<!-- <topology> -->&/'
    's/<object \(type="[^"]*"\)\([^>]*"\)/<object\2 \1/g'
    's/type="PU"/type="\&#80;\&#x55;"/g; s/<object /&xml:space="a>b" /g'
    's/<\([a-z_]*\)\([^<>]*\)\/>/<\1\2>\n<\/\1>/g'
    's/ <\/\(indexes\|u64values\)>/<\/\1>/g; s/<indexes[^>]*>/&\n  <![CDATA[ ]]>/g'
    's/\n */\n\xc2\xa0\xc2\xa0/g'
)
cp "$MACHINES/interleaved-gpus.xml" 1.xml
lstopo-no-graphics -i 1.xml --whole-io 2.xml
files=(1.xml)
! topoidx -i "pack:1 [numa] pu:1" layout &>/dev/null || files+=(2.xml)
for file in "${files[@]}"; do
    expected=$(answers "$file")
    for rewrite in "${rewrites[@]}"; do
        sed -z "$rewrite" "$file" >new.xml
        [[ $rewrite == *indexes* ]] || ! cmp -s "$file" new.xml || fail "$rewrite changes nothing"
        same "$expected" "$(answers new.xml)"
        same "$expected" "$(HWLOC_PLUGINS_PATH=$(echo /usr/lib/*/hwloc) answers new.xml)"
    done
done

while IFS='|' read -r cause rewrite; do
    sed "$rewrite" 1.xml >bad.xml
    refuses 1 "$cause" topoidx -i bad.xml layout
done <<'END'
line 9 has text between its tags|9s/^/warning: /
an attribute twice|s/<object type="PU"/& os_index="1"/
not name="value"|s/type="PU"/type=PU/
not one of XML's own|s/type="PU"/type="\&pu;"/
a closing tag that does not match|0,/<\/object>/s///
more than one <topology>|$s/$/<topology>/
END
