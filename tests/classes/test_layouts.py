"""Every student of a download gets one row, and every file is somebody's or is left out."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from boardwright import BoardwrightError
from boardwright.cli import main
from boardwright.grading import Gradebook, Submission, grade, grade_class
from support.submissions import folder, source, zipped

GOOD = source("knight/marker.py")
UUID = "0b9c1a52-77aa-4c1e-9d0e-5f1f3c2b8a11"
DAY = "attempt_2026-09-0{}-10-00-00".format
WAITS = None
HARNESS = "import pytest\n@pytest.mark.assignment('knight')\ndef test_it(submission): pass"


def game(score):
    return f"class Game: pass #{score}"


ROSTER = """---
submission_7:
  :submitters:
  - :name: Zoë Doe
    :sid: '0042'
    :email: zoe@example.com
  - :name: Al Roe
    :sid:
    :email: al@example.com
  :created_at: 2026-09-01 10:00:00.000000000 Z
submission_8:
  :submitters:
  - :name: Al Roe
    :sid: 43
submission_9:
  :submitters:
  - :name: Gone
    :sid: 44
"""
# The files, each student's (id, late, score), and what is left out.
LAYOUTS = {
    "canvas": (
        {
            "doejane_11_900_game.py": game(1),
            "doejane_LATE_12_901_game.py": game(2),
            f"roe_13_99_game-{UUID}.py": game(0),
            "roe_13_1000_game-1.py": game(100),
            "poe_14_text.html": "<p>class Game</p>",
            "moe_LATE_15_link.html": "<a>",
            "zoë_16_905_hw_1_2_a.zip": zipped({"hw/game.py": game(4)}),
            "loe_17_906_hw.rar": "Rar!",
            "notes.txt": "",
        },
        {
            "doejane (11)": ("11", False, 1),
            "doejane (12)": ("12", True, 2),
            "roe": ("13", False, 100),
            "poe": ("14", False, WAITS),
            "moe": ("15", True, WAITS),
            "zoë": ("16", False, 4),
            "loe": ("17", False, WAITS),
        },
        ["notes.txt"],
    ),
    "anonymous": (
        {
            "anon_k3Xp9_1_game.py": game(1),
            "anon_k3Xp9_2_notes.pdf": "",
            "LATE_anon_12345_3_game.py": game(2),
            "anon_Q_text.html": "",
        },
        {
            "anon_k3Xp9": ("k3Xp9", False, 1),
            "anon_12345": ("12345", True, 2),
            "anon_Q": ("Q", False, WAITS),
        },
        [],
    ),
    "moodle": (
        {
            "Jane Doe_55_assignsubmission_file/game.py": game(1),
            "Jane Doe_55_assignsubmission_onlinetext/onlinetext.html": "Enjoy",
            "Jane Doe_56_assignsubmission_file_/a/game.py": game(2),
            "Al Roe_57_assignsubmission_file_game.py": game(3),
            "Al Roe_57_assignsubmission_file_notes.txt": "",
            "Bo Poe_58_assignsubmission_onlinetext/onlinetext.html": "class Game",
        },
        {
            "Jane Doe (55)": ("55", None, 1),
            "Jane Doe (56)": ("56", None, 2),
            "Al Roe": ("57", None, 3),
            "Bo Poe": ("58", None, WAITS),
        },
        [],
    ),
    "blackboard": (
        {
            f"HW_1_2_j_doe_{DAY(1)}_game.py": game(0),
            f"HW_1_2_j_doe_{DAY(2)}_game.py": game(1),
            f"HW_1_2_j_doe_{DAY(2)}.txt": "Name: Jane Doe (j_doe)",
            f"HW_1_2_k_doe_{DAY(1)}_hw.zip": zipped({"game.py": game(2)}),
            f"HW_1_2_roe_{DAY(1)}.txt": "Name: Al Roe (roe)",
        },
        {"j_doe": ("j_doe", None, 1), "k_doe": ("k_doe", None, 2), "roe": ("roe", None, WAITS)},
        [f"HW_1_2_j_doe_{DAY(1)}_game.py"],
    ),
    "gradescope": (
        {
            "submission_metadata.yml": ROSTER,
            "submission_7/game.py": game(1),
            "submission_8/game.py": game(2),
            "submission_10/game.py": game(3),
        },
        {
            "Zoë Doe": ("0042", None, 1),
            "Al Roe (al@example.com)": ("al@example.com", None, 1),
            "Al Roe (43)": ("43", None, 2),
            "Gone": ("44", None, WAITS),
            "submission_10": ("", None, 3),
        },
        [],
    ),
    "by hand": (
        {
            "cs_101_2026_ada/game.py": game(1),
            "cs_101_2026_bob/src/game.py": game(2),
            "cs_101_2026_cy.zip": zipped({"game.py": game(3)}),
            "cs_101_2026_dee.py": game(4),
            "eve.zip": zipped({"game.py": game(0)}),
            "eve/game.py": game(100),
            "__MACOSX/eve/._game.py": "",
        },
        {
            "cs_101_2026_ada": ("", None, 1),
            "cs_101_2026_bob": ("", None, 2),
            "cs_101_2026_cy": ("", None, 3),
            "cs_101_2026_dee": ("", None, 4),
            "eve": ("", None, 100),
        },
        ["__MACOSX"],
    ),
}
LAYOUTS |= {
    name: (
        {
            file: zipped({"game.py": game(n)}) if file.endswith("zip") else game(n)
            for n, file in enumerate(files)
        },
        {Path(file).stem: ("", None, n) for n, file in enumerate(files)},
        [],
    )
    for name, files in {
        "one number, several names": [
            "ann_2026_09_game.py",
            "bo_2026_09_game.py",
            "cy_2026_10_game.py",
        ],
        "one name, several numbers": ["hw_3_20261234_ada.zip", "hw_3_20265678_bob.zip"],
        "names with dots": ["cs_101_2026_j.doe.zip", "cs_101_2026_j.roe.zip"],
    }.items()
}
FORMS = ["folder", "zip", "folder in a zip", "zip in a folder"]


def download(root, files, form):
    if form == "folder":
        return folder(root / "class", files)
    files = {f"export/{n}": text for n, text in files.items()} if "in a zip" in form else files
    folder(root, {"in/class.zip": zipped(files)})
    return root / "in" if form == "zip in a folder" else root / "in" / "class.zip"


def rows(grades):
    table = grades.to_pandas()
    return {
        name: (row.id, row.late, WAITS if row.needs_person else row.score)
        for name, row in table.iterrows()
    }


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_everybody_gets_one_row(layout, form, tmp_path, seen):
    files, students, left_out = LAYOUTS[layout]
    grades = grade_class("knight", download(tmp_path, files, form))
    assert rows(grades) == students
    assert set(grades.left_out) - {"__MACOSX"} == set(left_out) - {"__MACOSX"}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_call_for_one_student_refuses_a_class(layout, form, tmp_path):
    path = download(tmp_path, LAYOUTS[layout][0], form)
    for call in grade, Submission:
        with pytest.raises(BoardwrightError, match=r"whole class, as it has .*grade_class"):
            call("knight", path)


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["A/a_1_2_game.py", "A/b_3_4_game.py", "B/c_5_6_game.py", "B/a_1_7_game.py"], "a b c"),
        (["A/ann/game.py", "A/bo/game.py", "B/cy/game.py", "B/di/game.py"], "ann bo cy di"),
        (["ann/game.py", "late/b_3_4_game.py", "late/c_5_6_game.py"], "ann b c"),
        (["ada/model/game.py", "ada/view/notes.txt"], "ada"),
        (["a_1_2_game.py", "a_1_3_at 10:30.png", f"b_4_5_{'я' * 130}.py"], "a b"),
    ],
)
def test_sections_are_opened_and_students_are_not(files, students, tmp_path, seen):
    path = download(tmp_path, dict.fromkeys(files, game(1)), "zip")
    assert list(grade_class("knight", path)) == students.split()


def test_a_zip_beside_its_own_folder_is_left_out(tmp_path, seen):
    files = {"a_1_2_game.py": game(1), "b_3_4_game.py": game(2)}
    folder(folder(tmp_path, {"all.zip": zipped(files)}) / "all", files)
    grades = grade_class("knight", tmp_path)
    assert (list(grades), list(grades.left_out)) == (["a", "b"], ["all.zip"])


@pytest.mark.parametrize(
    "files",
    [
        ["late/cy/game.py", "late/di/game.py"],
        ["cy/work/hw.rar"],
        ["cy.tar.gz"],
        [f"HW_cy_{DAY(1)}_game.py", f"HW_cy_{DAY(2)}_fixed.7z"],
    ],
)
def test_a_grade_that_may_be_of_the_wrong_files_needs_a_person(files, tmp_path, seen):
    grades = grade_class("knight", folder(tmp_path, dict.fromkeys(["ann.py", *files], game(1))))
    assert grades.to_pandas()["needs_person"].tolist() == [False, True]


@pytest.mark.parametrize(
    "files",
    [
        ["game.py", "board_8_8_start.txt", "board_5_5_start.txt"],
        ["game.py", "test_1_2_moves.py", "test_3_4_edges.py"],
        ["src/game.py", "Screenshot_2026_09_01.png", "Screenshot_2025_12_01.png"],
        ["knight/game.py", "funky/game.py"],
    ],
)
def test_a_project_is_not_taken_for_a_class(files, tmp_path, seen):
    texts = {name: game(1) if "game" in name else "#1" for name in files}
    assert grade("knight", folder(tmp_path, texts)).score == 1


def test_one_of_gradescopes_folders_is_regraded_as_its_students(tmp_path, seen):
    export, out = folder(tmp_path / "export", LAYOUTS["gradescope"][0]), tmp_path / "out"
    before = rows(grade_class("knight", export, out=out))
    folder(export, {"submission_8/game.py": game(9)})
    main(["grade", "knight", str(export / "submission_8"), "--out", str(out)])
    assert rows(Gradebook.read(out)) == before | {"Al Roe (43)": ("43", None, 9)}


def test_pytest_refuses_a_class(tmp_path):
    folder(tmp_path, {"test_it.py": HARNESS, "class/ada.py": GOOD, "class/bob.py": GOOD})
    command = [sys.executable, "-m", "pytest", "test_it.py", "--submission=class"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, "whole class" in done.stderr) == (4, True)


@pytest.mark.parametrize("seed", range(10))
def test_students_of_any_names_stay_apart(seed, tmp_path, seen):
    chance = random.Random(seed)
    names = ["doe", "Doe", "doe_x", "late", "o'neil", "李", "gradebook.csv", "_grades", "=1"]
    students = {str(n): (chance.choice(names), chance.random() < 0.5) for n in range(1, 30)}
    files = {
        f"{name}{'_LATE' * late}_{known}_{int(known) + 500}_game.py": game(known)
        for known, (name, late) in students.items()
    }
    grades = grade_class("knight", download(tmp_path, files, "zip"), out=tmp_path / "out")
    assert sorted(rows(grades).values()) == sorted((k, s[1], int(k)) for k, s in students.items())
    pages = {path.parent.name.casefold() for path in tmp_path.glob("out/*/feedback.html")}
    assert len(pages) == len(students)


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"v1/game.py": GOOD, "v2/game.py": GOOD}, "v1/game.py was graded, and not v2/game.py"),
        ({"ada/game.py": GOOD, "ada copy/game.py": GOOD}, "ada/game.py was graded"),
        ({"game.py": GOOD, "game (1).py": GOOD}, "game (1).py was graded, and not game.py"),
        (
            {"doe_1_5_game-1.py": GOOD, "doe_1_4_game.py": "class Game("},
            "game-1.py was graded, and not game.py",
        ),
    ],
)
def test_the_report_says_which_copy_was_graded(files, told, tmp_path):
    report = grade("knight", folder(tmp_path, files))
    assert report.score == 100
    assert told in str(report)
    assert told in report.to_html()
    assert told in report.to_gradescope()["output"]


def test_so_does_a_harness(tmp_path):
    folder(tmp_path, {"test_it.py": HARNESS, "ada/game.py": GOOD, "ada/old/game.py": GOOD})
    report = grade(tmp_path / "test_it.py", tmp_path / "ada")
    assert "game.py was graded, and not old/game.py" in report.to_html()


@pytest.mark.parametrize("out", ["graded", "results/knight"])
def test_an_output_folder_in_the_class_is_no_student(out, tmp_path, seen):
    folder(tmp_path, {"ada/game.py": game(1), "bob/game.py": game(2)})
    for _ in range(2):
        assert list(grade_class("knight", tmp_path, out=tmp_path / out)) == ["ada", "bob"]
    assert list(grade_class("knight", tmp_path)) == ["ada", "bob"]
    for taken in tmp_path, tmp_path / "ada":
        with pytest.raises(BoardwrightError, match="another folder"):
            grade_class("knight", tmp_path, out=taken)


def test_a_classs_zip_cannot_write_outside_its_folder(tmp_path, seen, monkeypatch):
    (scratch := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    files = {"ada.py": game(1), "bob.py": game(2), "../../out.py": "", "ada/../../../out.py": ""}
    assert list(grade_class("knight", download(tmp_path, files, "zip"))) == ["ada", "bob"]
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["class.zip"]


def test_an_empty_path_is_refused(capsys):
    with pytest.raises(BoardwrightError, match="name that a file can have"):
        grade_class("knight", "")
    for arguments in [""], [".", "--out", ""], [".", "--results", ""]:
        with pytest.raises(SystemExit, match="2"):
            main(["grade", "knight", *arguments])
        assert "must not be empty" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "status", "score", "told"),
    [
        ({"up/a/game.py": GOOD, "up/b/game.py": GOOD}, 0, 100, "a/game.py was graded"),
        ({"up/README.md": "", "up/.grading/test_it.py": GOOD}, 1, 0, "first fault"),
        ({}, 2, 0, "has not been graded: there is no file or folder"),
        ({"up/a_1_2_game.py": GOOD, "up/b_3_4_game.py": GOOD}, 2, 0, "seems to be a whole class"),
    ],
)
def test_results_are_always_written(files, status, score, told, tmp_path, monkeypatch):
    monkeypatch.chdir(folder(tmp_path, files))
    assert main(["grade", "knight", "up", "--results", "results.json"]) == status
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["score"] == score
    assert told in results["output"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
@pytest.mark.parametrize("closing", [">&-", "| true"])
def test_even_if_nobody_reads_the_output(closing, tmp_path):
    folder(tmp_path, {"game.py": GOOD})
    command = f'"$0" -m boardwright grade knight game.py --results results.json {closing}'
    done = subprocess.run(
        ["sh", "-c", command, sys.executable],
        cwd=tmp_path,
        env=os.environ,
        capture_output=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads((tmp_path / "results.json").read_text())["score"] == 100
