"""Runs Python in a child process, for what needs a fresh interpreter or might end one."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

TESTS = Path(__file__).parent.parent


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
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout.strip()
