#!/usr/bin/env bash
# Installs under PREFIX the given archive, the unpacked one that this script is in, or a clone's build.
set -euo pipefail
unset CDPATH

if (($# < 1 || $# > 2)); then
  echo "usage: ./install.sh PREFIX [bakeoff-VERSION.tar.gz]" >&2
  exit 2
fi
mkdir -p "$1"
prefix=$(cd "$1" && pwd)
here=$(cd "$(dirname "$0")" && pwd -P)
home=$prefix/lib/bakeoff
if [[ -e $home && ! -f $home/lib/launch.sh ]]; then
  echo "install.sh: $home would be replaced, but is not an installed Bakeoff; move it, or choose another PREFIX" >&2
  exit 2
fi
archive=${2-}
if [[ -z $archive && -f $here/pom.xml ]]; then
  cd "$here"
  echo "install.sh: building, which takes a moment..." >&2
  rm -f target/bakeoff-*.tar.gz
  mvn -B -q -Dmaven.test.skip package >&2
  archive=$(echo target/bakeoff-*.tar.gz)
elif [[ -z $archive && $(cd "$prefix" && pwd -P)/ == "$here"/* ]]; then
  echo "install.sh: this folder cannot be installed inside itself; choose a PREFIX such as ~/.local" >&2
  exit 2
fi

mkdir -p "$prefix"/{bin,lib,share/bash-completion/completions,share/zsh/site-functions}
# Unpacked aside, so that a failure leaves the installed version whole.
fresh=$(mktemp -d "$home.XXXXXX")
trap 'rm -rf "$fresh"' EXIT
if [[ -n $archive ]]; then
  tar -xzmf "$archive" -C "$fresh" --strip-components 1
else
  cp -R "$here/." "$fresh"
fi
chmod 755 "$fresh"
rm -rf "$home"
mv "$fresh" "$home"
ln -sf ../lib/bakeoff/bin/bakeoff "$prefix/bin/bakeoff"
cp "$home/completion/bakeoff.bash" "$prefix/share/bash-completion/completions/bakeoff"
cp "$home/completion/_bakeoff" "$prefix/share/zsh/site-functions/_bakeoff"
echo "Installed $prefix/bin/bakeoff"
