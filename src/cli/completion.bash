# shellcheck shell=bash
# Completion for pfxrender. `pfxrender completion bash` prints this, and then fills two tables:
declare -gA _pfxrender_options # by command
declare -gA _pfxrender_values  # by "command option", or by command for its other arguments

# Adds what matches $1, of the words or the kind of value in $2.
_pfxrender_offer() {
  local current=$1 kind=$2 match
  if [[ $kind != '<'* ]]; then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$kind" -- "$current")
    return
  fi
  compopt -o filenames 2>/dev/null
  while IFS= read -r match; do
    if [[ $kind == '<file>' || $match == *.yaml || $match == *.yml || -d ${match/#\~/$HOME} ]]; then
      COMPREPLY+=("$match")
    fi
  done < <(compgen -f -- "$current")
}

_pfxrender() {
  local current=$2 previous=$3 command=render
  COMPREPLY=()
  # Bash splits --option=value into three words.
  if [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  if ((COMP_CWORD > 1)) && [[ ${_pfxrender_options[${COMP_WORDS[1]}]+known} ]]; then
    command=${COMP_WORDS[1]}
  fi

  if [[ ${_pfxrender_values["$command $previous"]+known} ]]; then
    _pfxrender_offer "$current" "${_pfxrender_values["$command $previous"]}"
  elif [[ $current == -* ]]; then
    _pfxrender_offer "$current" "${_pfxrender_options[$command]}"
    ((COMP_CWORD > 1)) || _pfxrender_offer "$current" --version
  else
    ((COMP_CWORD > 1)) || _pfxrender_offer "$current" "${!_pfxrender_options[*]}"
    _pfxrender_offer "$current" "${_pfxrender_values[$command]-}"
  fi
}

complete -F _pfxrender pfxrender
