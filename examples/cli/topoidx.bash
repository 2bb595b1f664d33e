# Bash completion for topoidx. The command answers from its own tables.
# shellcheck shell=bash

_topoidx() {
    mapfile -t COMPREPLY < <(TOPOIDX_COMPLETE=${COMP_LINE:0:COMP_POINT} "${1/#\~/$HOME}" 2>/dev/null)
}

complete -o default -F _topoidx topoidx
