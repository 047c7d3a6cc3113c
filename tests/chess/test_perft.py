"""Published move counts."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import boardwright as bw
from support.positions import KIWIPETE

SUITES = Path(__file__).parents[2] / "benches" / "perft_suites.py"


def run_suites(*arguments):
    command = [sys.executable, SUITES, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("fen", "counts"),
    [(None, [1, 20, 400, 8902, 197_281, 4_865_609]), (KIWIPETE, [1, 48, 2039, 97_862, 4_085_603])],
)
def test_the_well_known_counts(fen, counts, threads):
    position = bw.Position(fen)
    assert [position.perft(depth, threads=threads) for depth in range(len(counts))] == counts


def test_the_public_suites_at_shallow_depths(shared):
    files = sorted((shared / "chess" / "perft").glob("*.epd"))
    done = run_suites(*files, "--most", "700000")
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(re.findall(r": [1-9]\d* of \d+ counts checked, 0 wrong", done.stdout)) == len(files)


def test_the_suites_fail_on_a_wrong_count(tmp_path):
    (tmp_path / "wrong.epd").write_text(f"{KIWIPETE} ;D1 48 ;D2 2040\n")
    done = run_suites(tmp_path / "wrong.epd")
    assert done.returncode == 1
    assert "depth 2: 2039, published as 2040" in done.stdout


@pytest.mark.parametrize(("depth", "threads"), [(-1, 1), (33, 1), (1, 0), (1, 1025)])
def test_depth_and_threads_have_limits(depth, threads):
    with pytest.raises(bw.BoardwrightError, match=r"(depth|threads) must be from"):
        bw.Position().perft(depth, threads=threads)
