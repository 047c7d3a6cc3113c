"""An instructor's test file, run by a pytest of its own."""

import json
import subprocess
import sys

import pytest

from boardwright.grading import Submission
from support.children import run_child
from support.submissions import SAMPLES, hand_in

PYTHON = "knight/marker.py"
INSTRUCTORS = """
import pytest

pytestmark = pytest.mark.assignment("knight", seeds=[42], points={"every_line": 50})

def test_check(graded_check):
    graded_check.assert_passed()

@pytest.mark.points(7)
def test_two_means_down(submission):
    game = submission.new("Game", submission.generator(draws=[2]))
    assert game.select_player_two_move() == "b"
"""


@pytest.fixture
def run(tmp_path, installed_plugins):
    def pytest_in_folder(test_file, *arguments):
        (tmp_path / "test_it.py").write_text(test_file)
        command = [sys.executable, "-m", "pytest", "--strict-markers", "test_it.py", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return pytest_in_folder


def test_each_check_is_a_test_beside_the_instructors_own(run, tmp_path, jdk):
    hand_in(tmp_path / "ada", "knight/Marker.java")
    (tmp_path / "ada" / "conftest.py").write_text("raise SystemExit('a student wrote this')")
    done = run(INSTRUCTORS, "--submission", "ada")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "11 passed" in done.stdout
    assert "score: 127/127" in done.stdout


@pytest.mark.parametrize("workers", [[], ["-n", "1"]], ids=["alone", "xdist"])
def test_a_fault_fails_its_test_with_the_evidence(run, tmp_path, workers):
    path = hand_in(tmp_path / "bea", PYTHON, {"next_int(3)": "next_int(2)"})
    done = run(
        INSTRUCTORS, f"--submission={path}", "--submission-results=out/results.json", *workers
    )
    assert "never played 'b'" in done.stdout
    results = json.loads((tmp_path / "out" / "results.json").read_text())
    failed = [
        test["extra_data"]["check"] for test in results["tests"] if test["status"] == "failed"
    ]
    assert failed == ["every_line", "test_two_means_down"]
    assert results["score"] == 70


def test_no_simulation_forfeits_the_instructors_points_too(run, tmp_path):
    path = hand_in(
        tmp_path / "cy", PYTHON, {"def play(self):": "def play(self):\n        return 1"}
    )
    assert (
        "score: 0/127, as nothing is simulated" in run(INSTRUCTORS, f"--submission={path}").stdout
    )


def test_without_a_submission_the_tests_are_skipped(run):
    assert "11 skipped" in run(INSTRUCTORS).stdout


def test_it_stays_out_of_other_projects_way(run, tmp_path):
    (tmp_path / "conftest.py").write_text(
        "def pytest_addoption(parser):\n    parser.addoption('--submission', type=int)\n"
    )
    theirs = (
        "import sys\n"
        "def test_theirs(request):\n"
        "    assert request.config.pluginmanager.has_plugin('boardwright')\n"
        "    assert request.config.getoption('submission') == 5\n"
        "    assert not {'boardwright', 'numpy', 'tqdm'} & sys.modules.keys()\n"
    )
    done = run(theirs, "--submission", "5")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "score" not in done.stdout


def test_it_loads_with_only_the_names_that_pytest_6_has():
    run_child("""
        import pytest
        for name in set(pytest.__all__) - {"fixture", "hookimpl"}:
            delattr(pytest, name)
        import pytest_boardwright._scores
    """)


@pytest.mark.parametrize("sample", ["Plain.java", "funky.py"])
def test_the_same_calls_reach_java_and_python(jdk, sample):
    with Submission("funky", SAMPLES / "funky" / sample) as submission:
        board, token = submission.new("FunkyBoard", 2), submission.new("RandomToken", "@")
        board.place_token(token, 1, 0)
        board.display_board()
        assert submission.output.split() == ["|-|-|", "|@|-|"]
        assert board.get_winner() == token
        assert (token.token, token.active, board.size) == ("@", True, 2)
        with pytest.raises(AssertionError, match=r"place_?[tT]oken (threw|raised) .* at "):
            board.place_token(None, 0, 0)
        with pytest.raises(AttributeError, match="no method or field colour"):
            _ = token.colour
