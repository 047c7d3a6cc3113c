"""No grade is lost: to a signal, to a later run, or to a later release."""

import contextlib
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.cli import main
from boardwright.grading import Check, Gradebook, Report, _graders, grade_class
from boardwright.grading._classroom import marking
from boardwright.grading._classroom.store import Store
from boardwright.grading._files import read_sources
from boardwright.grading._findings import General
from support.games import snapshot
from support.specimens import GAMES
from support.submissions import folder, hand_in

SAVED = Path(__file__).parent.parent / "api" / "gradebooks"
HARNESS = """
import pytest
from helper import WINNER

@pytest.mark.assignment("knight", given="course")
def test_wins(submission):
    assert submission.new("Game", submission.generator(1)).play() == WINNER
"""


def scores(grades="out"):
    grades = grades if isinstance(grades, Gradebook) else Gradebook.read(grades)
    return grades.to_pandas()["score"].to_dict()


def write(path, score):
    folder(Path(), {path: f"class Game: pass #{score}"})


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def grades(seen):
    write("class/ada_1_10_game.py", 10)
    write("class/bob_LATE_2_11_game.py", 20)
    grades = grade_class("knight", "class", out="out")
    seen.clear()
    return grades


def test_only_what_has_changed_is_graded_again(grades, seen):
    Path("class").rename("moved")
    assert grade_class("knight", "moved", out="out") == grades
    assert not seen
    write("moved/bob_LATE_2_11_game.py", 30)
    write("moved/ada_3_12_game.py", 40)
    assert scores(grade_class("knight", "moved", out="out")) == {
        "ada": 10,
        "ada (3)": 40,
        "bob": 30,
    }
    assert sorted(seen) == ["ada (3)", "bob"]


def test_and_everybody_when_the_assignment_has(grades, seen):
    for text, options in [
        ("", {"seeds": [1]}),
        ("", {"given": "a.txt"}),
        ("b", {"given": "a.txt"}),
    ]:
        Path("a.txt").write_text(text)
        seen.clear()
        grade_class("knight", "class", out="out", **options)
        assert len(seen) == 2


def test_a_harness_is_its_modules_and_given_files_too():
    hand_in(Path("class/ada"), "knight/marker.py")
    folder(Path(), {"test_it.py": HARNESS, "helper.py": "WINNER = 1", "course/data.txt": ""})

    def graded():
        report = grade_class("test_it.py", "class", out="out")["ada"]
        return report.verdict, report.seconds

    first = graded()
    assert graded() == first
    Path("course/data.txt").write_text("new")
    assert graded() != first
    Path("helper.py").write_text("WINNER = 2")
    assert graded()[0] == "faulty"
    assert Gradebook.read("out").faults() == {"test_wins": ["ada"]}


@pytest.mark.parametrize("path", ["new/bob/src/game.py", "new/bob_LATE_2_99_game.py"])
@pytest.mark.parametrize("whole", [False, True])
def test_regrading_one_student_updates_that_row(grades, path, whole):
    write(path, 100)
    given = Path(*Path(path).parts[: None if whole else 2])
    assert main(["grade", "knight", str(given), "--out", "out"]) == 0
    assert scores() == {"ada": 10, "bob": 100}
    assert Gradebook.read("out").to_pandas().loc["bob", ["id", "late"]].tolist() == ["2", True]
    assert Path("out/gradebook.csv").read_text("utf-8").count("\n") == 3


def test_a_mended_copys_grade_stands_until_the_download_changes(grades):
    write("mended/ada/game.py", 90)
    main(["grade", "knight", "mended/ada", "--out", "out"])

    def ada(**options):
        row = grade_class("knight", "class", out="out", **options).to_pandas().loc["ada"]
        return row.score, row.needs_person

    assert (ada(), ada(hints=True), ada()) == ((90, False), (90, True), (90, False))
    write("class/ada_1_10_game.py", 50)
    assert ada() == (50, False)


