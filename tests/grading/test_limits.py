"""Whatever a submission does, it gets a report that names the cause, and leaves nothing behind."""

import os
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import boardwright as bw
from boardwright.grading import grade
from boardwright.grading._knight import runs
from support.submissions import SAMPLES, not_passed

JAVA, PYTHON = "knight/Marker.java", "knight/marker.py"
OPENING = {JAVA: "public int play() {", PYTHON: "def play(self):"}
IN_PLAY = ["driver_cases", "other_seeds", "simulates", "uses_generator", "every_line"]

MISHAPS = [
    (JAVA, "for (int i = 0; i < 1; ) {}", "endless loop"),
    (JAVA, "while (row == 0) try { while (col == 0) {} } catch (Throwable t) {}", "endless loop"),
    (
        JAVA,
        "try { new java.util.concurrent.Semaphore(0).acquire(); } catch (Exception e) {}",
        "timed out",
    ),
    (JAVA, "if (row == 0) return play();", "overflowed the stack"),
    (JAVA, "System.exit(0);", "called System.exit(0)"),
    (JAVA, "Runtime.getRuntime().halt(0);", "ended its process with exit status 0"),
    (JAVA, "new java.util.Scanner(System.in).nextLine();", "standard input"),
    (JAVA, 'while (row == 0) System.out.println("Pass!".repeat(99));', "more than 1 MiB"),
    (JAVA, "long[] all = new long[100_000_000];", "out of memory"),
    (PYTHON, "while self: continue", "endless loop"),
    (PYTHON, "__import__('threading').Event().wait()", "timed out"),
    (PYTHON, "return self.play()", "overflowed the stack"),
    (PYTHON, "raise SystemExit(0)", "called sys.exit(0)"),
    (PYTHON, "__import__('os')._exit(0)", "ended its process with exit status 0"),
    (PYTHON, "input('Your move? ')", "standard input"),
    (PYTHON, "while True: print('Pass!' * 999)", "more than 1 MiB"),
    (PYTHON, "while True: __import__('os').write(2, b'Pass!\\n' * 999)", "more than 1 MiB"),
    (PYTHON, "raise KeyboardInterrupt", "raised KeyboardInterrupt at Game.py"),
    (PYTHON, "return __import__('boardwright').Game(1).play()", "boardwright's own Game"),
    (PYTHON, "from boardwright.pgn import parse; parse('*')", "boardwright's own parse"),
    pytest.param(
        *(PYTHON, "bytearray(2**31)", "out of memory"),
        marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory"),
    ),
]


def doing(sample, statement):
    """Edits that make `play` begin with the statement."""
    return sample, {OPENING[sample]: f"{OPENING[sample]}\n        {statement}"}


@pytest.mark.parametrize(("sample", "statement", "cause"), MISHAPS)
def test_a_mishap_fails_its_checks_with_the_cause_and_the_others_still_run(
    graded, sample, statement, cause, monkeypatch
):
    if cause in ("endless loop", "timed out", "out of memory"):  # Each such game is slow.
        monkeypatch.setattr(runs, "_MAX_STOPPED", 1)
    timeout = 0.6 if cause == "timed out" else None
    report = graded(*doing(sample, statement), timeout=timeout, seeds=[11])
    assert report.verdict == "faulty"
    assert not_passed(report) == IN_PLAY
    assert cause in report["driver_cases"].message
    assert report.score == 25


def test_a_crash_on_one_line_leaves_the_driver_cases_passed(graded):
    crash = "if self.position == (6, 1): __import__('os')._exit(3)\n        return self.position"
    report = graded(PYTHON, {"return self.position": crash}, seeds=[])
    assert not_passed(report) == ["every_line"]
    assert "exit status 3" in report["every_line"].message


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ((JAVA, {"board[0][0] = 1;": "board[0][0] = 1"}), "Game.java:13: ';' expected"),
        ((JAVA, {"row++": "rows++"}), "Game.java:31: cannot find symbol"),
        (
            (JAVA, {"private int row;": "private int row; static int x = 1 / 0;"}),
            "ArithmeticException",
        ),
        ((PYTHON, {"class Game:": "class Game"}), "Game.py:6: SyntaxError: expected ':'"),
        ((PYTHON, {"class Game:": "import os; os._exit(0)\nclass Game:"}), "exit status 0"),
        (
            (PYTHON, {"class Game:": "import boardwright\nclass Game(boardwright.Game):"}),
            "own Game",
        ),
    ],
)
def test_a_submission_that_does_not_load_says_why(graded, edits, cause):
    report = graded(*edits)
    assert (report.verdict, report.score) == ("faulty", 0)
    assert cause in report["loads"].message


