# shellcheck shell=bash
# Completion for the lexpipe tools. It reads --help, which each tool's option table writes.

_lexpipe() {
    local word=$2 previous=$3 tool=${1##*/} tools help choices=
    tools=$(lexpipe --path) || return
    if [[ $tool == lexpipe ]]; then
        tool=${COMP_WORDS[1]}
        ((COMP_CWORD > 1)) || choices="--path $(command ls "$tools")"
    fi
    if [[ -z $choices && $tool != */* && -f $tools/$tool ]]; then
        help=$("$tools/$tool" --help)
        if [[ $word == -* ]]; then
            choices=$(sed -E '/^Example:/,$d' <<<"$help" | grep -oE -- '--[a-z0-9-]+' | sort -u)
        elif [[ $previous =~ ^--[a-z-]+$ ]]; then
            choices=$(sed -En "s/^ .* $previous ([a-z_|-]+\|[a-z_-]+)( .*)?$/\1/p" <<<"$help")
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices//|/ }" -- "$word")
}

# bash-completion loads this file under the name of the command to complete.
complete -o default -F _lexpipe lexpipe "${BASH_SOURCE[0]##*/}"
