"""Finding the submission in whatever was handed in."""

import subprocess
import zipfile

import pytest

from boardwright.grading import Submission, grade
from boardwright.grading._class_signs import sign_of_a_class
from boardwright.grading._files import read_sources
from boardwright.grading._selection import find_main_file, sources_of
from support.submissions import folder, source, zipped

GAME = source("knight/Marker.java")
PYTHON = source("knight/marker.py")
WRONG = GAME.replace("return 1;", "return 2;")


def chosen(root):
    main_file = find_main_file(sources_of(read_sources([root])), "Game", "selectPlayerTwoMove")
    return [str(main_file.path)] if main_file else []


def test_a_messy_project_in_a_zip_in_a_zip_is_graded(jdk, tmp_path):
    game = "package hw.one;\n// Jos\xe9\u2019s game\n" + GAME.replace("row < 7", "row < Sizes.LAST")
    project = {
        "My Project/src/hw/Game.java": game.replace("\n", "\r\n").encode("cp1252"),
        "My Project/src/hw/Sizes.java": "package hw.one; class Sizes { static int LAST = 7; }",
        "My Project/src/hw/Driver.java": "class Driver { Game game = does not compile",
        "My Project/src/module-info.java": "module hw {}",
        "My Project/bin/hw/Game.class": b"\xca\xfe\xba\xbe",
        "My Project/old/Game.java": WRONG,
        "__MACOSX/My Project/src/hw/._Game.java": b"\0\5\x16\7",
    }
    (tmp_path / "hw.zip").write_bytes(
        zipped({"inner/project.ZIP": zipped(project), "a.pdf": "%PDF"})
    )
    assert grade("knight", tmp_path / "hw.zip").score == 100


def test_a_broken_sibling_that_shares_a_word_is_left_out(jdk, tmp_path):
    files = {"Game.java": GAME, "board.java": "class board { oops }"}
    grade("knight", folder(tmp_path, files)).assert_correct()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_source_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = "// Jos\xe9\u2019s\n" + GAME
    folder(tmp_path, {"Game.java": text.replace("\n", newline).encode(encoding)})
    assert list(read_sources([tmp_path]).values()) == [text]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"doe_LATE_12_345_Game-1.java": GAME}, ["Game.java"]),
        ({"Game.java.txt": GAME, "notes.txt": GAME}, ["Game.java"]),
        ({"Game.java": WRONG, "Game (1).java": GAME}, ["Game (1).java"]),
        ({"Homework.java": GAME, "Test.java": "class Test { Game g; }"}, ["Homework.java"]),
        ({"a/Game.java": "class Game {}", "b/c/Game.java": GAME}, ["b/c/Game.java"]),
        ({"Game.java": GAME + "// see Broken", "Broken.java": "class Broken {"}, ["Game.java"]),
        ({"Game.java": GAME, "Other.java": "class Other { class Random {} }"}, ["Game.java"]),
        ({"game.py": PYTHON, "venv/game.py": PYTHON, "test_game.py": "import game"}, ["game.py"]),
        ({"game.py": PYTHON, "test_1_2_game.py": "import game"}, ["game.py"]),
        *(
            ({f"{spare}/Game.java": WRONG, "work/src/Game.java": GAME}, ["work/src/Game.java"])
            for spare in ("starter_code", "hw_old", "backup2", "StarterCode", "backups")
        ),
        ({"bold/Game.java": GAME, "a/b/Game.java": WRONG}, ["bold/Game.java"]),
        (
            {"my_copy/old/Game.java": WRONG, "my_copy/a/b/Game.java": GAME},
            ["my_copy/a/b/Game.java"],
        ),
    ],
)
def test_the_files_that_matter_are_chosen(tmp_path, files, expected):
    assert chosen(folder(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["game.py", "test_1_2_game.py"], None),
        (["game.py", "lib/rules_8_8_board.py"], None),
        (["ada_1_2_game.py", "ada_1_3_steps-1.py"], ["game.py", "steps.py"]),
        (["ada_1_2_game.py", "ada_1_3_steps.py", "try.py"], ["game.py", "steps.py", "try.py"]),
        (["game.py", "test_1_2_moves.py", "test_1_3_random.py"], None),
        (["game.py", "level_1_2_board.py", "level_1_3_board.py"], None),
        (["Ada_7_assignsubmission_file_steps.py", "game.py"], ["steps.py", "game.py"]),
        (["Ada_7_assignsubmission_file_game.py", "game.py"], None),
    ],
)
def test_only_an_upload_loses_its_prefix(tmp_path, files, expected):
    texts = dict.fromkeys(files, "")
    assert list(map(str, read_sources([folder(tmp_path / "hw", texts)]))) == (expected or files)
    folder(tmp_path, {"ada_1_2_hw.zip": zipped(texts)})
    unpacked = read_sources([tmp_path / "ada_1_2_hw.zip"])
    assert list(map(str, unpacked)) == [f"hw/{name}" for name in files]
    folder(tmp_path, {"download.zip": zipped(texts)})
    unpacked = read_sources([tmp_path / "download.zip"])
    assert list(map(str, unpacked)) == [f"download/{name}" for name in expected or files]