def test_a_forged_reply_is_not_believed(graded):
    forge = "[__import__('os').write(fd, b'\\n[{\"value\": 1}]\\n') for fd in (1, 2, 4)]; return 2"
    assert "returns 2" in graded(*doing(PYTHON, forge))["driver_cases"].message


def test_a_submissions_text_cannot_steer_a_terminal_or_a_page(graded):
    report = graded(*doing(PYTHON, "raise ValueError('\\x1b[2J<script>\\ud800')"))
    assert "\x1b" not in str(report)
    assert b"&lt;script&gt;" in report.to_html().encode()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_processes_that_a_submission_starts_are_ended(graded, tmp_path):
    noted = tmp_path / "pid"
    sleeper = "__import__('subprocess').Popen(['sleep', '60'])"
    start = f"open({str(noted)!r}, 'w').write(str({sleeper}.pid))\n"
    graded(PYTHON, {"class Game:": start + "class Game:"}).assert_correct()

    def running():
        try:
            return Path("/proc", noted.read_text(), "stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    deadline = time.monotonic() + 5
    while running() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not running()


def test_the_instructors_environment_and_folder_are_not_handed_on(graded, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_SECRET", "x")
    monkeypatch.chdir(tmp_path)
    peek = "import os\nassert 'COURSE_SECRET' not in os.environ\nopen('litter', 'w').close()\n"
    graded(PYTHON, {"class Game:": peek + "class Game:"}).assert_correct()
    assert [path.name for path in tmp_path.iterdir()] == ["Game.py"]


def test_java_without_a_jdk_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(bw.BoardwrightError, match=r"needs a JDK.*install"):
        grade("knight", SAMPLES / JAVA)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"assignment": "go"}, bw.BoardwrightError, "one of knight, funky, chess, not 'go'"),
        ({"assignment": 1}, TypeError, "must be a str"),
        ({"path": "nowhere"}, bw.BoardwrightError, "no file or folder 'nowhere'"),
        ({"seeds": 5}, TypeError, "collection of integers"),
        ({"seeds": [1.5]}, TypeError, "integer"),
        ({"seeds": [2**63]}, bw.BoardwrightError, "64 bits"),
        ({"seeds": range(10**12)}, bw.BoardwrightError, "at most 10000"),
        ({"rules": "chess960"}, bw.BoardwrightError, "one of exam, standard"),
        ({"names": {"fly": "x"}}, bw.BoardwrightError, "one of Game, select_player_two_move, play"),
        ({"names": ["play"]}, TypeError, "mapping"),
        ({"points": {"style": 1}}, bw.BoardwrightError, "one of loads, "),
        ({"points": {"loads": -1}}, bw.BoardwrightError, "not negative"),
        ({"given": ["nowhere"]}, bw.BoardwrightError, "no file or folder 'nowhere'"),
        ({"given": 5}, TypeError, "collection"),
        ({"adapter": SAMPLES / PYTHON}, bw.BoardwrightError, "'knight' takes no adapter"),
        (
            {"assignment": "chess", "adapter": SAMPLES / PYTHON},
            bw.BoardwrightError,
            "class Adapter",
        ),
        ({"without": ["castling"]}, bw.BoardwrightError, "left out for this assignment"),
        ({"assignment": "chess", "without": "check"}, bw.BoardwrightError, "one of castling, "),
        ({"hints": "yes"}, TypeError, "hints"),
        ({"visibility": {"loads": "never"}}, bw.BoardwrightError, "one of visible, hidden"),
        ({"timeout": 0}, bw.BoardwrightError, "more than 0"),
        ({"timeout": "1"}, TypeError, "must be a number"),
    ],
)
def test_a_wrong_call_is_refused_with_the_cause(options, error, message):
    with pytest.raises(error, match=message):
        grade(**{"assignment": "knight", "path": SAMPLES / PYTHON, **options})


def test_points_and_seeds_can_be_the_instructors_own(graded):
    report = graded(PYTHON, seeds=np.arange(3), points={"every_line": np.int64(0), "loads": 2.5})
    assert (report.score, report.max_score) == (67.5, 67.5)
    assert "all 3 seeds" in report["other_seeds"].message
