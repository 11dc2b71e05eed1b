#!/usr/bin/env bash
# Runs the suite or the study, and writes the job's summary. It succeeds whatever Bakeoff's exit
# code, which it hands to the action's last step, so that a tripped gate is still commented on.
set -euo pipefail

folder=$(mktemp -d "$RUNNER_TEMP/bakeoff-results.XXXXXX")
flags=(--out "$folder/journal.jsonl" --export-markdown "$folder/report.md"
  --export-html "$folder/report.html" --summary "$folder/summary.json")
# A request's name may hold spaces and commas, so only a new line separates two limits.
while IFS= read -r limit; do
  [[ ! $limit =~ [^[:space:]] ]] || flags+=("--fail-if-worse=$limit")
done <<<"${INPUT_FAIL_IF_WORSE-}"

event() { jq --raw-output "$1" "$GITHUB_EVENT_PATH"; }

refuse() {
  echo "bakeoff: $*" >&2
  return 2
}

# Sets words to those of an input. xargs reads quotes as a shell does, but expands and runs nothing.
split() {
  local word
  words=()
  [[ $2 =~ [^[:space:]] ]] || return 0
  xargs printf '%s\0' <<<"$2" >"$folder/words" 2>/dev/null || refuse "the action's $1 has an unclosed quote" || return
  while IFS= read -r -d '' word; do words+=("$word"); done <"$folder/words"
  rm "$folder/words"
}

# Sets the subcommand, and what the user gives it: the words before any "--", and those from it on.
read_inputs() {
  local word
  before=() after=()
  split suite "${INPUT_SUITE-}" || return
  subcommand=suite
  if ((${#words[@]} > 0)); then
    [[ -z ${INPUT_STUDY-} ]] || refuse "give the action a suite or a study, not both" || return
  else
    [[ -n ${INPUT_STUDY-} ]] || refuse "give the action a suite, such as go ./..., or a study file" || return
    subcommand=study words=(-- "$INPUT_STUDY")
  fi
  for word in "${words[@]}"; do
    if [[ $word == -- || ${#after[@]} -gt 0 ]]; then after+=("$word"); else before+=("$word"); fi
  done
  split arguments "${INPUT_ARGUMENTS-}" || return
  before+=(${words[@]+"${words[@]}"})
}

run() { bakeoff "$subcommand" "$@" "${flags[@]}" ${before[@]+"${before[@]}"} ${after[@]+"${after[@]}"}; }

has_flag() {
  local word
  for word in "${flags[@]}" ${before[@]+"${before[@]}"}; do
    [[ ${word%%=*} != "$1" ]] || return 0
  done
  return 1
}

# A study file may hold the gate and the revisions, so Bakeoff is asked. The real run tells any mistake.
gates_contenders() {
  if [[ $subcommand == suite ]]; then
    has_flag --fail-if-worse
  else
    [[ $(run --dry-run 2>/dev/null) == *"Gate: against the first contender."* ]]
  fi
}

# Adds the revisions to the flags, or refuses a study that would pass without judging the change.
choose_revisions() {
  [[ ${INPUT_GIT_REV-} != none ]] || return 0
  if [[ -n ${INPUT_GIT_REV-} ]]; then
    flags+=("--git-rev=$INPUT_GIT_REV")
    return 0
  fi
  ! has_flag --git-rev || return 0
  if [[ ${GITHUB_EVENT_NAME-} == merge_group ]]; then
    flags+=("--git-rev=$(event .merge_group.base_sha),HEAD")
  elif [[ ${GITHUB_EVENT_NAME-} == pull_request_target ]] &&
    ! git merge-base --is-ancestor "$(event .pull_request.head.sha)" HEAD 2>/dev/null; then
    refuse "HEAD does not hold the pull request's commits, which pull_request_target does not check out;" \
      "run on pull_request, or set the action's git-rev"
  elif [[ -n ${GITHUB_BASE_REF-} ]]; then
    flags+=("--git-rev=origin/$GITHUB_BASE_REF...HEAD")
  elif gates_contenders; then
    refuse "this $subcommand has a gate and no revisions, so only its contenders could be compared with each other;" \
      "set the action's git-rev to BASE,HEAD, or to none if that is meant"
  fi
}

# The user's own flag, among the arguments, takes the place of the input.
choose_explaining() {
  if has_flag --explain || has_flag --explain-if-tripped; then return 0; fi
  case ${INPUT_EXPLAIN:-if-tripped} in
    if-tripped) flags+=(--explain-if-tripped) ;;
    true) flags+=(--explain) ;;
    false) ;;
    *) refuse "the action's explain is '$INPUT_EXPLAIN'; choose if-tripped, true or false" ;;
  esac
}

# What Bakeoff prints leaves the machine, in the log and the artifact.
export BAKEOFF_PUBLIC_OUTPUT=1
code=0
# Standard error reaches the log at once, since it has the lines of progress.
{
  { read_inputs && choose_explaining && choose_revisions && run; } 2>&1 >&3 3>&- | tee "$folder/errors.txt" >&2
} 3>&1 || code=$?
if [[ ! -s $folder/report.md ]]; then
  # This replaces an earlier comment, which would otherwise go on saying that the gate passed.
  printf 'Bakeoff could not run the study, and exited with code %s:\n\n' "$code" >"$folder/report.md"
  sed '/^\[[0-9:]*\] /d' "$folder/errors.txt" | tail -n 5 | cut -c 1-1000 | sed 's/^/    /' >>"$folder/report.md"
fi
head -c 1000000 "$folder/report.md" >>"$GITHUB_STEP_SUMMARY"

gate=
[[ ! -s $folder/summary.json ]] || gate=$(jq --raw-output '.gate.outcome // ""' "$folder/summary.json")
# GitHub forbids these characters in an artifact's name. Escaping them keeps different names apart.
artifact=$(jq --null-input --raw-output --arg name "${INPUT_NAME:-bakeoff}" \
  '$name | gsub("(?<sign>[\"%:<>|?\r\n\\\\/])"; .sign | @uri) | gsub("[*]"; "%2A")')
printf '%s\n' "code=$code" "gate=$gate" "folder=$folder" "journal=$folder/journal.jsonl" "artifact=$artifact" >>"$GITHUB_OUTPUT"
