#!/usr/bin/env bash
# Installs Bakeoff for the job's later steps: a given archive, the bundle of the action's tag, or a
# build of the action's own source, which needs a JDK and Maven.
set -euo pipefail

prefix=$RUNNER_TEMP/bakeoff
archive=${INPUT_ARCHIVE-}
if [[ -z $archive && ${ACTION_REF-} =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ && $(uname -sm) == "Linux x86_64" ]]; then
  archive=$RUNNER_TEMP/bakeoff.tar.gz
  curl --fail --silent --show-error --location --retry 3 --output "$archive" \
    "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/bakeoff-${ACTION_REF#v}-linux-x64.tar.gz"
fi
bash "$GITHUB_ACTION_PATH/install.sh" "$prefix" ${archive:+"$archive"}
echo "$prefix/bin" >>"$GITHUB_PATH"
