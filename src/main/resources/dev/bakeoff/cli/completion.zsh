#compdef bakeoff
_bakeoff() {
  local flags
  case $words[2] in
@CASES@
  esac
  if [[ $PREFIX == -* ]]; then
    compadd -- ${=flags}
  elif [[ $words[2] == suite ]] && ((CURRENT == 3)); then
    compadd @HARNESSES@
  else
    ((CURRENT == 2)) && compadd @COMMANDS@
    _files
  fi
}
if [[ $funcstack[1] == _bakeoff ]]; then _bakeoff "$@"; else compdef _bakeoff bakeoff; fi
