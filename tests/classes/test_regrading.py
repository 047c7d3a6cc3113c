"""A grade that may not be the one that is meant is never passed on in silence."""

import json
import warnings
from pathlib import Path

import pytest

from boardwright.cli import main
from boardwright.grading import Check, Gradebook, Report, _graders, grade_class
from boardwright.grading._classroom import marking
from boardwright.grading._files import read_sources
from support.submissions import folder


def write(path, score):
    folder(Path(), {path: f"class Game: pass #{score}"})


def waiting():
    return [name for name, row in Gradebook.read("out")._rows.items() if row.doubts]


def text(name):
    return Path("out", name).read_text("utf-8")


def regrade(**options):
    return grade_class("knight", "class", out="out", **options)


def override(student, score):
    grades = Gradebook.read("out")
    grades.override(student, score)
    grades.write("out")


def edit(student, *dropped, version=2, **fields):
    saved = json.loads(text(f"_grades/{student}.json"))
    state = saved["row"]["tuple"][1]["dict"] | fields
    saved["row"]["tuple"] = version, {"dict": {k: v for k, v in state.items() if k not in dropped}}
    Path(f"out/_grades/{student}.json").write_text(json.dumps(saved))


def save_as_release_0_3(student):
    added = "decided_work", "decided_max", "terms", "superseded_release", "mismatch"
    edit(
        student,
        *added,
        "decided_caution",
        "delay",
        "delayed_work",
        version=1,
        fingerprint="of that release",
    )


@pytest.fixture(autouse=True)
def _graded(tmp_path, monkeypatch, seen):
    """Without `hints`, which stands for any option, the judge gives 60 at most."""
    monkeypatch.chdir(tmp_path)
    quick = _graders._BuiltIn.grade

    def grade(self, name, paths):
        score = min(quick(self, name, paths).score, 100 if self._options.hints else 60)
        most = 100 + sum(self._options.points.values())
        status, verdict = ("passed", "correct") if score == most else ("failed", "faulty")
        check = Check("all", status, "The real fault.", score, most)
        return Report("knight", name, (check,), verdict, score)

    monkeypatch.setattr(_graders._BuiltIn, "grade", grade)
    for number, (name, score) in enumerate({"ada": 100, "ben": 70, "cy": 0}.items(), 1):
        write(f"class/{name}_{number}_1{number}_game.py", score)
    regrade(hints=True)


@pytest.mark.parametrize("name", ["other.py", "game-1.py"])
@pytest.mark.parametrize(("other", "expected"), [(70, []), (50, ["ben"])])
def test_points_lost_beside_a_different_copy_need_a_person(name, other, expected):
    write(f"class/ben_2_20_{name}", other)
    write("class/ada_1_1_old.py", 5)
    for _ in range(2):
        regrade(hints=True)
        assert waiting() == expected
        assert text("index.html").count(f"game.py and {name}") == len(expected)


def test_so_do_those_of_a_mended_folder_after_the_class_is_graded_again():
    write("mended/cy/game.py", 10)
    write("mended/cy/old/game.py", 20)
    main(["grade", "knight", "mended/cy", "--out", "out", "--hints"])
    regrade(hints=True)
    assert waiting() == ["cy"]


def test_one_student_graded_without_the_classs_options_needs_a_person(capsys):
    write("mended/cy/game.py", 100)
    command = ["grade", "knight", "mended/cy", "--out", "out"]
    for _ in range(2):
        main(command)
        told = capsys.readouterr()
        assert "other options (hints)" in told.err
        assert "Needs a person" in told.out
        assert waiting() == ["cy"]
    assert Gradebook.read("out/gradebook.earlier-1")["cy"].score == 0
    assert not Path("out/gradebook.earlier-2").exists()
    main([*command, "--hints"])
    assert (waiting(), Gradebook.read("out")["cy"].score) == ([], 100)


def test_a_class_graded_with_other_options_keeps_its_earlier_grades():
    with pytest.warns(UserWarning, match=r"(?s)FALLEN for ada .*ben .*gradebook\.earlier-1"):
        assert regrade()["ada"].score == 60
    assert Gradebook.read("out/gradebook.earlier-1")["ada"].score == 100
    assert waiting() == []
    with warnings.catch_warnings(action="error"):
        regrade()


