#!/usr/bin/env bash
# Runs the study and writes the job's summary. It succeeds whatever Bakeoff's exit code, which it
# hands to the action's last step, so that a tripped gate is still commented on.
set -euo pipefail

folder=$(mktemp -d "$RUNNER_TEMP/bakeoff-results.XXXXXX")
flags=(--out "$folder/journal.jsonl" --export-markdown "$folder/report.md"
  --export-html "$folder/report.html" --summary "$folder/summary.json")
# A request's name may hold spaces and commas, so only a new line separates two limits.
while IFS= read -r limit; do
  [[ ! $limit =~ [^[:space:]] ]] || flags+=("--fail-if-worse=$limit")
done <<<"${INPUT_FAIL_IF_WORSE-}"
if [[ ${INPUT_ARGUMENTS-} =~ [^[:space:]] ]]; then
  # xargs reads quotes as a shell does, but expands and runs nothing.
  xargs printf '%s\0' <<<"$INPUT_ARGUMENTS" >"$folder/arguments"
  while IFS= read -r -d '' word; do flags+=("$word"); done <"$folder/arguments"
  rm "$folder/arguments"
fi

event() { jq --raw-output "$1" "$GITHUB_EVENT_PATH"; }

refuse() {
  echo "bakeoff: $*" >&2
  return 2
}

# Adds the revisions to the flags, or refuses a study that would pass without judging the change.
choose_revisions() {
  local word
  [[ ${INPUT_GIT_REV-} != none ]] || return 0
  if [[ -n ${INPUT_GIT_REV-} ]]; then
    flags+=("--git-rev=$INPUT_GIT_REV")
    return 0
  fi
  for word in "${flags[@]}"; do
    [[ ${word%%=*} != --git-rev ]] || return 0
  done
  if [[ ${GITHUB_EVENT_NAME-} == merge_group ]]; then
    flags+=("--git-rev=$(event .merge_group.base_sha),HEAD")
  elif [[ ${GITHUB_EVENT_NAME-} == pull_request_target ]] &&
    ! git merge-base --is-ancestor "$(event .pull_request.head.sha)" HEAD 2>/dev/null; then
    refuse "HEAD does not hold the pull request's commits, which pull_request_target does not check out;" \
      "run on pull_request, or set the action's git-rev"
  elif [[ -n ${GITHUB_BASE_REF-} ]]; then
    flags+=("--git-rev=origin/$GITHUB_BASE_REF...HEAD")
  # The gate and the revisions may be in the study file, so Bakeoff is asked. The real run tells any mistake.
  elif [[ $(bakeoff study --dry-run "${flags[@]}" -- "$INPUT_STUDY" 2>/dev/null) == *"Gate: against the first contender."* ]]; then
    refuse "this study has a gate and no revisions, so its contenders would be compared with each other;" \
      "set the action's git-rev to BASE,HEAD, or to none if that is meant"
  fi
}

# What Bakeoff prints leaves the machine, in the log and the artifact.
export BAKEOFF_PUBLIC_OUTPUT=1
code=0
{ choose_revisions && bakeoff study "${flags[@]}" -- "$INPUT_STUDY"; } 2>"$folder/errors.txt" || code=$?
cat "$folder/errors.txt" >&2
if [[ ! -s $folder/report.md ]]; then
  # This replaces an earlier comment, which would otherwise go on saying that the gate passed.
  printf 'Bakeoff could not run the study, and exited with code %s:\n\n' "$code" >"$folder/report.md"
  tail -n 5 "$folder/errors.txt" | cut -c 1-1000 | sed 's/^/    /' >>"$folder/report.md"
fi
head -c 1000000 "$folder/report.md" >>"$GITHUB_STEP_SUMMARY"

gate=
[[ ! -s $folder/summary.json ]] || gate=$(jq --raw-output '.gate.outcome // ""' "$folder/summary.json")
# GitHub forbids these characters in an artifact's name. Escaping them keeps different names apart.
artifact=$(jq --null-input --raw-output --arg name "${INPUT_NAME:-bakeoff}" \
  '$name | gsub("(?<sign>[\"%:<>|?\r\n\\\\/])"; .sign | @uri) | gsub("[*]"; "%2A")')
printf '%s\n' "code=$code" "gate=$gate" "folder=$folder" "journal=$folder/journal.jsonl" "artifact=$artifact" >>"$GITHUB_OUTPUT"
