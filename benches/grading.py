"""Times the grading of our sample submissions, compilation included.

    python benches/grading.py

The peer is what an instructor does without us: `javac`, then `java` on the course's driver.
Exits 1 when a Java knight submission takes 3 seconds or more, or a harness adds a second.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import best_seconds, check

from boardwright.grading import grade

SAMPLES = Path(__file__).parent.parent / "tests" / "grading" / "samples"
BUDGET_SECONDS, HARNESS_SECONDS = 3, 1
ALONE, IN_A_HARNESS = "knight/Marker.java", "the same in a harness, with ten more tests"
HARNESS = """
import pytest

pytestmark = pytest.mark.assignment("knight")

def test_check(graded_check):
    graded_check.assert_passed()

@pytest.mark.parametrize("seed", range(10))
def test_wins(submission, seed):
    assert submission.new("Game", submission.generator(seed)).play() == 1
"""
PEER = "javac and the course's driver"
DRIVER = """
public class Driver {
    public static void main(String[] arguments) {
        for (int seed = 1; seed <= 10; seed++) {
            boolean won = new Game(new java.util.Random(seed)).play() == 1;
            System.out.println("Game " + seed + (won ? " Pass!" : " Fail!"));
        }
    }
}
"""


def cpu_seconds():
    """Of this process and its children. They take turns, so an idle machine is no slower."""
    return sum(os.times()[:4])


def run_driver(folder):
    subprocess.run(["javac", "Game.java", "Driver.java"], cwd=folder, check=True)
    subprocess.run(["java", "Driver"], cwd=folder, check=True, capture_output=True)


def grade_sample(path):
    rules = "standard" if path.stem == "standard" else "exam"
    assignment = "chess" if path.parent.name == "exam" else path.parent.name
    grade(assignment, path, rules=rules).assert_correct()


def main():
    marker = SAMPLES / "knight" / "Marker.java"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(marker, Path(folder, "Game.java"))
        Path(folder, "Driver.java").write_text(DRIVER)

        def first_use():
            os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(dir=folder)
            grade_sample(marker)

        jobs = {PEER: partial(run_driver, folder), "knight/Marker.java, on first use": first_use}
        for path in sorted(SAMPLES.glob("*/*.*")):
            if path.parent.name != "turns" and path.stem != "changed":  # Those need a set-up.
                jobs[f"{path.parent.name}/{path.name}"] = partial(grade_sample, path)
        (harness := Path(folder, "test_knight.py")).write_text(HARNESS)
        jobs[IN_A_HARNESS] = lambda: grade(harness, marker).assert_correct()
        seconds = best_seconds(jobs, rounds=3, clock=cpu_seconds)
    for name, took in seconds.items():
        print(f"{name:<44} {took:5.2f} s {took / seconds[PEER]:5.1f} times the peer")
    slowest = max(took for name, took in seconds.items() if re.match(r"knight/.*\.java", name))
    what = f"{BUDGET_SECONDS} s over the slowest Java knight"
    added = seconds[IN_A_HARNESS] - seconds[ALONE]
    met = [
        check(what, BUDGET_SECONDS / slowest, 1),
        check(f"{HARNESS_SECONDS} s over what a harness adds", HARNESS_SECONDS / added, 1),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