def test_a_row_that_stays_behind_is_named():
    Path("class/cy_3_13_game.py").unlink()
    with pytest.warns(UserWarning, match="not graded alike: earlier grades stay for cy"):
        regrade()


@pytest.mark.parametrize("fields_are_saved", [True, False])
def test_new_work_under_an_override_needs_a_person(fields_are_saved):
    override("ben", 80)
    if not fields_are_saved:
        save_as_release_0_3("ben")
    assert waiting() == []
    write("class/ben_2_12_game.py", 100)
    Path("export.csv").write_text("Student,ID,Race\nA,1,\nB,2,\nC,3,\n")
    with pytest.warns(UserWarning, match="needs a person: ben"):
        regrade(hints=True).to_canvas("export.csv", "Race", "marks.csv")
    assert "gives 100 now, and gave 70 when the score was set" in text("index.html")
    assert "80 of 100 points so far" in text("ben/feedback.html")
    override("ben", 80)
    assert waiting() == []
    assert "so far" not in text("ben/feedback.html")


def test_so_does_new_work_with_the_same_score():
    override("cy", 50)
    write("class/cy_3_13_game.py", "00")
    regrade(hints=True)
    assert waiting() == ["cy"]


def test_and_another_total():
    override("ben", 80)
    with pytest.warns(UserWarning, match="other options"):
        regrade(hints=True, points={"every_line": 20})
    assert waiting() == ["ben"]
    assert "from 100 to 120" in text("index.html")


def test_regrading_one_student_tells_of_the_override(capsys):
    override("cy", 60)
    write("mended/cy/game.py", 100)
    main(["grade", "knight", "mended/cy", "--out", "out", "--hints"])
    assert "The score that counts is 60/100" in capsys.readouterr().out


def test_a_bonus_is_given_with_a_warning():
    with pytest.warns(UserWarning, match="160 out of 100"):
        override("cy", 160)
    assert json.loads(text("cy/results.json"))["score"] == 160


def test_a_student_whose_mark_is_held_is_told_so():
    folder(Path("class"), {"ben_2_20_photos.zip": "damaged"})
    told = str(regrade(hints=True)).partition("ben")[2].partition("cy")[0]
    assert "The real fault." in told
    assert "photos.zip" in told
    assert "70 of 100 points so far" in text("ben/feedback.html")
    assert "waiting for a person" in json.loads(text("ben/results.json"))["output"]


def test_a_damaged_zip_has_the_digest_that_saved_gradebooks_hold():
    folder(Path("class"), {"photos.zip": "damaged"})
    [error] = read_sources([Path("class")]).unread.values()
    cause = "photos.zip is not a zip that can be read: File is not a zip file"
    assert marking._digest(error) == marking._digest(
        type("UnreadableError", (Exception,), {})(cause)
    )


def mend(score=100):
    write("mended/cy/game.py", score)
    main(["grade", "knight", "mended/cy", "--out", "out", "--hints"])


@pytest.mark.filterwarnings("ignore:.*another release")
@pytest.mark.parametrize("is_mended_first", [False, True])
@pytest.mark.parametrize("digest", [None, "made otherwise", ""])
def test_a_mended_grade_outlives_an_upgrade(digest, is_mended_first, monkeypatch):
    if digest is not None:
        edit("cy", work=digest)
    if not is_mended_first:
        mend()
    monkeypatch.setattr(marking, "__version__", "99")
    if is_mended_first:
        mend()
    for _ in range(2):
        assert regrade(hints=True)["cy"].score == 100
        assert waiting() == ([] if is_mended_first and digest is None else ["cy"])
        assert text("index.html").count("may have changed") == (digest is not None)
        assert text("index.html").count("another release") == (not is_mended_first)
    mend()
    assert (regrade(hints=True)["cy"].score, waiting()) == (100, [])


def test_a_file_added_beside_a_damaged_zip_is_a_change_of_the_download():
    Path("class/cy_3_13_game.py").rename("class/cy_3_13_hw.zip")
    regrade(hints=True)
    mend()
    write("class/cy_3_14_game.py", 45)
    with pytest.warns(UserWarning, match=r"cy \(100 to 45\)"):
        regrade(hints=True)


