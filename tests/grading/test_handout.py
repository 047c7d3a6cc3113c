"""The command `handout`, and the chess exam's handout."""

from pathlib import Path

import pytest

from boardwright.cli import main
from boardwright.grading import grade

HARNESS = """
import pytest
import boardwright as bw

@pytest.mark.assignment(MARKER)
def test_check(graded_check):
    graded_check.assert_passed()
"""


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def handout(*arguments, out="out"):
    return main(["handout", *arguments, "--out", out])


def texts(folder):
    return {p.relative_to(folder): p.read_text() for p in Path(folder).rglob("*") if p.is_file()}


def test_the_exam_answer_alone_has_full_marks_and_the_starter_only_runs(run_java):
    assert handout("chess") == 0
    assert run_java("out/solution", "ChessDemo").endswith("Every answer was right.\n")
    assert grade("chess", "out/solution/ChessBoard.java", seeds=[]).score == 100
    assert "e2-e4 is played: false, but it should be true" in run_java("out/students", "ChessDemo")
    assert grade("chess", "out/students").score == 10
    assert "never have been in check" in Path("out/students/README.md").read_text()


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "standard", "names": {"ChessBoard": "Brett", "ChessPiece": "Figur"}},
        {"without": ["castling", "promotion"], "names": {"make_move": "zieh", "undo": "zurueck"}},
    ],
)
def test_the_answer_follows_other_rules_and_names(jdk, options):
    flags = [f"--name={ours}={theirs}" for ours, theirs in options["names"].items()]
    flags += [f"--without={rule}" for rule in options.get("without", ())]
    assert handout("chess", "--rules", options.get("rules", "exam"), *flags) == 0
    assert grade("chess", "out/solution", seeds=[], **options).score == 100
    task = Path("out/students/README.md").read_text()
    assert all(name in task for name in options["names"].values())
    assert ("**En passant" in task) == ("**Castling" in task) == ("rules" in options)


@pytest.mark.parametrize("name", ["two words", "class", "getPiece", "reset", "x(){}//"])
def test_a_name_that_would_not_compile_is_refused(name, capsys):
    assert handout("chess", "--name", f"undo={name}") == 2
    assert repr(name) in capsys.readouterr().err
    assert not Path("out").exists()


def test_an_edited_file_is_overwritten_only_when_asked(capsys):
    assert handout("chess") == handout("chess") == 0
    fresh = texts("out")
    Path("out/students/README.md").write_text("Mine")
    Path("out/solution/ChessDemo.java").unlink()
    Path("out/students/Old.java").write_text("")
    edited = texts("out")
    assert handout("chess") == 2
    assert "students/README.md" in capsys.readouterr().err
    assert texts("out") == edited
    assert handout("chess", "--force") == 0
    assert "left alone: students/Old.java" in capsys.readouterr().err
    assert texts("out") == fresh | {Path("students/Old.java"): ""}


def test_nothing_is_written_when_a_file_stands_where_a_folder_must(capsys):
    Path("out").mkdir()
    Path("out/students").write_text("")
    assert handout("chess", "--force") == 2
    assert "students is not a folder" in capsys.readouterr().err
    assert list(texts("out")) == [Path("students")]


def test_a_harness_gives_the_handout_of_its_marker():
    Path("test_it.py").write_text(HARNESS.replace("MARKER", '"chess", without=["castling"]'))
    assert handout("test_it.py") == handout("chess", "--without", "castling", out="plain") == 0
    assert texts("out") == texts("plain")
    assert "Leave out castling" in texts("out")[Path("students/README.md")]


def test_what_has_no_one_handout_is_refused(capsys):
    own = "import pytest\n@pytest.mark.assignment('lift')\ndef test_it(submission): pass"
    Path("test_own.py").write_text(own)
    second = HARNESS.replace("MARKER", '"chess", rules="standard"').replace("test_", "test_2")
    Path("test_two.py").write_text(HARNESS.replace("MARKER", '"chess"') + second)
    for assignment, told in [
        ("nim", "no handout for 'nim'"),
        ("test_own.py", "no handout for 'lift'"),
        ("test_two.py", "2 sets of rules"),
    ]:
        assert handout(assignment) == 2
        assert told in capsys.readouterr().err
    assert not Path("out").exists()
