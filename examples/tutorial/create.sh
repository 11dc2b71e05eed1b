#!/usr/bin/env bash
# Creates the project of docs/tutorial.md: a git repository with a branch, on which one commit is slow.
set -euo pipefail
unset CDPATH

if (($# != 1)); then
  echo "usage: create.sh NEW_FOLDER" >&2
  exit 2
fi
here=$(cd "$(dirname "$0")" && pwd)
mkdir "$1"
cd "$1"

# With one author and date, and none of your git settings, the commits get the ids that the tutorial shows.
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_{AUTHOR,COMMITTER}_NAME=Tutorial GIT_{AUTHOR,COMMITTER}_EMAIL=tutorial@example.invalid
export GIT_{AUTHOR,COMMITTER}_DATE=2026-01-01T12:00:00Z

commit() {
  git add --all
  git commit --quiet --message "$1"
}

# Commits an edit of top.py, given as a command of sed.
edit() {
  sed "$2" top.py >edited
  mv edited top.py
  commit "$1"
}

git init --quiet
git checkout --quiet -b main
cat "$here/top.py" >top.py
cat "$here/top.sh" >top.sh
python3 "$here/generate.py"
commit "Count the words of a book"

git checkout --quiet -b tidy-up
edit "Shorten the description" 's/, leaving out the common ones//'
edit "Call a count a count" 's/times/number/g'
edit "Name the encoding" 's/read_text()/read_text("utf-8")/'
edit "Rename a list" 's/kept/rare/'
edit "Look past punctuation" 's/not in COMMON/& and word.strip(".,;:!?").casefold() &/'
edit "Say what the path is of" 's/(path/(book/'
edit "Print with a format string" 's/print(number, word)/print(f"{number} {word}")/'
edit "Rename the counter" 's/counts/totals/'
