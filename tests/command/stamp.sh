#!/usr/bin/env bash
# A snapshot's tables carry the stamp of today's source, and any change to that gives another.
source "$(dirname "$0")/../support/checks.sh"
cp -r "$ROOT/lib" lib

stamp() {
    cmake -DSOURCES="$PWD/lib" -DOUTPUT=stamp.c -P lib/index/stamp.cmake
    grep -oP '0x\K[0-9a-f]{16}' stamp.c
}

before=$(stamp)
has "$before" "$(topoidx -i pu:2 save - | od -An -v -tx8)"
for file in index/format.h index/build_links.c query/locality.c machine/abstract.c; do
    echo >>"lib/$file"
    after=$(stamp)
    [[ $after != "$before" ]] || fail "a change to $file kept the stamp"
    before=$after
done
