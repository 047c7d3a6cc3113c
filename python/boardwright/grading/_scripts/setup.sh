#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
python=python@@python
install() { apt-get install --yes --quiet --no-install-recommends "$@"; }

apt-get update --quiet
mkdir -p /usr/share/man/man1 # Java's packages need it, and small images lack it.
install ca-certificates default-jdk-headless "$python" "$python-venv"

if @@from_source; then
  install build-essential
  # The package "rustc" is often too old, and a later one has another name.
  read -r version rustc < <(
    for name in $(apt-cache pkgnames rustc | grep -E '^rustc(-web|-[0-9.]+)?$'); do
      apt-cache policy "$name" | sed -n "s/ *Candidate: \([0-9].*\)/\1 $name/p"
    done | sort --version-sort | tail -n 1
  ) || version=0
  # If all are too old, maturin finds no Rust, and downloads one.
  if dpkg --compare-versions "$version" ge 1.89; then
    install "$rustc" "${rustc/rustc/cargo}"
    export PATH="/usr/lib/${rustc/rustc/rust}/bin:$PATH"
  fi
fi

"$python" -m venv /autograder/venv
/autograder/venv/bin/pip install --no-cache-dir @@packages

# Shows now, and not to a student, that Java can be graded. It also fills the grader's cache.
mkdir -p /autograder/trial
echo 'class Trial {}' >/autograder/trial/Trial.java
XDG_CACHE_HOME=/autograder/cache /autograder/venv/bin/python -c '
from boardwright.grading import Submission
with Submission("trial", "/autograder/trial") as submission:
    submission.new("Trial")
'
