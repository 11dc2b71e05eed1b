#!/usr/bin/env bash
# ./bakeoff and bin/bakeoff of a release. It may be reached through symlinks.
# Variables have a prefix so that they never replace one that the user has exported.
set -u

bakeoff_self=${BASH_SOURCE[0]}
[[ $bakeoff_self == /* ]] || bakeoff_self=$PWD/$bakeoff_self
while [[ -L $bakeoff_self ]]; do
  bakeoff_link=$(readlink "$bakeoff_self")
  if [[ $bakeoff_link == /* ]]; then
    bakeoff_self=$bakeoff_link
  else
    bakeoff_self=${bakeoff_self%/*}/$bakeoff_link
  fi
done
bakeoff_lib=${bakeoff_self%/*}/lib
[[ -d $bakeoff_lib ]] || bakeoff_lib=${bakeoff_self%/*}/../lib
# shellcheck source=src/main/sh/launch.sh
source "$bakeoff_lib/launch.sh"
