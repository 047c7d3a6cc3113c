"""The instructor's page, and the marks that go back to Canvas."""

import csv
import io
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from boardwright import BoardwrightError
from boardwright.grading import Check, Gradebook, Report, grade_class
from support.submissions import folder

EXPORT = [
    ["Student", "ID", "SIS Login ID", "Section", "Quiz (5)", "Knight (77)", "Current Score"],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "10.00", "100.00", "(read only)"],
    ["Doe, Zoë", "1", "zdoe", "A; B", "007", "", "=1+1"],
    ["Doe, Zoë", "2", "zdoe2", "A", "EX", "12.00", " 3 "],
    ['Roe, "Al"', "3", "aroe", "A", "", "5.00", ""],
    ["Poe, Bo", "4", "bpoe", "A", "", "EX", ""],
    ["Moe, Cy", "5", "cmoe", "A", "", "9.00", ""],
    ["Loe, Di", "6", "dloe", "A", "", "", ""],
]
UNMARKED = {
    "only in Canvas": ["Moe, Cy"],
    "only in the gradebook": ["Cy", "gone"],
    "needs a person": ["roe"],
    "excused": ["poe"],
}


@pytest.fixture
def grades(tmp_path, monkeypatch, seen):
    monkeypatch.chdir(tmp_path)
    files = {
        "doe_1_10_game.py": "#100",
        "doe_2_11_game.py": "#20",
        "roe_3_link.html": "",
        "poe_4_12_game.py": "#40",
        "Cy_5_assignsubmission_file_game.py": "#50",
        "gone_9_13_game.py": "#90",
        "dloe/game.py": "#60",
    }
    grades = grade_class("knight", folder(Path("class"), files), out="out")
    grades.override("doe (2)", 72.5)
    return grades


def save(rows, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    Path("export.csv").write_bytes(text.getvalue().encode(encoding))


def marked(grades, column="Knight", delimiter=","):
    with pytest.warns(UserWarning, match="only in Canvas: Moe, Cy"):
        assert grades.to_canvas("export.csv", column, "marks.csv") == UNMARKED
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))


def filled(rows, half="72.5"):
    marks = {"zdoe": "100", "zdoe2": half, "dloe": "60"}
    return [[*r[:5], marks[r[2]], *r[6:]] if r[2:] and r[2] in marks else r for r in rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "dialect",
    [{}, {"lineterminator": "\n", "quoting": csv.QUOTE_ALL}, {"delimiter": "\t"}],
    ids=str,
)
def test_only_the_marks_change(grades, encoding, dialect):
    save(EXPORT, encoding, **dialect)
    assert marked(grades) == filled(EXPORT)


def test_semicolons_and_decimal_commas_stay(grades):
    rows = [["Grades"], [], *([cell.replace(".", ",") for cell in row] for row in EXPORT), [""] * 7]
    save(rows, delimiter=";")
    assert marked(grades, "knight (77)", ";") == filled(rows, "72,5")


def test_ids_that_became_numbers_and_rows_cut_short_still_match(grades):
    rows = [[r[0], f"{r[1]}.0" if r[1].isdigit() else r[1], *r[2:]] for r in EXPORT]
    rows[-1] = rows[-1][:4]
    save(rows)
    assert [row[5] for row in marked(grades)] == [row[5] for row in filled(EXPORT)]


def test_other_points_are_warned_of(grades):
    save(EXPORT)
    with pytest.warns(UserWarning, match="out of 100, and Canvas's out of 10"):
        grades.to_canvas("export.csv", "Quiz", "marks.csv")


@pytest.mark.parametrize(
    ("rows", "column", "path", "cause"),
    [
        (EXPORT, "Knigt", "marks.csv", "not among them: 'Quiz .5.', 'Knight .77.'$"),
        (EXPORT, "ID", "marks.csv", "not among them"),
        (EXPORT, "Current Score", "marks.csv", "not among them"),
        ([["Student", "ID", "A (1)", "A (2)"]], "A", "marks.csv", "fits several"),
        ([["Name", "A"]], "A", "marks.csv", "no row has the columns Student, ID"),
        (EXPORT, "Knight", "./export.csv", "another file"),
    ],
)
def test_a_wrong_call_writes_nothing(grades, rows, column, path, cause):
    save(rows)
    before = Path("export.csv").read_bytes()
    with pytest.raises(BoardwrightError, match=cause):
        grades.to_canvas("export.csv", column, path)
    assert (Path("export.csv").read_bytes(), Path("marks.csv").exists()) == (before, False)


def test_the_page_has_who_waits_the_spread_and_links_that_lead_somewhere(grades):
    grades.write("out")
    for page, start in (
        (Path("out/index.html").read_text("utf-8"), "out"),
        (grades._repr_html_(), ""),
    ):
        waiting = page.partition("Needs a person")[2].partition("<h3>")[0]
        assert re.findall(r">([^<]+)</a>", waiting) == ["roe"]
        assert "as text or as a link" in waiting
        assert "median is 66.25 and the mean 68.8, without the 1 waiting" in page
        links = {Path(start, unquote(link)) for link in re.findall(r'href="([^"]+)', page)}
        assert links == set(Path("out").glob("*/feedback.html"))


def test_faults_are_by_kind_and_commonest_first():
    def report(*kinds):
        checks = [Check(f"c{n}", "failed", "", 0, 1, kind=kind) for n, kind in enumerate(kinds)]
        checks.append(Check("d", "unverified", "", 0, 1, kind="missing library"))
        return Report("knight", "", tuple(checks), "faulty", 0)

    reports = {"a": report("crash", "crash", "not tried"), "b": report("stops", "crash")}
    faults = Gradebook(reports | {"c": report("stops"), "d": report("stops")}).faults()
    assert list(faults.items()) == [("stops", ["b", "c", "d"]), ("crash", ["a", "b"])]
