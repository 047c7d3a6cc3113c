"""Starter code: beside the work, and handed in as the work."""

from pathlib import PurePosixPath

import pytest

import boardwright as bw
from boardwright.grading import Gradebook, grade
from boardwright.grading._class_signs import sign_of_a_class
from boardwright.grading._files import read_sources
from boardwright.grading._grade import handout_for
from boardwright.grading._selection import Source, find_main_file, sources_of
from support.submissions import folder, hand_in, source

STARTER = handout_for("knight", {})["students/Game.java"]
JAVA, PYTHON = source("knight/Marker.java"), source("knight/marker.py")
STUB = '''
class Game:
    def __init__(self, rng):
        pass

    def select_player_two_move(self) -> str:
        """For player 2."""
        return "?"  # TODO

    def play(self):
        return 0
'''


@pytest.mark.parametrize(
    "files",
    [
        {"mywork/src/Game.java": JAVA, "students/Game.java": STARTER},
        {"work/src/Game.java": JAVA, "race/Game.java": STARTER},
        {"game.py": PYTHON, "Game.java": STARTER},
        {"my work/game.py": PYTHON, "game.py": STUB},
    ],
)
def test_one_students_work_is_preferred_to_the_starter(files, tmp_path):
    sources = sources_of(read_sources([folder(tmp_path, files)]))
    assert str(find_main_file(sources, "Game", "select_player_two_move").path) == next(iter(files))
    assert sign_of_a_class(tmp_path, "Game") is None


@pytest.mark.parametrize(
    ("assignment", "name", "method"),
    [("funky", "FunkyBoard", "place_token"), ("chess", "ChessBoard", "make_move")],
)
def test_the_other_starters_are_told_from_their_solutions(assignment, name, method):
    files = handout_for(assignment, {})
    paths = [f"{side}/{name}.java" for side in ("students", "solution")]
    blank = [Source(PurePosixPath(path), files[path]).leaves_blank(method) for path in paths]
    assert blank == [True, False]


@pytest.mark.parametrize(
    "names", [["ada", "bob"], ["student1", "student2"], ["late/cy", "students/ada", "students/bob"]]
)
def test_a_student_who_hands_in_the_starter_is_still_one_of_a_class(names, tmp_path):
    files = {f"{name}/Game.java": JAVA if n else STARTER for n, name in enumerate(names)}
    assert sign_of_a_class(folder(tmp_path, files), "Game")


def test_a_stub_has_one_fault_and_loses_no_game(tmp_path):
    report = grade("knight", folder(tmp_path, {"game.py": STUB, "photos.zip": "damaged"}))
    assert Gradebook({"ada": report}).faults() == {"nothing is simulated": ["ada"]}
    assert report["driver_cases"].kind == "wrong return value"
    for told in report.to_html(), str(report.to_gradescope()):
        assert told.count("photos.zip is not a zip that can be read.") == 1


def test_a_solution_for_other_rules_is_told_why_its_wins_fail(tmp_path):
    path = hand_in(tmp_path, "knight/marker.py")
    told = grade("knight", path, setup=bw.Game(rows=4, columns=6))["driver_cases"].message
    assert "Wins in another game earn nothing" in told
    assert "With seed 1," in told


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Game.java", "class Game { char pick() { return move; } }"),
        ("Game.java", "class A { int pick() { return 0; } } class B { int pick() { go(); } }"),
        ("game.py", "class Game:\n def pick(self):\n  return move"),
        ("game.py", "class A:\n def pick(self): pass\nclass B(A):\n def pick(self): go()"),
    ],
)
def test_work_is_not_taken_for_a_stub(name, text):
    assert not Source(PurePosixPath(name), text).leaves_blank("pick")