def test_a_mended_grade_on_other_terms_needs_a_person_until_they_are_the_classs():
    mend()
    with pytest.warns(UserWarning, match=r"with other options \(hints, seeds\) than this run"):
        regrade(seeds=[1])
    assert waiting() == ["cy"]
    assert "graded with other options (hints, seeds) than the class" in text("index.html")
    with pytest.warns(UserWarning, match="other options"):
        regrade(hints=True)
    assert waiting() == []


def test_a_new_release_is_not_taken_for_other_options(monkeypatch):
    monkeypatch.setattr(marking, "__version__", "99")
    with pytest.warns(UserWarning, match="with another release of boardwright than this run"):
        regrade(hints=True)


def test_a_mended_grade_is_not_replaced_in_silence():
    mend()
    write("class/cy_3_13_game.py", 45)
    with pytest.warns(UserWarning, match=r"(?s)^The download.* cy\..*cy \(100 to 45\)"):
        regrade(hints=True)
    assert Gradebook.read("out/gradebook.earlier-1")["cy"].score == 100


def test_nor_is_any_higher_grade(capsys):
    write("mended/ben/game.py", 95)
    write("mended/cy/game.py", 90)
    grade_class("knight", "mended", out="out", hints=True)
    main(["grade", "knight", "class/cy_3_13_game.py", "--out", "out", "--hints"])
    assert "FALLEN for cy (90 to 0)" in capsys.readouterr().err
    with pytest.warns(UserWarning, match=r"FALLEN for ben \(95 to 70\)\."):
        regrade(hints=True)
    assert Gradebook.read("out/gradebook.earlier-1")["cy"].score == 90
    assert Gradebook.read("out/gradebook.earlier-2")["ben"].score == 95


def test_a_mended_grade_that_has_to_stay_is_not_said_to_be_replaced(monkeypatch):
    mend()
    write("class/cy_3_13_game.py", "no score")
    with warnings.catch_warnings(action="error"):
        assert regrade(hints=True)["cy"].score == 100
    assert (waiting(), Path("out/gradebook.earlier-1").exists()) == (["cy"], False)


@pytest.mark.filterwarnings("ignore:.*another release")
@pytest.mark.parametrize("cause", ["an upgrade", "trouble"])
def test_an_override_does_not_hide_new_work_that_was_not_graded(cause, monkeypatch):
    mend(50)
    override("cy", 40)
    write("class/cy_3_13_game.py", "no score" if cause == "trouble" else 100)
    if cause == "an upgrade":
        monkeypatch.setattr(marking, "__version__", "99")
    for _ in range(2):
        regrade(hints=True)
        assert waiting() == ["cy"]
    override("cy", 40)
    regrade(hints=True)
    assert waiting() == []


@pytest.mark.filterwarnings("ignore:.*other options")
def test_a_latecomer_waits_no_longer_once_the_class_is_graded_alike():
    write("late/dee/game.py", 80)
    main(["grade", "knight", "late/dee", "--out", "out"])
    assert waiting() == ["dee"]
    regrade()
    assert waiting() == []


@pytest.fixture
def stopped(monkeypatch):
    """Runs over the class with the options that it is given, and is stopped after ada."""
    grade = _graders._BuiltIn.grade

    def until_ben(self, name, paths):
        if name != "ada":
            raise KeyboardInterrupt
        return grade(self, name, paths)

    def run(**options):
        with monkeypatch.context() as patch:
            patch.setattr(_graders._BuiltIn, "grade", until_ben)
            with pytest.raises(KeyboardInterrupt):
                regrade(jobs=1, **options)

    return run


@pytest.mark.filterwarnings("ignore:.*other options")
def test_a_stopped_run_marks_a_mended_grade_until_the_next_is_through(stopped):
    mend()
    stopped()
    assert waiting() == ["ben", "cy"]
    write("class/cy_3_13_game.py", 5)
    stopped()
    write("class/cy_3_13_game.py", 0)
    assert (regrade(hints=True)["cy"].score, waiting()) == (100, [])


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_mend_of_an_upload_that_was_not_graded_stands(stopped, is_stopped):
    write("class/cy_3_13_game.py", 10 if is_stopped else "no score")
    (stopped if is_stopped else regrade)(hints=True)
    mend(90)
    assert (regrade(hints=True)["cy"].score, waiting()) == (90, [])


