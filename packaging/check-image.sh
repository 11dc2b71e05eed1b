#!/usr/bin/env bash
# Builds the image on a base from debootstrap, and runs a study and "wait" in it, also on a
# read-only root. It needs root, buildah and debootstrap. Its arguments go to "buildah build".
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
export BUILDAH_ISOLATION=chroot
buildah() { command buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs "$@"; }

# The base uses the same mirror as this machine.
# shellcheck disable=SC2016
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | sed -n 1p)}
base=$(buildah from scratch)
debootstrap --variant=minbase bookworm "$(buildah mount "$base")" "$mirror" >"$work/debootstrap.log"
buildah commit --quiet --rm "$base" base
buildah build --build-arg BASE=localhost/base --tag bakeoff "$@" .

container=$(buildah from localhost/bakeoff)
root=$(buildah mount "$container")
echo "contenders: {short: sleep 0.01, long: {command: sleep 0.05, services: {idle: {start: sleep 60}}}}" >"$root/study.yaml"
entry=(/usr/bin/tini -- bakeoff)

# Each of these has a tree of processes and mounts of its own, so the entry point is process 1.
read_only() {
  # shellcheck disable=SC2016
  unshare --mount --pid --fork --kill-child sh -ec '
    mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"
    mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && mount -t tmpfs -o mode=1777 tmpfs "$0/tmp"
    exec env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin XDG_STATE_HOME=/tmp/state chroot --userspec 10001:10001 "$0" "$@"' "$root" "$@"
}

[[ $(buildah run "$container" id -u) == 10001 ]]
buildah run "$container" "${entry[@]}" study /study.yaml -r 5 | grep 'short is .* faster'
read_only "${entry[@]}" study /study.yaml -r 5 | grep 'short is .* faster'
read_only "${entry[@]}" wait path:///study.yaml -- echo ready | grep ready
read_only env BAKEOFF_JAVA_OPTS=-Xlog:class+load bakeoff --version | grep 'dev.bakeoff.Main source: shared objects file'
# The measured command signals process 1, as a container's runtime would.
code=0
read_only "${entry[@]}" -r 2 'kill -TERM 1; sleep 30' || code=$?
((code == 130))
echo "The image works. Bakeoff takes $(du -sm "$root/opt/bakeoff" | cut -f1) MiB of its $(du -sm "$root" | cut -f1)."
