#!/usr/bin/env bash
# Runs the study and writes the job's summary. It succeeds whatever Bakeoff's exit code, which it
# hands to the action's last step, so that a tripped gate is still commented on.
set -euo pipefail

folder=$(mktemp -d "$RUNNER_TEMP/bakeoff-results.XXXXXX")
flags=(--out "$folder/journal.jsonl" --export-markdown "$folder/report.md"
  --export-html "$folder/report.html" --summary "$folder/summary.json")
revisions=${INPUT_GIT_REV:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF...HEAD}}
[[ -z $revisions || $revisions == none ]] || flags+=("--git-rev=$revisions")
[[ -z ${INPUT_FAIL_IF_WORSE-} ]] || flags+=("--fail-if-worse=$INPUT_FAIL_IF_WORSE")
if [[ ${INPUT_ARGUMENTS-} =~ [^[:space:]] ]]; then
  # xargs reads quotes as a shell does, but expands and runs nothing.
  xargs printf '%s\0' <<<"$INPUT_ARGUMENTS" >"$folder/arguments"
  while IFS= read -r -d '' word; do flags+=("$word"); done <"$folder/arguments"
  rm "$folder/arguments"
fi

code=0
bakeoff study "${flags[@]}" -- "$INPUT_STUDY" 2>"$folder/errors.txt" || code=$?
cat "$folder/errors.txt" >&2
if [[ ! -s $folder/report.md ]]; then
  # This replaces an earlier comment, which would otherwise go on saying that the gate passed.
  printf 'Bakeoff could not run the study, and exited with code %s:\n\n' "$code" >"$folder/report.md"
  tail -n 5 "$folder/errors.txt" | cut -c 1-1000 | sed 's/^/    /' >>"$folder/report.md"
fi
head -c 1000000 "$folder/report.md" >>"$GITHUB_STEP_SUMMARY"

gate=
[[ ! -s $folder/summary.json ]] || gate=$(jq --raw-output '.gate.outcome // ""' "$folder/summary.json")
printf '%s\n' "code=$code" "gate=$gate" "folder=$folder" "journal=$folder/journal.jsonl" >>"$GITHUB_OUTPUT"
