"""Runs Python in a child process, for what needs a fresh interpreter or might end one."""

import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

TESTS = Path(__file__).parent.parent

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")

CAP = """
    import itertools, pickle, resource
    import numpy

    def cap(total):
        resource.setrlimit(resource.RLIMIT_AS, (total, resource.RLIM_INFINITY))

    def leave(spare):
        with open("/proc/self/statm") as sizes:
            cap(int(sizes.read().split()[0]) * resource.getpagesize() + spare)

    def fails(call, error):
        try:
            call()
        except error:
            return True
        return False
"""
# Left alone, numpy's BLAS reserves address space for every core, and malloc keeps what is freed.
FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_MMAP_THRESHOLD_": "131072"}


def python(*parts, env=()):
    """The arguments for `subprocess` that run pieces of code with `bw` imported."""
    code = "\n".join(["import boardwright as bw", *map(textwrap.dedent, parts)])
    path = os.pathsep.join(filter(None, [str(TESTS), os.environ.get("PYTHONPATH")]))
    return {
        "args": [sys.executable, "-c", code],
        "env": {**os.environ, "PYTHONPATH": path, **dict(env)},
    }


def run_child(*parts, env=(), timeout=120):
    """Run pieces of code with `bw` imported, and return the output. A crash or a hang fails."""
    done = subprocess.run(
        **python(*parts, env=env),
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, ""), (
        f"{done.returncode}: {done.stdout}{done.stderr}"
    )
    return done.stdout.strip()


def have_ended(pids):
    """Whether the processes are gone within a few seconds, or only wait to be collected."""

    def is_running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
        except OSError:
            return False

    deadline = time.monotonic() + 10
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return bool(pids) and not any(map(is_running, pids))
