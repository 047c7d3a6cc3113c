"""Runs a harness for `grade`, which starts this module with the path of a saved job."""

import pickle
import signal
import sys
from pathlib import Path

import pytest

from . import JOB


def main(saved: Path) -> int:
    """Do the job in the file, and write it back with what came of it."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    job = pickle.loads(saved.read_bytes())
    job.__name__ = JOB
    # A project's own flags, such as -x, would leave tests out of the grade.
    flags = ["-q", "--tb=short", "-o", "addopts=", "-p", "no:cacheprovider"]
    flags += ["-W", "ignore::pytest.PytestAssertRewriteWarning"]  # About this plugin.
    flags += [] if job.paths else ["--setup-plan"]  # Which leaves out what a marker skips.
    status = pytest.main([str(job.harness), *flags], plugins=[job])
    saved.write_bytes(pickle.dumps(job))
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
