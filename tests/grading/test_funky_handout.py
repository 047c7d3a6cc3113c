"""The funky handout, compiled and run as a student would, and graded."""

import pytest

import boardwright as bw
from boardwright.grading import check_transcript, grade
from boardwright.grading._grade import handout_for
from support.submissions import folder

pytestmark = pytest.mark.usefixtures("fewer_funky_games")


class Bishop(bw.StepToken):
    def __init__(self, symbol):
        super().__init__(symbol, [(-1, -1), (-1, 1), (1, -1), (1, 1), (1, 1)], wrap=True)


def board_of(*tokens):
    board = bw.FunkyBoard(4)
    for column, token in enumerate(tokens):
        board.place_token(token, 0, column)
    return board


def handout(**options):
    return handout_for("funky", options)


def test_the_usual_handout(run_java, tmp_path):
    folder(tmp_path, handout())
    assert grade("funky", tmp_path / "solution").score == 100
    (tmp_path / "output.txt").write_text(run_java(tmp_path / "solution", "FunkyDemo"))
    assert check_transcript(tmp_path / "output.txt").score == 100
    stopped = "Stopped after 0 moves, with no winner.\n"
    assert run_java(tmp_path / "students", "FunkyDemo") == stopped


def test_a_handout_with_other_rules_symbols_and_names(run_java, tmp_path):
    tokens = Bishop("🦆"), bw.StepToken('"', [(2, 0)]), bw.RandomToken("\\", may_stay=True)
    names = {"FunkyBoard": "Arena", "Bishop": "Runner", "move": "act", "get_winner": "champion"}
    options = {"setup": board_of(*tokens), "names": names}
    files = handout(**options)
    folder(tmp_path, files)
    report = grade("funky", tmp_path / "solution", **options)
    assert (report.verdict, report.score) == ("correct", 100), str(report)
    opening = '|🦆|"|\\|-|\n' + "|-|-|-|-|\n" * 3
    assert run_java(tmp_path / "solution", "FunkyDemo").startswith(f"{opening}\n🦆move\n")
    assert run_java(tmp_path / "students", "FunkyDemo").startswith("Stopped")
    assert grade("funky", tmp_path / "students", **options).verdict != "correct"
    task = files["students/README.md"]
    assert opening in task
    assert task.count("| 1 | 1 | down and right |") == 2
    assert not any(old in text for old in ("FunkyBoard", "Bishop") for text in files.values())


@pytest.mark.parametrize("name", ["Random", "class", "Two words", "Läufer", "FunkyToken"])
def test_a_name_that_java_cannot_have_is_refused(name):
    with pytest.raises(bw.BoardwrightError, match=name):
        handout(names={"RandomToken": name})
