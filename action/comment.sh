#!/usr/bin/env bash
# Writes the report as a comment on the pull request, or over the one from an earlier run. Trouble
# is only a warning, since the job's summary has the report and the gate must decide the outcome.
set -euo pipefail

number=$(jq --raw-output '.pull_request.number // ""' "$GITHUB_EVENT_PATH")
[[ $INPUT_COMMENT == true && -n $number ]] || exit 0
issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues
marker="<!-- bakeoff: $(jq --null-input --raw-output --arg name "$INPUT_NAME" '$name | @uri') -->"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Sets status, and leaves the reply's headers and body in files. The token goes through a pipe,
# since other processes can read arguments.
call() {
  : >"$work/reply"
  status=$(printf 'Authorization: Bearer %s\n' "$INPUT_TOKEN" | curl --silent --show-error --max-time 60 \
    --header @- --header 'Accept: application/vnd.github+json' --header 'X-GitHub-Api-Version: 2022-11-28' \
    --dump-header "$work/headers" --output "$work/reply" --write-out '%{http_code}' "$@") || status=000
}

give_up() {
  local why="GitHub answered with status $status."
  if [[ $status == 40[34] ]]; then
    why="The token may not write it. A fork's is read-only; any other needs \"pull-requests: write\"."
  fi
  echo "::warning::Bakeoff's comment was not posted. $why The job's summary has the report."
  exit 0
}

# Anyone can write the marker, so a comment must also be ours. A workflow's token has no user, and
# comments as a bot.
call "$GITHUB_API_URL/user"
login=
[[ $status != 200 ]] || login=$(jq --raw-output '.login // ""' "$work/reply")

id=
page="$issues/$number/comments?per_page=100"
while [[ -z $id && $page == "$GITHUB_API_URL"/* ]]; do
  call "$page"
  [[ $status == 200 ]] || give_up
  id=$(jq --raw-output --arg marker "$marker" --arg login "$login" 'first(.[]
    | select((.body // "" | startswith($marker)) and (if $login == "" then .user.type == "Bot" else .user.login == $login end))
    | .id) // ""' "$work/reply")
  page=$(sed -n 's/^[Ll]ink:.*<\([^>]*\)>; *rel="next".*/\1/p' "$work/headers")
done

# The cut matters only under --details, which lifts Bakeoff's own limit.
jq --raw-input --slurp --arg marker "$marker" '{body: ($marker + "\n" + .[:65000])}' "$RESULTS/report.md" >"$work/body"
send=(--header 'Content-Type: application/json' --data-binary "@$work/body")
[[ -z $id ]] || call --request PATCH "${send[@]}" "$issues/comments/$id"
# The comment may have been deleted since it was listed.
[[ -n $id && $status != 404 ]] || call "${send[@]}" "$issues/$number/comments"
[[ $status == 20[01] ]] || give_up
