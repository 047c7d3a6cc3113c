#!/usr/bin/env bash
# Runs an autograder's two scripts as Gradescope does, in a copy of a bare system. Needs root.
#
#     debootstrap --variant=minbase bookworm target/bare
#     tools/try_autograder.sh target/bare autograder.zip SUBMISSION_FOLDER...
#
# TREE_FILES names further files to copy in, such as a proxy's certificate. It prints each score,
# and the most memory that the processes had together.
set -euo pipefail
tree=$1.$$
cp -a "$1" "$tree"
trap 'rm -rf --one-file-system "$tree"' EXIT
mkdir -p "$tree/autograder/source"
unzip -q "$2" -d "$tree/autograder/source"
shift 2
# The tree reaches packages in the way that this machine does.
for settings in /etc/resolv.conf /etc/hosts /etc/pip.conf ${TREE_FILES:-}; do
  [[ ! -e $settings ]] || cp -rL --parents "$settings" "$tree"
done

inside() {
  unshare --mount --pid --fork --mount-proc="$tree/proc" \
    chroot "$tree" env -u JAVA_HOME PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root "$@"
}
descendants() { for child in $(pgrep -P "$1"); do echo "$child" && descendants "$child"; done; }

inside bash /autograder/source/setup.sh >&2
cp "$tree/autograder/source/run_autograder" "$tree/autograder/"
for submission in "$@"; do
  rm -rf "$tree/autograder/submission" "$tree/autograder/results"
  cp -r "$submission" "$tree/autograder/submission"
  inside /autograder/run_autograder >&2 &
  peak=0
  while kill -0 $! 2>/dev/null; do
    now=$(ps -o rss= -p "$!$(printf ',%s' $(descendants $!) $!)" | awk '{n += $1} END {print n + 0}') || now=0
    peak=$((now > peak ? now : peak))
    sleep 0.05
  done
  wait $!
  echo "$submission: $(grep -m 1 -o '"score": [0-9.]*' "$tree/autograder/results/results.json"), $((peak / 1024)) MiB"
done
