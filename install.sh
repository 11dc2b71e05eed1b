#!/usr/bin/env bash
# Builds the release and installs it under PREFIX. With an archive, it installs that one instead.
set -euo pipefail

if (($# < 1 || $# > 2)); then
  echo "usage: ./install.sh PREFIX [bakeoff-VERSION.tar.gz]" >&2
  exit 2
fi
mkdir -p "$1"
prefix=$(cd "$1" && pwd)
archive=${2-}
if [[ -z $archive ]]; then
  cd "$(dirname "$0")"
  rm -f target/bakeoff-*.tar.gz
  mvn -B -q -Dmaven.test.skip package >&2
  archive=$(echo target/bakeoff-*.tar.gz)
fi

home=$prefix/lib/bakeoff
mkdir -p "$prefix"/{bin,lib,share/bash-completion/completions,share/zsh/site-functions}
# Unpacked aside, so that a failure leaves the installed version whole.
fresh=$(mktemp -d "$home.XXXXXX")
trap 'rm -rf "$fresh"' EXIT
tar -xzmf "$archive" -C "$fresh" --strip-components 1
chmod 755 "$fresh"
rm -rf "$home"
mv "$fresh" "$home"
ln -sf ../lib/bakeoff/bin/bakeoff "$prefix/bin/bakeoff"
cp "$home/completion/bakeoff.bash" "$prefix/share/bash-completion/completions/bakeoff"
cp "$home/completion/_bakeoff" "$prefix/share/zsh/site-functions/_bakeoff"
echo "Installed $prefix/bin/bakeoff"