def test_a_folder_of_the_same_name_replaces_no_row_in_silence(seen, capsys):
    for student in "ada", "bob":
        write(f"{student}/race/game.py", len(student))
        main(["grade", "knight", f"{student}/race", "--out", "out"])
    assert "'race' had 3 for" in capsys.readouterr().err


def test_a_regrade_must_say_which_namesake(seen, capsys):
    for path in "class/doe_1_2_game.py", "class/doe_3_4_game.py", "doe/game.py":
        write(path, 1)
    grade_class("knight", "class", out="out")
    assert main(["grade", "knight", "doe", "--out", "out"]) == 2
    assert "one of 'doe (1)', 'doe (3)'" in capsys.readouterr().err


def test_an_old_pickle_replaces_no_later_grade(grades):
    old = Gradebook.__new__(Gradebook)
    old.__setstate__((1, {"reports": {"ada": grades["bob"]}}))
    old.write("out")
    assert scores() == {"ada": 10, "bob": 20}


def test_a_student_whom_release_0_1_dropped_from_the_csv_is_found():
    sheet = shutil.copytree(SAVED / "0.1.0", Path("out")) / "gradebook.csv"
    sheet.write_bytes(b"".join(sheet.read_bytes().splitlines(keepends=True)[:2]))
    assert scores() == {"=eve": 0, "ada": 100, "zoë": 70}


def test_two_students_files_of_one_name_are_two_rows(seen):
    for student, score in ("ada", 1), ("bob", 2), ("ada", 3):
        write(f"{student}/game.py", score)
        main(["grade", "knight", f"{student}/game.py", "--out", "out"])
    assert scores() == {"game": 3, "game (bob)": 2}


def test_an_override_outlives_a_regrade(grades):
    grades.override("2", 77.5, "=Talked to <b>him</b>")
    grades.write("out")
    write("class/bob_LATE_2_11_game.py", 30)
    for book in grade_class("knight", "class", out="out"), Gradebook.read("out"):
        row = pickle.loads(pickle.dumps(book)).to_pandas().loc["bob"]
        assert (row.score, row.machine_score, row.note) == (77.5, 30, "=Talked to <b>him</b>")
    page = Path("out/bob/feedback.html").read_text("utf-8")
    assert "77.5 of 100" in page
    assert "Talked" not in page
    assert json.loads(Path("out/bob/results.json").read_text())["score"] == 77.5
    assert "'=Talked" in Path("out/gradebook.csv").read_text("utf-8")
    assert "&lt;b&gt;him" in Path("out/index.html").read_text("utf-8")


def test_writing_undoes_nothing_that_is_later(grades):
    other = Gradebook.read("out")
    other.override("ada", 50)
    other.write("out")
    write("class/bob_LATE_2_11_game.py", 30)
    grade_class("knight", "class", out="out")
    grades.write("out")
    assert scores() == {"ada": 50, "bob": 30}
    grades.override("ada", None)
    grades.write("out")
    other.write("out")
    assert scores() == {"ada": 10, "bob": 30}


def test_a_wrong_override_is_refused(grades):
    with pytest.raises(bw.BoardwrightError, match="no student 'Ada'; try 'ada'"):
        grades.override("Ada", 1)
    for score in -1, float("nan"):
        with pytest.raises(bw.BoardwrightError, match="score must be"):
            grades.override("ada", score)


def test_trouble_keeps_the_earlier_grade_and_is_tried_again(grades, monkeypatch):
    write("class/bob_LATE_2_11_game.py", 30)
    write("class/cy_3_12_game.py", 40)
    with monkeypatch.context() as broken:
        broken.setattr(_graders._BuiltIn, "grade", lambda *_: 1 / 0)
        table = grade_class("knight", "class", out="out").to_pandas()
    assert table[["score", "needs_person"]].values.tolist() == [[10, False], [20, True], [0, True]]
    assert table.loc["cy", ["loads", "every_line"]].isna().all()
    table = grade_class("knight", "class", out="out").to_pandas()
    assert (table["score"].tolist(), table["needs_person"].any()) == ([10, 30, 40], False)


