"""A standard stream that is full or closed, or a path that is too long, gives a one-line error."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="it needs /dev/full")

LONG = "a" * 5000


def run(command, folder=None):
    # Buffered output fails later than unbuffered, and is what users have.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    return subprocess.run(
        ["sh", "-c", f'"$0" -m boardwright {command}', sys.executable],
        input="e4",
        capture_output=True,
        text=True,
        cwd=folder,
        env=environment,
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("demo >/dev/full", "No space left"),
        ("--help >/dev/full", "No space left"),
        ("chess >/dev/full", "No space left"),
        ("chess <&-", "standard input is closed"),
        (f"grade knight {LONG}", "no file or folder"),
        (f"grade knight . --out {LONG}", "too long"),
        (f"handout knight --out {LONG}", "too long"),
        (f"autograder knight --package {LONG} --out x.zip", "no file or folder"),
    ],
    ids=lambda text: text[:40],
)
def test_the_error_is_one_line(command, cause, tmp_path):
    done = run(command, tmp_path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, line.startswith("boardwright"), cause in line) == (2, True, True)


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_without_a_place_for_errors_the_status_still_tells(redirection):
    failed, passed = (run(f"simulate knight --games {games} {redirection}") for games in (0, 9))
    assert (failed.returncode, failed.stdout) == (2, "")
    assert (passed.returncode, passed.stdout[:7]) == (0, "9 games")


def test_the_work_is_done_although_it_cannot_be_reported(tmp_path):
    for command in ("chess", "handout knight --out task"):
        done = run(f"{command} >&-", tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "task" / "students" / "README.md").exists()
