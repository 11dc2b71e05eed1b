#!/usr/bin/env bash
# Cargo runs this in place of rustc for the workspace's own crates. For each bench target it leaves
# two notes beside itself, named by the hash that ends the program's name: the command that linked
# it, and the variables that cargo gave it. Debian's sh would not do, since it drops a variable
# with a name such as CARGO_BIN_EXE_my-tool.
hash=
bench=
previous=
for word; do
  case "$previous $word" in
  # A target with libtest's harness is not criterion's, and may need a nightly compiler.
  *" --test") exit 0 ;;
  "--cfg test") bench=yes ;;
  "-C extra-filename=-"*) hash=${word#*=-} ;;
  esac
  previous=$word
done
[ "$bench" ] || exec "$@"

notes=${0%/*}
env -0 >"$notes/$hash.env"
# The object files are kept for later links. A failure only empties the note, so that cargo goes on
# with the other targets.
TMPDIR=$notes "$@" -C save-temps --print link-args >"$notes/$hash.link" || : >"$notes/$hash.link"