@pytest.mark.parametrize(
    ("name", "module", "expected"),
    [
        ("ada_1_3_steps-1.py", "steps", "steps.py"),
        ("ada_1_3_support.py", "math, support", "support.py"),  # The grader's path has one too.
        ("rules_8_8_board.py", "rules_8_8_board as board", None),
        ("level_1_2_random.py", "random", None),
        ("test_1_2_numpy.py", "numpy", None),
        ("lab_1_2_numpy.py", "numpy", None),
        ("draft_1_2_steps.py", "math  # for the steps", None),
    ],
)
def test_a_lone_upload_has_the_name_by_which_it_is_imported(tmp_path, name, module, expected):
    files = read_sources([folder(tmp_path, {"game.py": f"import {module}", name: ""})])
    assert set(map(str, files)) == set(map(str, files.sent_as)) == {"game.py", expected or name}


def test_a_lone_upload_hides_no_package_of_the_students(tmp_path):
    sent = {
        "game.py": "from helpers.steps import D",
        "helpers/steps.py": "",
        "a_1_2_helpers.py": "",
    }
    assert set(map(str, read_sources([folder(tmp_path, sent)]))) == set(sent)


def test_a_damaged_entry_does_not_hide_the_rest_of_its_zip(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "hw.zip", "w") as archive:
        archive.writestr("table.py", "SOUND = 1")
        archive.writestr("game.py", "import table\nclass Game: pass")
    path.write_bytes(path.read_bytes().replace(b"SOUND", b"WRONG"))
    loads = grade("knight", path)["loads"]
    assert loads.status == "unverified"
    assert "table.py cannot be read from hw.zip" in loads.message


def test_numbered_tests_beside_a_solution_are_no_class(tmp_path):
    files = {"game.py": PYTHON, "test_1_2_game.py": "", "test_2_1_game.py": "class Test: pass"}
    assert sign_of_a_class(folder(tmp_path, files), "Game") is None


def test_a_comment_is_no_relative_import(tmp_path):
    files = {"game.v2.py": "# Moves go from ... to ...\nclass Game: pass"}
    with Submission("knight", folder(tmp_path, files)) as submission:
        submission.new("Game")


@pytest.mark.parametrize("statement", ["from steps import STEPS", "from .steps import STEPS"])
def test_a_python_submission_may_import_its_other_files(tmp_path, statement):
    steps = next(line for line in PYTHON.splitlines() if line.startswith("STEPS"))
    game = "# coding: cp1252\n# \u201d\n" + PYTHON.replace(steps, statement)
    files = {"hw/my game.py": game.encode("cp1252"), "hw/steps.py": steps, "hw/main.py": "input()"}
    grade("knight", folder(tmp_path, files)).assert_correct()


def test_a_zip_cannot_write_outside_its_folder(tmp_path, monkeypatch):
    (scratch := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    names = [
        "../../../out.py",
        "x/../../../../out.py",
        str(tmp_path / "out.py"),
        "..\\..\\..\\out.py",
    ]
    (tmp_path / "hw.zip").write_bytes(zipped({"game.py": PYTHON, **dict.fromkeys(names, "")}))
    grade("knight", tmp_path / "hw.zip").assert_correct()
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["hw.zip"]


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    folder(tmp_path, {"solution/Game.java": GAME, "student/notes.txt": ""})
    (tmp_path / "student/Game.java").symlink_to(tmp_path / "solution/Game.java")
    assert chosen(tmp_path / "student") == []


def nested(depth):
    return zipped({"again.zip": nested(depth - 1)} if depth else {"game.py": PYTHON})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"Game.java": " " * 3_000_000}), "larger than the limit of 2 MiB"),
        (lambda: zipped({f"{n}.py": " " * 2_000_000 for n in range(40)}), "limit of 64 MiB"),
        (lambda: zipped({f"{n}.py": "" for n in range(2_001)}), "limit of 2000 source files"),
        (lambda: nested(3), "nested more than 3 deep"),
        (lambda: zipped({"game.py": PYTHON})[:-30], "not a zip that can be read"),
        (lambda: zipped({"Game.class": "", "report.pdf": ""}), "no Java or Python source"),
    ],
)
def test_a_zip_that_cannot_be_used_fails_with_the_cause(tmp_path, make, cause):
    (tmp_path / "hw.zip").write_bytes(make())
    report = grade("knight", tmp_path / "hw.zip")
    assert (report.score, report["loads"].status) == (0, "failed")
    assert cause in report["loads"].message


