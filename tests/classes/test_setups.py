"""The option `setup`, by every way in."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.cli import main
from boardwright.grading import Gradebook, Submission, _graders, grade, grade_class
from boardwright.grading._turns import survey
from support.submissions import folder
from support.turn_games import Graph

RULES = """
import boardwright as bw

TAKES = frozenset(["1", "2"])

class Countdown(bw.TurnGame):
    start = 5

    def moves_from(self, state, player):
        return [move for move in TAKES if int(move) <= state]

    def after(self, state, player, move):
        return state - int(move)

    def grid(self, state):
        return ["#" * state + "." * (self.start - state)]
"""
PILE = """
class Pile:
    left = 5

    def take(self, count):
        if count > self.left:
            return False
        self.left -= count
        return True
"""
ADAPTER = """
import pile

class Adapter:
    def __init__(self):
        self.game = pile.Pile()

    def make_move(self, move):
        return self.game.take(int(move))
"""
HARNESS = """
import pytest

pytestmark = pytest.mark.assignment("countdown", adapter="adapter.py", SETUP)

def test_check(graded_check):
    graded_check.assert_passed()
"""
FILES = {
    "course/countdown.py": RULES,
    "course/game.py": "from countdown import Countdown\nsetup = Countdown()",
    "course/adapter.py": ADAPTER,
    "class/ada/pile.py": PILE,
    "class/bea/pile.py": PILE.replace("count > self.left", "not self.left"),
}
ADAPTED = {"adapter": "course/adapter.py"}
FLAGS = ["--setup", "course/game.py", "--adapter", "course/adapter.py"]


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(folder(tmp_path, FILES))


def from_a_notebook(rules=RULES):
    exec(rules, cell := {"__name__": "__main__"})
    return cell["Countdown"]()


def scores(book):
    return {name: report.score for name, report in book.items()}


def test_a_class_is_graded_again_only_when_the_rules_change(monkeypatch):
    graded, usual = [], _graders._BuiltIn.grade
    monkeypatch.setattr(
        _graders._BuiltIn, "grade", lambda *given: graded.append(given[1]) or usual(*given)
    )

    def run(rules):
        graded.clear()
        return grade_class("countdown", "class", out="out", setup=from_a_notebook(rules), **ADAPTED)

    assert scores(run(RULES)) == {"ada": 80, "bea": 50}
    assert "<img" in Gradebook.read("out")["bea"].to_html()
    run(RULES.replace("state - int(move)", "-int(move) + state  # Reworded."))
    assert not graded
    assert run(RULES.replace("= 5", "= 6"))["ada"].verdict == "faulty"
    assert sorted(graded) == ["ada", "bea"]


def test_another_process_with_another_order_of_sets_has_the_same_fingerprint():
    Path("course/countdown.py").write_text(RULES.replace('["1", "2"]', '"12345"'))
    code = (
        "from boardwright.grading._graders import grader_for\n"
        "print(*frozenset('12345'))\n"
        f"print(grader_for('countdown', dict(setup='course/game.py', **{ADAPTED})).terms)"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        ).splitlines()
        for seed in "12"
    )
    assert first[0] != second[0]
    assert first[1] == second[1]


def test_a_change_that_only_a_seeded_game_meets_is_noticed(monkeypatch):
    monkeypatch.setattr(survey, "_STEPS", 3)
    tree = {n: [2 * n + 1, 2 * n + 2] if n < 255 else [] for n in range(511)}
    end = int(survey.Survey(Graph(tree)).random_game(7)[-1])

    def fingerprint(winners, seeds):
        options = {"setup": Graph(tree, winners), "seeds": seeds, **ADAPTED}
        return _graders.grader_for("tree", options).terms

    assert fingerprint({}, []) == fingerprint({end: None}, [])
    assert fingerprint({}, [7]) != fingerprint({end: None}, [7])


def test_a_submission_takes_a_set_up_and_a_class_is_not_taken_for_one_student():
    with Submission("countdown", "class/ada", setup=from_a_notebook(), **ADAPTED) as submission:
        assert submission.new("Adapter").make_move("2") is True
    with pytest.raises(bw.BoardwrightError, match="a whole class"):
        grade("countdown", "class", setup="course/game.py", **ADAPTED)


def test_the_command_takes_a_file_and_sees_an_edit_of_its_modules(capsys):
    assert main(["grade", "countdown", "class/ada", *FLAGS]) == 0
    Path("course/countdown.py").write_text(RULES.replace("= 5", "= 10"))
    assert main(["grade", "countdown", "class/ada", *FLAGS]) == 1
    assert "refuses the legal move" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("x = 1", "a line such as setup ="),
        ("setup = 1", "must be a game, not int"),
        ("from countdown import Countdown as setup", "not the class Countdown"),
        ("\nsetup = 1 / 0", "game.py, line 2, stopped with ZeroDivisionError"),
        ("setup = (", "stopped with SyntaxError"),
        ("raise SystemExit", "stopped with SystemExit"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(text, told, capsys):
    Path("course/game.py").write_text(text)
    assert main(["grade", "countdown", "class/ada", *FLAGS]) == 2
    assert told in capsys.readouterr().err


def test_a_game_that_is_defined_in_a_harness_leaves_its_picture_and_its_text():
    Path("course/test_it.py").write_text(RULES + HARNESS.replace("SETUP", "setup=Countdown()"))
    report = grade("course/test_it.py", "class/bea")
    assert (report.score, report["refuses"].kind) == (50, "illegal move played")
    assert "<img" in report.to_html()
    assert "# . . . ." in report.to_gradescope()["tests"][0]["output"]


@pytest.mark.parametrize("home", ["a notebook", "a module"])
def test_a_game_that_no_other_process_can_import_reaches_a_harness(home, monkeypatch):
    Path("course/test_it.py").write_text(HARNESS.replace("SETUP", "setup='game.py'"))
    rules = RULES.replace("= 5", "= 4")
    if home == "a module":
        monkeypatch.syspath_prepend(folder(Path("elsewhere").absolute(), {"afar.py": rules}))
        game = __import__("afar").Countdown()
    else:
        game = from_a_notebook(rules)
    report = grade("course/test_it.py", "class/ada", setup=game)
    assert report["refuses"].game is None
    assert "the game is over" in report["refuses"].message


def test_a_game_that_cannot_be_sent_to_a_harness_is_refused():
    Path("course/test_it.py").write_text(HARNESS.replace("SETUP", ""))
    game = from_a_notebook()
    game.lock = threading.Lock()
    with pytest.raises(bw.BoardwrightError, match=r"cannot be sent.*lock.*give that path"):
        grade("course/test_it.py", "class/ada", setup=game)
