#!/usr/bin/env bash
# Usage: BUILD=FOLDER SHARED=FOLDER across_hwlocs.sh BUILD-1.11 BUILD-2.0 BUILD-NEWEST
# The builds on other hwlocs against BUILD. They may differ only as hwloc_exceptions.tsv says.
source "$(dirname "$0")/../support/checks.sh"
declare -A builds=([1.11]=$1 [2.0]=$2 [newest]=$3)

answers() {
    "$1/tests/print_answers" "${@:2}"
}

# compare MACHINE CASE FILE: the aspects in which `theirs` differs from BUILD's answers to FILE.
compare() {
    local aspects
    answers "$BUILD" "$3" >ours
    # Before 2.4, hwloc passes over CPU kinds, so they are refused as TOPOIDX_EUNSUPPORTED.
    if [[ $2 == 2.0 ]] && grep -q '<cpukind' "$3"; then
        sed -i 's/^kinds .*/kinds -10/' ours
    fi
    aspects=$(diff ours theirs | awk '/^</ { print $2 }' | paste -sd,) || true
    [[ -z $aspects ]] || printf '%s\t%s\t%s\n' "$1" "$2" "$aspects" >>found
    compared=$((compared + 1))
}

check_file() {
    local file=$1 name=${1##*/} version status
    answers "$BUILD" "$file" reference.snapshot >reference
    for version in "${!builds[@]}"; do
        same "$(<reference)" "$(answers "${builds[$version]}" reference.snapshot)"
        status=0
        answers "${builds[$version]}" "$file" theirs.snapshot >theirs || status=$?
        # An old hwloc may refuse XML 2, but every one reads XML 1.
        [[ $status == 3 && $name == *.v2.xml && $version != newest ]] && continue
        same "$name on $version: 0" "$name on $version: $status"
        same "$(<theirs)" "$(answers "$BUILD" theirs.snapshot)"
        compare "${name%.xml}" "$version" "$file"
    done
}

compared=0
touch found
for file in "$MACHINES"/*.xml; do
    check_file "$file"
done
expected=$(grep -v '^#' "$TESTS/differential/hwloc_exceptions.tsv" | cut -f 1-3)
if [[ -d $SHARED/machines ]]; then
    while IFS=$'\t' read -r name _ _ _ _ _ origin _; do
        check_file "$SHARED/machines/$name.v1.xml"
        check_file "$SHARED/machines/$name.v2.xml"
        if [[ $origin == native ]]; then
            answers "${builds[1.11]}" "$SHARED/machines/$name.v1.xml" >theirs
            compare "$name" native "$SHARED/machines/$name.v2.xml"
        fi
    done < <(tail -n +2 "$SHARED/machines/INDEX.tsv")
else
    echo "left out: the machines in $SHARED/machines"
    expected=$(grep '^hybrid\.' <<<"$expected")
fi
diff <(sort <<<"$expected") <(sort found) || fail 'the differences (>) are not those listed (<)'
echo "$compared comparisons across hwloc versions, $(wc -l <found) with a listed exception"
