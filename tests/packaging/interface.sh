#!/usr/bin/env bash
# The headers, the exported symbols, the reference and the recorded ABI all say the same.
# After adding to the API, record the ABI again by running this with RECORD_ABI=1.
source "$(dirname "$0")/../support/checks.sh"
library=$BUILD/libtopoidx.so headers=("$ROOT"/include/topoidx.h "$ROOT"/include/topoidx/hwloc.h)

for compiler in 'gcc -x c -std=c99' 'clang-22 -x c -std=c99' 'g++ -x c++ -std=c++11' 'clang++-22 -x c++ -std=c++11'; do
    for header in topoidx.h topoidx/hwloc.h; do
        $compiler -Wall -Wextra -pedantic -Werror -I "$ROOT/include" -fsyntax-only - <<END
#include <$header>
int cores(const topoidx_t *t);
int cores(const topoidx_t *t) { return topoidx_count(t, TOPOIDX_ABSTRACT | TOPOIDX_CORE); }
END
    done
done

functions() {
    grep -ohE '\btopoidx_[a-z_]+\(' "$@" | tr -d '(' | sort -u
}
constants() {
    grep -ohE '\bTOPOIDX_[A-Z0-9_]*[A-Z0-9]\b' "$@" | grep -vE '^TOPOIDX_(H|HWLOC_H|E|MAX|ON|SNAPSHOT)$' | sort -u
}
exported=$(nm --dynamic --defined-only "$library" | awk '$2 != "A" { print $3 }' | sort)
same "$(functions "${headers[@]}" | grep -vx topoidx_open_hwloc | sort)" \
    "$(sed -n 's/@@TOPOIDX_[0-9]*\.[0-9]*$//p' <<<"$exported" | sort)"
same '' "$(grep -v @@TOPOIDX_ <<<"$exported" || true)"
same "$(functions "${headers[@]}")" "$(functions "$ROOT/docs/topoidx.3.md")"
same "$(constants "${headers[@]}")" "$(constants "$ROOT/docs/topoidx.3.md")"
same "$(topoidx --help | grep -oE -- '--[a-z-]+' | sort -u)" "$(grep -oE -- '`--[a-z-]+' "$ROOT/docs/topoidx.1.md" | tr -d '`' | sort -u)"

same '' "$(nm --extern-only --defined-only "$BUILD/libtopoidx.a" | awk 'NF == 3 && $3 !~ /^(topoidx|tix)_/')"
same 'libc libhwloc' "$(objdump -p "$library" | awk '/NEEDED/ && !/ld-/ { sub(/\..*/, "", $2); print $2 }' | sort | xargs)"
has 'libtopoidx.so.1' "$(objdump -p "$library" | grep SONAME)"
# It lives in other people's daemons.
same '' "$(nm --dynamic --undefined-only "$library" | grep -E ' _*(f?printf|f?puts|perror|_?exit|abort|assert_fail|setenv|putenv|sched_setaffinity)(_chk)?@' || true)"
same 'discover interop' "$(grep -rl 'include <.*hwloc.h>' "$ROOT/lib" | xargs dirname | sort -u | xargs -n 1 basename | xargs)"
same '' "$(grep -rl 'include "open/' "$ROOT/lib/discover" || true)"
same "$ROOT/lib/discover/compat.c" "$(grep -rlE '^#.*if.*HWLOC' "$ROOT/lib")"

abi=$TESTS/packaging/libtopoidx.abi
dump=(abidw --headers-dir "$ROOT/include" --drop-private-types --exported-interfaces-only --no-corpus-path
    --no-comp-dir-path --no-show-locs --short-locs --no-architecture --no-elf-needed --drop-undefined-syms "$library")
[[ -z ${RECORD_ABI:-} ]] || "${dump[@]}" >"$abi"
"${dump[@]}" >now.abi
has '<function-decl' "$(<now.abi)"
abidiff --no-added-syms "$abi" now.abi
