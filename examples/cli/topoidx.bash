# Bash completion for topoidx.
# shellcheck shell=bash

_topoidx() {
    local word=${COMP_WORDS[COMP_CWORD]} at=$((COMP_CWORD - 1)) numbering='' choices='' earlier
    local levels='pu core l1 l2 l3 socket numa home-numa die board'
    local commands='show layout translate locality locality-string split matrix binding devices
        gres check-gres save'

    # Bash parts words at ':' and '=', so the option may lie a few words back.
    if [[ $word == [:=] ]]; then
        word=''
        at=$COMP_CWORD
    fi
    if [[ ${COMP_WORDS[at]} == : ]]; then
        numbering=${COMP_WORDS[at - 1]}
        at=$((at - 2))
    fi
    [[ ${COMP_WORDS[at]} == = ]] && at=$((at - 1))

    case ${COMP_WORDS[at]},$numbering in
    --from, | --to,) choices='physical logical abstract visible' ;;
    *,physical) choices='pu core socket numa home-numa' ;;
    *,abstract) choices='pu core socket board' ;;
    *,visible) choices='pu core' ;;
    *,logical | --by,) choices=$levels ;;
    --socket-as,) choices='package numa l3' ;;
    --in, | --out,) choices='list mask kernel-mask hwloc-mask' ;;
    -i, | --input, | --nvidia-smi, | --node, | --allowed, | --threads-per-core,) ;;
    *)
        choices=$commands
        for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
            [[ " ${commands//$'\n'/ } " == *" $earlier "* ]] && choices=''
        done
        [[ $word == -* ]] && choices='--input --socket-as --allow-ecores --threads-per-core --allowed
            --partial --from --to --whole --skip-missing --by --in --out --nvidia-smi --node --json
            --help --version'
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _topoidx topoidx
