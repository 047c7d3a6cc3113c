"""The funky handout, compiled and run as a student would, and graded."""

import subprocess
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.grading import check_transcript, grade
from boardwright.grading._assignments import find_assignment
from boardwright.grading._options import check_options
from support.submissions import folder


class Bishop(bw.StepToken):
    def __init__(self, symbol):
        super().__init__(symbol, [(-1, -1), (-1, 1), (1, -1), (1, 1), (1, 1)], wrap=True)


def board_of(*tokens):
    board = bw.FunkyBoard(4)
    for column, token in enumerate(tokens):
        board.place_token(token, 0, column)
    return board


def handout(**options):
    assignment = find_assignment("funky", options.get("setup"))
    return assignment.handout(check_options(assignment, **options))


def demo_output(jdk, where):
    tools, sources = Path(jdk).parent, sorted(file.name for file in where.glob("*.java"))
    quick = "-XX:TieredStopAtLevel=1"
    subprocess.run([tools / "javac", f"-J{quick}", *sources], cwd=where, check=True, timeout=120)
    command = [tools / "java", quick, "FunkyDemo"]
    return subprocess.check_output(command, cwd=where, timeout=120, encoding="utf-8")


def test_the_usual_handout(jdk, tmp_path):
    folder(tmp_path, handout())
    assert grade("funky", tmp_path / "solution").score == 100
    (tmp_path / "output.txt").write_text(demo_output(jdk, tmp_path / "solution"))
    assert check_transcript(tmp_path / "output.txt").score == 100
    assert demo_output(jdk, tmp_path / "students") == "Stopped after 0 moves, with no winner.\n"
    assert grade("funky", tmp_path / "students").verdict != "correct"


def test_a_handout_with_other_rules_symbols_and_names(jdk, tmp_path):
    tokens = Bishop("🦆"), bw.StepToken('"', [(2, 0)]), bw.RandomToken("\\", may_stay=True)
    names = {"FunkyBoard": "Arena", "Bishop": "Runner", "move": "act", "get_winner": "champion"}
    options = {"setup": board_of(*tokens), "names": names}
    files = handout(**options)
    folder(tmp_path, files)
    report = grade("funky", tmp_path / "solution", **options)
    assert (report.verdict, report.score) == ("correct", 100), str(report)
    opening = '|🦆|"|\\|-|\n' + "|-|-|-|-|\n" * 3
    assert demo_output(jdk, tmp_path / "solution").startswith(f"{opening}\n🦆move\n")
    assert demo_output(jdk, tmp_path / "students").startswith("Stopped")
    assert grade("funky", tmp_path / "students", **options).verdict != "correct"
    task = files["students/README.md"]
    assert opening in task
    assert task.count("| 1 | 1 | down and right |") == 2
    assert not any(old in text for old in ("FunkyBoard", "Bishop") for text in files.values())


@pytest.mark.parametrize("name", ["Random", "class", "Two words", "Läufer", "FunkyToken"])
def test_a_name_that_java_cannot_have_is_refused(name):
    with pytest.raises(bw.BoardwrightError, match=name):
        handout(names={"RandomToken": name})