def test_an_override_answers_only_the_ungraded_upload_that_it_was_set_for():
    for upload in "no score", "still none":
        write("class/cy_3_13_game.py", upload)
        regrade(hints=True)
        assert waiting() == ["cy"]
        override("cy", 40)
        regrade(hints=True)
        assert waiting() == []


def test_a_run_that_is_stopped_leaves_no_old_grade_unmarked(stopped):
    with pytest.warns(UserWarning, match="FALLEN for ada"):
        stopped()
    assert waiting() == ["ben", "cy"]
    earlier = Gradebook.read("out/gradebook.earlier-1").to_pandas()
    assert (earlier.score.tolist(), earlier.needs_person.any()) == ([100, 70, 0], False)
    with pytest.warns(UserWarning, match="other options"):
        assert regrade(hints=True)["ada"].score == 100
    assert waiting() == []


def test_a_gradebook_that_was_read_earlier_undoes_nothing_of_a_later_run():
    grades = Gradebook.read("out")
    Path("class/ada_1_11_game.py").rename("class/ada_LATE_1_21_game.py")
    Path("class/cy_3_13_game.py").unlink()
    write("class/cy_LATE_3_23_game.py", 30)
    regrade(hints=True)
    grades.override("ben", 80)
    grades.write("out")
    saved = Gradebook.read("out").to_pandas()
    assert (saved.late.tolist(), saved.score.tolist()) == ([True, False, True], [100, 80, 30])


def test_nor_does_it_give_its_old_marks_in_silence():
    grades = Gradebook.read("out")
    Path("export.csv").write_text("Student,ID,Race\nA,1,\nB,2,\nC,3,\n")
    grades.override("ada", 99)
    with warnings.catch_warnings(action="error"):
        grades.to_canvas("export.csv", "Race", "marks.csv")
    write("class/cy_3_13_game.py", 30)
    write("class/dee_4_14_game.py", 30)
    regrade(hints=True)
    with pytest.warns(UserWarning, match="has later grades for cy and dee,"):
        grades.to_canvas("export.csv", "Race", "marks.csv")


def test_writing_lower_grades_keeps_the_earlier_ones():
    with pytest.warns(UserWarning, match=r"FALLEN for ada \(100 to 60\), ben \(70 to 60\)\."):
        grade_class("knight", "class").write("out")
    Gradebook.read("out/gradebook.earlier-1").write("restored")
    assert Gradebook.read("restored")["ada"].score == 100


def test_the_pages_say_that_a_mended_copy_was_graded():
    mend()
    regrade(hints=True)
    for page in "cy/feedback.html", "cy/results.json", "index.html":
        assert text(page).count("graded separately") == 1
    assert "separately" not in text("ben/feedback.html")


def test_a_mistyped_folder_adds_no_student_in_silence(capsys):
    write("mended/cyy/game.py", 90)
    main(["grade", "knight", "mended/cyy", "--out", "out", "--hints"])
    assert "no row 'cyy', so this adds a student" in capsys.readouterr().err


def test_an_override_of_release_0_3_stands_until_the_grade_next_changes():
    override("ben", 80)
    edit("ben", overridden=10)
    save_as_release_0_3("ben")
    assert waiting() == []
    regrade(hints=True)
    assert waiting() == []
    write("class/ben_2_12_game.py", "070")
    regrade(hints=True)
    assert waiting() == ["ben"]


def test_every_score_that_falls_is_told():
    for number in range(4, 9):
        write(f"class/s{number}_{number}_1{number}_game.py", 90)
    regrade(hints=True)
    with pytest.warns(UserWarning, match=r"ada \(100 to 60\), .*s8 \(90 to 60\)"):
        regrade()


def test_a_file_that_may_be_replaced_but_not_written_to_is_replaced(monkeypatch):
    write("class/cy_3_13_game.py", 45)
    monkeypatch.setattr("os.access", lambda *_, **__: False)
    regrade(hints=True)
    assert ",45," in text("gradebook.csv")
