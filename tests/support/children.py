"""Runs Python in a child process, for what needs a fresh interpreter or might end one."""

import os
import subprocess
import sys
import textwrap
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


def run_child(*parts, env=(), timeout=120):
    """Run pieces of code with `bw` imported, and return the output. A crash or a hang fails."""
    code = "\n".join(["import boardwright as bw", *map(textwrap.dedent, parts)])
    path = os.pathsep.join(filter(None, [str(TESTS), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, "PYTHONPATH": path, **dict(env)},
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, ""), (
        f"{done.returncode}: {done.stdout}{done.stderr}"
    )
    return done.stdout.strip()