def test_another_assignment_needs_another_folder(grades):
    with pytest.raises(bw.BoardwrightError, match="has the grades of 'knight'"):
        grade_class("funky", "class", out="out")
    assert Gradebook.read("out") == grades


def test_an_edited_csv_is_kept(grades):
    Path("out/gradebook.csv").write_text("my own work")
    with pytest.warns(UserWarning, match="is kept as gradebook.earlier-1.csv"):
        grades.write("out")
    assert Path("out/gradebook.earlier-1.csv").read_text() == "my own work"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 9', "format version 9"),
        ('"row"', '"wor"', "lacks 'row'"),
        ('"Report"', '"Path"', "lacks 'Path'"),
        ('"page": "ada"', '"page": "../ada"', "no folder's name"),
        ("{", "", "cannot be read"),
    ],
)
def test_a_damaged_file_is_named(grades, old, new, cause):
    path = Path("out/_grades/ada.json")
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(bw.BoardwrightError, match=cause) as error:
        grade_class("knight", "class", out="out")
    assert "ada.json" in str(error.value)


@pytest.mark.parametrize("name", GAMES)
def test_a_checks_game_is_saved_whole_or_as_its_picture(name):
    game = GAMES[name]()
    report = Report("own", "ada", (Check("play", "failed", "é", 0, 1, game),), "faulty", 0)
    Gradebook({"ada": report}).write("out")
    again = Gradebook.read("out")["ada"]
    assert again == report
    if isinstance(game, bw.TurnGame):  # A gradebook names no class of the user's own.
        assert again["play"].game is None
        assert game.picture()._repr_html_() in again.to_html()
    else:
        assert snapshot(again["play"].game) == snapshot(game)


def test_an_override_keeps_the_work_that_it_was_set_for():
    row = Gradebook.read(SAVED / "0.4.0").to_pandas().loc["ben"]
    assert (row.score, row.machine_score, row.needs_person, row.note) == (80, 100, True, "Nearly")


def test_a_mended_grade_keeps_its_terms_and_what_it_stands_for():
    grades = Gradebook.read(SAVED / "0.5.0")
    assert (scores(grades), grades["ben"].score) == ({"ben": 90}, 100)
    grades.override("ben", None)
    grades.write("out")
    assert "other options (hints) than the class" in Path("out/index.html").read_text("utf-8")
    assert "graded separately" in Path("out/ben/feedback.html").read_text("utf-8")


def test_format_1_opens():
    grades = Gradebook.read(SAVED / "format-1")
    assert scores(grades) == {"ada": 100, "roe": 85, "zoë": 70}
    assert grades.to_pandas().loc["zoë", ["id", "late"]].tolist() == ["12", True]
    assert grades.to_pandas().loc["roe", "note"] == "Read it at the link"
    assert grades.faults() == {"stops short": ["zoë"]}
    assert grades["zoë"]["every_line"].game.position == (3, 7)
    assert "<img" in grades["zoë"].to_html()
    assert list(grades.left_out) == ["notes.txt"]


def test_a_folder_of_release_0_1_opens_and_is_not_overwritten(seen):
    shutil.copytree(SAVED / "0.1.0", "out")
    assert scores() == {"=eve": 0, "ada": 100, "zoë": 70}
    assert "short of the corner" in Gradebook.read("out")["zoë"]["every_line"].message
    sheet, page = Path("out/gradebook.csv"), Path("out/zoë/feedback.html").read_bytes()
    sheet.write_bytes(edited := sheet.read_bytes().replace(b"faulty,70", b"faulty,75"))
    shutil.rmtree("out/_eve")
    Path("out/ada").rename("out/ada, seen")
    write("class/ada_1_10_game.py", 10)
    with pytest.warns(UserWarning, match="is from an earlier release") as told:
        grade_class("knight", "class", out="out")
    assert "FALLEN for ada (100 to 10)" in str(told[-1].message)
    assert Gradebook.read("out/gradebook.earlier-1")["ada"].score == 100
    assert scores() == {"=eve": 0, "ada": 10, "zoë": 75}
    assert Path("out/gradebook.earlier-1.csv").read_bytes() == edited
    assert Path("out/zoë/feedback.html").read_bytes() == page
    assert len(list(Path("out").glob("*/feedback.html"))) == 3


