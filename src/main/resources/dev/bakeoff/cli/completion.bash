_bakeoff() {
  local flags word=${COMP_WORDS[COMP_CWORD]}
  case ${COMP_WORDS[1]} in
@CASES@
  esac
  if [[ $word == -* ]]; then
    COMPREPLY=($(compgen -W "$flags" -- "$word"))
  elif ((COMP_CWORD == 1)); then
    COMPREPLY=($(compgen -W '@COMMANDS@' -- "$word"))
  elif [[ ${COMP_WORDS[1]} == suite ]] && ((COMP_CWORD == 2)); then
    COMPREPLY=($(compgen -W '@HARNESSES@' -- "$word"))
  fi
}
complete -o default -F _bakeoff bakeoff
