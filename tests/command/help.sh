#!/usr/bin/env bash
# The help, bash's completion and the man page agree with the tables of commands and options.
# shellcheck disable=SC2016 # the backquotes are Markdown's
source "$(dirname "$0")/../support/checks.sh"
source "$ROOT/examples/cli/topoidx.bash"

completions() {
    COMP_LINE="topoidx $1"
    COMP_POINT=${#COMP_LINE}
    _topoidx topoidx
    echo "${COMPREPLY[*]}"
}
same 'locality locality-string' "$(completions loc)"
same 'show' "$(completions '-i save sh')"
same 'abstract' "$(completions 'translate --from a')"
same 'pu core' "$(completions 'translate --to visible:')"
same 'socket' "$(completions 'translate --to=abstract:s')"
same '--socket-as --skip-missing' "$(completions 'translate --s')"
same '--socket-as' "$(completions 'show --s')"
same '' "$(completions 'save ')"
same '' "$(completions '-i ')"

# The first column of a section's table.
documented() {
    sed -n "/^# $1\$/,/^# /p" "$ROOT/docs/topoidx.1.md" | cut -s -d '|' -f 2 | grep -oE "\`$2" | tr -d '`' | sort -u
}
same "$(completions '' | tr ' ' '\n' | sort)" "$(documented COMMANDS '[a-z][a-z-]+')"
same "$(completions -- | tr ' ' '\n' | sort)" "$(documented OPTIONS '--[a-z-]+')"

exits 0 topoidx split --help
has '--by LEVEL' "$(<out)"
same '' "$(grep -e '--to ' out || true)"
refuses 2 '--json takes no value' topoidx --json=yes

exits 0 topoidx --help
same '' "$(awk 'length > 80' out)"
mapfile -t examples < <(sed -n '/^Examples:/,/^$/s/^  //p' out)
same 4 "${#examples[@]}"
srun() {
    lines 'cpu-bind=MASK - n1, task  0  0 [10]: mask 0x100001 set' 'cpu-bind=MASK - n1, task  1  1 [11]: mask 0x200002 set'
}
cp "$MACHINES/interleaved-gpus.xml" node.xml
for example in "${examples[@]}"; do
    HWLOC_XMLFILE=node.xml exits 0 eval "$example"
done