def until(holds):
    deadline = time.monotonic() + 90
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def working_in(place):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if str(place) in str((process / "cwd").readlink()):
                found.append(process.name)
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("assignment", "stop"),
    [("knight", "SIGINT"), ("knight", "SIGTERM"), ("knight", "SIGKILL"), ("test_it.py", "SIGKILL")],
)
def test_a_signal_costs_only_the_grade_under_way(assignment, stop, jdk, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    folder(Path(), {"test_it.py": HARNESS, "helper.py": "WINNER = 1", "course/data.txt": ""})
    hand_in(Path("class/ada"), "knight/marker.py")
    hangs = f"""public class Game {{
        public Game(java.util.Random r) throws Exception {{
            new java.io.File("{tmp_path / "hanging"}").createNewFile();
            new java.util.concurrent.Semaphore(0).acquire();
        }}
        public int play() {{ return 1; }}
    }}"""
    folder(Path(), {"class/bob/Game.java": hangs})
    arguments = ["grade", assignment, "class", "--out", "out", "--jobs", "1", "--timeout", "600"]
    with subprocess.Popen(
        [sys.executable, "-m", "boardwright", *arguments],
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            until(Path("hanging").exists)
            assert working_in(scratch)
        finally:
            run.send_signal(signal.Signals[stop])
    until(lambda: not working_in(scratch) and not any(scratch.iterdir()))
    saved = Gradebook.read("out")
    assert (list(saved), list(saved.left_out)) == (["ada"], ["bob"])

    hand_in(Path("class/bob"), "knight/Marker.java")
    assert main(arguments) == 0
    again = Gradebook.read("out")
    assert (again["ada"].seconds, again.left_out) == (saved["ada"].seconds, {})


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_file_that_is_written_again_keeps_its_permissions(grades):
    (sheet := Path("out/gradebook.csv")).chmod(0o600)
    grade_class("knight", "class", out="out")
    assert sheet.stat().st_mode & 0o777 == 0o600


def test_a_student_whose_call_lacked_something_is_tried_again(monkeypatch):
    tries = []

    def lacking(grader, name, paths):
        tries.append(name)
        report = grader.ungraded(name, "")
        doubt = report.checks[0]._with(kind=General.CAUSE_UNKNOWN.label)
        return Report._of("knight", name, [doubt], 0)

    monkeypatch.setattr(_graders._BuiltIn, "grade", lacking)
    write("class/ada/game.py", 10)
    for _ in range(2):
        grade_class("knight", "class", out="out")
    assert tries == ["ada", "ada"]


def test_points_lost_beside_a_file_that_cannot_be_read_need_a_person(grades):
    folder(Path("class"), {"ada_1_12_hw.zip": "damaged"})
    for _ in range(2):
        table = grade_class("knight", "class", out="out").to_pandas()
        assert table["needs_person"].to_dict() == {"ada": True, "bob": False}
        assert "Points were lost, and not all" in Path("out/index.html").read_text("utf-8")


def test_a_mended_copy_stands_where_a_row_knows_only_the_file_that_cannot_be_read(seen):
    write("class/ada_1_10_game.py", 10)
    folder(Path("class"), {"ada_1_11_hw.zip": "damaged"})
    grade_class("knight", "class", out="out")
    store, [error] = Store(Path("out")), read_sources([Path("class")]).unread.values()
    mended = replace(store.rows["ada"], work="mended", superseded=marking._digest(error))
    store.save("ada", replace(mended, report=replace(mended.report, score=90)), regraded=True)
    assert scores(grade_class("knight", "class", out="out")) == {"ada": 90}