HUGE = " " * 3_000_000


def test_an_unrelated_file_that_cannot_be_read_is_left_out_with_a_remark(tmp_path):
    files = {"game.py": "class Game: pass", "notes.zip": "damaged", "table.py": HUGE}
    report = grade("knight", folder(tmp_path, files))
    assert report["loads"].status == "passed"
    assert "notes.zip is not a zip that can be read" in report.to_html()
    assert "table.py is larger than the limit" in report.to_html()


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"hw.zip": "damaged", "old/game.py": PYTHON}, "unverified"),
        ({"game (1).py": HUGE, "game.py": PYTHON}, "unverified"),
        ({"table.py": HUGE, "game.py": "import table\n" + PYTHON}, "unverified"),
        ({"Table.java": HUGE, "Game.java": "class Game { Table table; }"}, "unverified"),
        ({"photos.zip": "damaged", "game.py": "def play(): pass"}, "unverified"),
        ({"hw.zip": "damaged", "driver.py": "import game", "notes.py": ""}, "failed"),
    ],
)
def test_nothing_is_graded_in_place_of_work_that_cannot_be_read(tmp_path, files, status):
    loads = grade("knight", folder(tmp_path, files))["loads"]
    assert loads.status == status
    assert f"{next(iter(files))} is " in loads.message


def test_javac_decides_which_files_a_class_needs(jdk, tmp_path):
    files = {
        "Game.java": "package model;" + GAME.replace("row < 7", "row < view.Size.LAST + Size.NONE"),
        "a/Size.java": "package model; class Size { static int NONE; enum Kind { A } }",
        "b/Size.java": "package view; public class Size { public static int LAST = 7; Kind kind; }",
        "b/Kinds.java": "package view; enum Kind { B }",
        "b/Window.java": (
            "package view; import javafx.stage.Stage; class Window { model.Game game; }"
        ),
    }
    assert grade("knight", folder(tmp_path, files)).score == 100


@pytest.mark.parametrize(
    ("name", "text", "missing"),
    [
        ("Game.java", "import javafx.util.Pair;" + GAME, "javafx.util.Pair"),
        ("Game.java", GAME.replace("private int row;", "int row; org.lib.Pair p;"), "org.lib.Pair"),
        ("game.py", "import no_such_library\n" + PYTHON, "no_such_library"),
    ],
    ids=["imported", "qualified", "python"],
)
def test_a_library_that_we_lack_is_not_the_students_fault(jdk, tmp_path, name, text, missing):
    report = grade("knight", folder(tmp_path, {name: text}))
    assert (report.verdict, report["loads"].kind) == ("unverified", "missing library")
    assert missing in report["loads"].message


def test_nor_is_one_that_is_imported_in_a_method(tmp_path):
    text = PYTHON.replace("def play(self):", "def play(self):\n        import no_such_library")
    assert grade("knight", folder(tmp_path, {"game.py": text})).verdict == "unverified"


def test_a_misspelt_import_of_the_jdk_is_the_students_fault(jdk, tmp_path):
    report = grade("knight", folder(tmp_path, {"Game.java": GAME.replace("java.util", "java.utl")}))
    assert (report.verdict, report["loads"].file, report["loads"].line) == (
        "faulty",
        "Game.java",
        1,
    )


def test_given_sources_jars_and_data_take_the_place_of_the_students(jdk, tmp_path):
    course = folder(tmp_path / "course", {"Size.java": "class Size { static int LAST = 7; }"})
    folder(course, {"data/first.txt": "d"})
    folder(tmp_path, {"Zero.java": "package lib; public class Zero { public static int N; }"})
    subprocess.run(["javac", "-d", "built", "Zero.java"], cwd=tmp_path, check=True)
    folder(
        course,
        {"lib.jar": zipped({"lib/Zero.class": (tmp_path / "built/lib/Zero.class").read_bytes()})},
    )
    game = "package hw;" + GAME.replace("row < 7", "row < Size.LAST + lib.Zero.N").replace(
        "return 'd';", "return new java.io.File(\"data/first.txt\").length() == 1 ? 'd' : 'r';"
    )
    own = folder(tmp_path / "ada", {"Game.java": game + "class Size { static int LAST = 3; }"})
    assert grade("knight", own, given=course).score == 100
    assert grade("knight", own).verdict != "correct"
