"""Times the grading of a class from Canvas's zip, and a second run with nothing changed.

    python benches/classes.py

The peer is `javac` and the course's driver on as many cores, timed on a tenth of the class.
Exits 1 when the class takes 4 minutes or more, or the second run 5 seconds.
"""

import os
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grading import DRIVER, PEER, SAMPLES, run_driver
from timing import check

from boardwright.grading import Gradebook

STUDENTS, CORES, PEER_SHARE = 200, 2, 10
CLASS_SECONDS, AGAIN_SECONDS = 240, 5


def submission(number):
    """Our Java samples in turn. One in four is faulty, and no two files are the same."""
    samples = sorted(SAMPLES.glob("knight/*.java"))
    text = samples[number % len(samples)].read_text("utf-8")
    if number % 4 == 0:
        text = (
            (SAMPLES / "knight" / "Marker.java").read_text("utf-8").replace("7 && col", "7 || col")
        )
    return f"{text}// Student {number}\n"


def timed(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def peer(folder):
    places = [Path(folder, f"peer{number}") for number in range(STUDENTS // PEER_SHARE)]
    for place in places:
        place.mkdir()
        (place / "Game.java").write_bytes((SAMPLES / "knight" / "Marker.java").read_bytes())
        (place / "Driver.java").write_text(DRIVER)
    with ThreadPoolExecutor(CORES) as pool:
        return PEER_SHARE * timed(lambda: list(pool.map(run_driver, places)))


def main():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    with tempfile.TemporaryDirectory() as folder:
        download, out = Path(folder, "submissions.zip"), Path(folder, "graded")
        with zipfile.ZipFile(download, "w") as archive:
            for number in range(STUDENTS):
                archive.writestr(f"student_{number}_{1000 + number}_Game.java", submission(number))
        command = [sys.executable, "-m", "boardwright", "grade", "knight", download, "--out", out]
        command += ["--jobs", str(CORES)]
        first, again = (
            timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=False))
            for _ in range(2)
        )
        grades, theirs = Gradebook.read(out), peer(folder)
    assert sum(report.verdict == "correct" for report in grades.values()) == STUDENTS * 3 // 4
    assert len(grades) == STUDENTS
    for name, took in (PEER, theirs), (repr(grades), first), ("again, unchanged", again):
        print(f"{name:<44} {took:6.1f} s {took / theirs:5.2f} times the peer")
    met = [
        check(f"{CLASS_SECONDS} s over the class", CLASS_SECONDS / first, 1),
        check(f"{AGAIN_SECONDS} s over the second run", AGAIN_SECONDS / again, 1),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
