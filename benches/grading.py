"""Times the grading of our sample submissions, compilation included.

    python benches/grading.py

The peer is what an instructor does without us: `javac`, then `java` on the course's driver.
"""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from boardwright.grading import grade

SAMPLES = Path(__file__).parent.parent / "tests" / "grading" / "samples"
REPEATS = 3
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


def seconds(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def median_seconds(action, *arguments):
    return statistics.median(seconds(action, *arguments) for _ in range(REPEATS))


def run_driver(folder):
    subprocess.run(["javac", "Game.java", "Driver.java"], cwd=folder, check=True)
    subprocess.run(["java", "Driver"], cwd=folder, check=True, capture_output=True)


def grade_sample(path):
    rules = "standard" if path.stem == "standard" else "exam"
    grade(path.parent.name, path, rules=rules).assert_correct()


def main():
    marker = SAMPLES / "knight" / "Marker.java"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        shutil.copy(marker, Path(folder, "Game.java"))
        Path(folder, "Driver.java").write_text(DRIVER)
        peer = median_seconds(run_driver, folder)

        def show(name, took):
            print(f"{name:<42} {took:5.2f} s {took / peer:5.1f} times the peer", flush=True)

        show("javac and the course's driver", peer)
        show("knight/Marker.java, on first use", seconds(grade_sample, marker))
        for path in sorted(SAMPLES.glob("*/*.*")):
            show(f"{path.parent.name}/{path.name}", median_seconds(grade_sample, path))


if __name__ == "__main__":
    main()
