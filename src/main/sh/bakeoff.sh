#!/usr/bin/env bash
# bin/bakeoff of a release. It may be reached through symlinks.
set -u

self=${BASH_SOURCE[0]}
[[ $self == /* ]] || self=$PWD/$self
while [[ -L $self ]]; do
  link=$(readlink "$self")
  if [[ $link == /* ]]; then self=$link; else self=${self%/*}/$link; fi
done
bakeoff_lib=${self%/*}/../lib
# shellcheck source=src/main/sh/launch.sh
source "$bakeoff_lib/launch.sh"
