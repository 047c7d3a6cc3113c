"""Trouble with this machine gives the right grade, or an error that says that it is ours."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.cli import main
from boardwright.grading import Submission, _jdk, _process, grade
from boardwright.grading._errors import LoadError
from boardwright.grading._program import Program
from support.children import linux_only
from support.submissions import SAMPLES, hand_in

JAVA, PYTHON = "knight/Marker.java", "knight/marker.py"
COMMAND = [sys.executable, "-m", "boardwright", "grade", "knight"]


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@linux_only
def test_a_jvm_that_cannot_start_is_our_trouble_and_still_gives_results(jdk, tmp_path, monkeypatch):
    script(tmp_path / "jdk/bin/java", "echo Could not reserve enough space; exit 1")
    script(tmp_path / "jdk/bin/javac", f'[ "$2" = -version ] || exec {shutil.which("javac")} "$@"')
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "jdk"))
    with pytest.raises(bw.BoardwrightError, match=r"the grader's, not .*Could not reserve"):
        grade("knight", SAMPLES / JAVA)
    results = tmp_path / "results.json"
    assert main(["grade", "knight", str(SAMPLES / JAVA), "--results", str(results)]) == 2
    tests = json.loads(results.read_text())["tests"]
    assert all("waiting for a person" in test["name"] and "status" not in test for test in tests)


@linux_only
def test_accented_folders_in_the_c_locale(each_jdk, tmp_path):
    (folder := tmp_path / "Zoë").mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "XDG_CACHE_HOME"}
    environment |= {"HOME": str(folder), "TMPDIR": str(folder), "LANG": "C", "LC_ALL": "C"}
    done = subprocess.run(
        [*COMMAND, SAMPLES / JAVA], env=environment, capture_output=True, check=False
    )
    assert b"correct, 100/100" in done.stdout, done.stderr


def test_a_damaged_cache_is_built_again(jdk, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    grade("knight", SAMPLES / JAVA)
    [jar] = tmp_path.rglob("*.jar")
    whole = jar.read_bytes()
    middle = len(whole) // 2
    monkeypatch.setattr(_jdk, "_build", lambda tools, built, scratch: built.write_bytes(whole))
    for damaged in (whole[:middle], whole[:middle] + bytes(99) + whole[middle + 99 :]):
        jar.write_bytes(damaged)
        assert grade("knight", SAMPLES / JAVA).score == 100
        assert jar.read_bytes() == whole


@linux_only
def test_a_launcher_may_change_its_jdk_and_need_its_environment(
    jdk, newest_jdk_home, tmp_path, monkeypatch
):
    for tool in ("java", "javac"):
        script(tmp_path / "shims" / tool, f'exec "${{CHOSEN_JDK:?}}/bin/{tool}" "$@"')
    monkeypatch.setenv("PATH", f"{tmp_path / 'shims'}:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    for home in (newest_jdk_home, Path(jdk).resolve().parent.parent):
        monkeypatch.setenv("CHOSEN_JDK", str(home))
        assert grade("knight", SAMPLES / JAVA).score == 100


@linux_only
def test_time_for_which_the_grader_is_stopped_is_not_the_students(tmp_path):
    # The submission stops the grader, as Ctrl-Z would, in a call that ends only after "fg".
    stopped, resumed = tmp_path / "stopped", tmp_path / "resumed"
    pause = (
        f"import os, select\n        if not os.path.exists({str(resumed)!r}):\n"
        f"            os.kill(os.getppid(), {signal.SIGSTOP:d}); "
        f"open({str(stopped)!r}, 'a').write('x')\n"
        f"            while not os.path.exists({str(resumed)!r}): select.select([], [], [], 0.02)\n"
        f"            select.select([], [], [], 0.2)\n        self.rng = rng"
    )
    path = hand_in(
        tmp_path / "ada",
        PYTHON,
        {
            "self.rng = rng": pause,
            "class Game:": f"open({str(tmp_path / 'loads')!r}, 'a').write('x')\nclass Game:",
        },
    )
    with subprocess.Popen([*COMMAND, path, "--timeout", "2"], stdout=subprocess.PIPE) as grader:
        while not stopped.exists() and grader.poll() is None:
            time.sleep(0.05)
        time.sleep(2.5)
        resumed.touch()
        grader.send_signal(signal.SIGCONT)
        assert b"correct, 100/100" in grader.stdout.read()
    assert (tmp_path / "loads").read_text() == "x", "it should not have needed a second try"


def test_a_time_out_is_tried_again(tmp_path):
    once = f"import os, threading\n        if not os.path.exists({str(tmp_path / 'hung')!r}):\n"
    once += f"            open({str(tmp_path / 'hung')!r}, 'w'); threading.Event().wait()\n"
    path = hand_in(tmp_path / "ada", PYTHON, {"self.rng = rng": f"{once}        self.rng = rng"})
    assert grade("knight", path, timeout=1).score == 100


@pytest.mark.parametrize(
    ("before", "after", "charged"),
    [(1, 1.03, 0.03), (1, 1.5, 0.1), (1, 1, 0.1), (1, 1.001, 0.01), (None, None, 0.1)],
    ids=["busy machine", "many threads", "blocked", "napping", "unknown"],
)
def test_a_working_child_is_charged_its_cpu_time(before, after, charged):
    assert _process._charge(0.1, before, after) == pytest.approx(charged)


@pytest.mark.parametrize(
    ("sample", "opening", "statement"),
    [
        (
            JAVA,
            "public int play() {",
            'new Thread(() -> { for (long n = 0; ; n++) System.out.print("."); }).start();',
        ),
        (
            JAVA,
            "public int play() {",
            (
                "new Thread(() -> { try { while (true) Thread.sleep(50); "
                "} catch (Exception e) {} }).start();"
            ),
        ),
        (
            PYTHON,
            "def play(self):",
            (
                "import threading, time; threading.Thread(target=lambda: "
                "[time.sleep(1) for _ in iter(int, 1)]).start()"
            ),
        ),
    ],
    ids=["spinning", "sleeping", "python"],
)
def test_a_thread_in_the_background_changes_nothing(graded, sample, opening, statement):
    assert graded(sample, {opening: f"{opening}\n        {statement}"}).score == 100


@pytest.mark.parametrize(
    "edits",
    [
        {
            "STEPS =": (
                "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')\nSTEPS ="
            )
        },
        {
            "                return 2\n": (
                "                return 2\n\n\nprint(int(input('Seed: ')))\n"
            )
        },
    ],
    ids=["standard output wrapped again", "a script that asks for a seed"],
)
def test_what_works_in_a_terminal_works_here(graded, edits):
    assert graded(PYTHON, edits).score == 100


def test_a_time_out_in_loading_that_does_not_recur_leaves_no_trace(tmp_path, monkeypatch):
    load = Program._load

    def busy_once(program, numbers):
        monkeypatch.setattr(Program, "_load", load)
        program.timeouts += 1
        raise LoadError(None)

    monkeypatch.setattr(Program, "_load", busy_once)
    monkeypatch.setattr(Program, "_compile", lambda program, numbers: [(0, 1)])
    with Submission("knight", hand_in(tmp_path, PYTHON)) as submission:
        assert (submission._program.timeouts, len(submission._program.unwatched)) == (0, 1)
