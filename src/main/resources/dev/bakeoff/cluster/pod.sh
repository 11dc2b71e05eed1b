# shellcheck shell=sh
# What a pod runs: one shard of the study that its arguments name. Its log is the journal and
# nothing else, since Kubernetes serves only the latest 10 MiB file of a log.
set -eu
bakeoff_work=$(mktemp -d)
mkdir "$bakeoff_work/study"
cd "$bakeoff_work/study"
printf %s "${BAKEOFF_FILES_1-}${BAKEOFF_FILES_2-}${BAKEOFF_FILES_3-}${BAKEOFF_FILES_4-}" | base64 -d | tar -xzmf -
# So large an environment would slow the start of every command.
unset BAKEOFF_FILES_1 BAKEOFF_FILES_2 BAKEOFF_FILES_3 BAKEOFF_FILES_4

# The log leaves the machine.
BAKEOFF_PUBLIC_OUTPUT=1 bakeoff study --shard "$((JOB_COMPLETION_INDEX + 1))/$BAKEOFF_SHARDS" --style none \
  --out "$bakeoff_work/journal" "$@" >"$bakeoff_work/log" 2>&1 &
# The first process of a container gets no signal that it has not asked for.
trap 'kill "$!"; wait "$!" || exit 143; exit 143' TERM INT
bakeoff_code=0
wait "$!" || bakeoff_code=$?

# A failed contender or a tripped gate is a result, which no retry should replace.
case $bakeoff_code in
  0 | 1 | 3 | 4) [ -s "$bakeoff_work/journal" ] && bakeoff_code=0 || bakeoff_code=2 ;;
esac
if [ "$bakeoff_code" != 0 ]; then
  tail -n 20 "$bakeoff_work/log"
  exit "$bakeoff_code"
fi
gzip -9 "$bakeoff_work/journal"
if [ "$(wc -c <"$bakeoff_work/journal.gz")" -gt 4000000 ]; then
  echo "the journal is over 4 MB compressed, and would not fit in a log; use more --shards"
  exit 2
fi
echo "@bakeoff journal"
base64 "$bakeoff_work/journal.gz"
echo "@bakeoff end"
