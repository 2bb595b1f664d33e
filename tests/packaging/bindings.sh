#!/usr/bin/env bash
# Runs the programs of docs/bindings.md.
source "$(dirname "$0")/../support/checks.sh"
export LD_LIBRARY_PATH=$BUILD HWLOC_XMLFILE=$MACHINES/interleaved-gpus.xml

program_in() {
    awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$ROOT/docs/bindings.md"
}
program_in python >cores.py
program_in fortran >cores.f90
gfortran -std=f2018 -Wall -Werror -fcheck=all cores.f90 -L"$BUILD" -ltopoidx -o cores

check() {
    prints 0-9 "$@" 0-38:2
    prints 0,10 "$@" 1,20
    refuses 1 'no PU P#70: this machine has 0-39' "$@" 70
    HWLOC_XMLFILE=absent.xml refuses 1 'absent.xml: cannot open' "$@" 0
}
check python3 -W error cores.py
check ./cores
