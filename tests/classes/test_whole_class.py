"""A whole class, from Python and from the command line."""

import csv
import json
import os
import shutil

import pytest

import boardwright as bw
from boardwright.cli import main
from support.submissions import hand_in, source

PYTHON = "knight/marker.py"
SHORT = {"self.position == (7, 7)": "7 in self.position"}


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    hand_in(root / "ada" / "src", PYTHON)
    shutil.make_archive(root / "bea", "zip", root / "ada")
    (root / "cy_LATE_12_345_game.py").write_text(source(PYTHON, SHORT))
    (root / "dee_13_346_game.py").write_text("class Game: oops(")
    (root / "dee_13_347_game-1.py").write_text(source(PYTHON))
    (root / "eve_14_348_essay.pdf").write_text("%PDF")
    (root / "=HYPERLINK(<b>).py").write_text("import os\nclass Game: os._exit(0)")
    (root / "README.txt").write_text("Downloaded on Monday")
    (root / "__MACOSX").mkdir()
    return root


@pytest.fixture(scope="module")
def grades(handed_in):
    return bw.grading.grade_class("knight", handed_in)


@pytest.fixture(scope="module")
def written(grades, tmp_path_factory):
    out = tmp_path_factory.mktemp("out") / "new"
    grades.write(out)
    return out


def test_every_student_gets_a_grade(grades):
    scores = {student: report.score for student, report in grades.items()}
    assert scores == {"=HYPERLINK(<b>)": 0, "ada": 100, "bea": 100, "cy": 70, "dee": 100, "eve": 0}
    assert grades.to_pandas()["score"].to_dict() == scores
    assert "<b>" not in grades._repr_html_()


def test_the_gradebook_has_no_formulas(written):
    with (written / "gradebook.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert [row["student"] for row in rows] == [
        "'=HYPERLINK(<b>)",
        "ada",
        "bea",
        "cy",
        "dee",
        "eve",
    ]
    assert (rows[3]["verdict"], rows[3]["every_line"]) == ("faulty", "0")
    assert "short of the corner" in rows[3]["reason"]


def test_feedback_draws_the_failing_game(grades, written):
    picture = grades["cy"]["every_line"]._picture._repr_html_()
    assert picture in (written / "cy" / "feedback.html").read_text(encoding="utf-8")
    assert "<img" not in (written / "ada" / "feedback.html").read_text(encoding="utf-8")


def test_results_json_has_gradescopes_fields(written):
    results = json.loads((written / "cy" / "results.json").read_text())
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 70
    assert sum(test["max_score"] for test in results["tests"]) == 100
    assert {test["status"] for test in results["tests"]} == {"passed", "failed"}


def test_a_missing_jdk_loses_no_other_students_grade(tmp_path, monkeypatch, capsys):
    hand_in(tmp_path / "java", "knight/Marker.java")
    hand_in(tmp_path / "python", PYTHON)
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    grades = bw.grading.grade_class("knight", tmp_path, progress=True)
    assert [report.verdict for report in grades.values()] == ["unverified", "correct"]
    assert "needs a JDK" in grades["java"]["loads"].message
    assert "2/2" in capsys.readouterr().err


def test_the_command_tells_a_class_from_one_project(handed_in, tmp_path, capsys):
    assert main(["grade", "knight", str(handed_in), "--out", str(tmp_path / "out")]) == 1
    assert capsys.readouterr().out.count("/100") == len(list(tmp_path.glob("out/*/*.html"))) == 6

    hand_in(tmp_path / "fay" / "src", PYTHON)
    hand_in(tmp_path / "fay" / "backup", PYTHON, SHORT)
    results = tmp_path / "results" / "results.json"
    options = ["--results", str(results), "--points", "loads=15", "--seeds", "7"]
    assert main(["grade", "knight", str(tmp_path / "fay"), *options]) == 0
    assert capsys.readouterr().out.startswith("fay: correct, 110/110\n")
    assert json.loads(results.read_text())["score"] == 110


def test_the_command_checks_transcripts(tmp_path, capsys):
    main(["funky", "--seed", "1"])
    (tmp_path / "output.txt").write_text(capsys.readouterr().out)
    assert main(["grade", "transcript", str(tmp_path / "output.txt")]) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "no file or folder"),
        ([".", "--class"], "no folders, zips or source files"),
        ([".", "--points", "style=1"], "must be one of loads"),
    ],
)
def test_a_wrong_call_exits_with_2(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["grade", "knight", *arguments]) == 2
    assert cause in capsys.readouterr().err
