"""A pytest file as an assignment."""

import json
import textwrap

import pytest

import boardwright as bw
from boardwright.cli import main
from boardwright.grading import grade, grade_class
from support.submissions import hand_in, not_passed

PYTHON = "knight/marker.py"
KNIGHT = """
pytestmark = pytest.mark.assignment("knight", visibility={"every_line": "after_due_date"})

def test_check(graded_check):
    graded_check.assert_passed()

@pytest.mark.points(amount=5, visibility="hidden")
def test_secret(submission):
    assert submission.new("Game", submission.generator(1)).play() == 1
"""


@pytest.fixture
def harness(tmp_path):
    def write(text, **files):
        (folder := tmp_path / "course").mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name.replace("_", ".")).write_text(content)
        path = folder / "test_it.py"
        path.write_text("import unittest\nimport pytest\n" + textwrap.dedent(text))
        return path

    return write


def test_our_checks_keep_their_names_and_their_findings(harness, tmp_path):
    path = hand_in(tmp_path / "ada", PYTHON, {"self.position == (7, 7)": "7 in self.position"})
    report, plain = grade(harness(KNIGHT), path), grade("knight", path)
    assert [c.name for c in report.checks] == [*(c.name for c in plain.checks), "test_secret"]
    assert (report.assignment, report.verdict, report.score) == (
        "knight",
        "faulty",
        plain.score + 5,
    )
    ours, theirs = report["every_line"], plain["every_line"]
    assert (ours.message, ours.line, ours.game.position) == (theirs.message, theirs.line, (3, 7))
    shown = {t["extra_data"]["check"]: t["visibility"] for t in report.to_gradescope()["tests"]}
    assert (shown["every_line"], shown["test_secret"]) == ("after_due_date", "hidden")


def test_a_class_and_the_command_take_a_harness_and_outweigh_its_options(harness, tmp_path):
    hand_in(tmp_path / "class" / "ada", PYTHON)
    hand_in(
        tmp_path / "class" / "bea", PYTHON, {"def play(self):": "def play(self):\n        return 1"}
    )
    grades = grade_class(harness(KNIGHT), tmp_path / "class", points={"test_secret": 1, "loads": 0})
    assert [(report.score, report.max_score) for report in grades.values()] == [(96, 96), (0, 96)]
    results = tmp_path / "results.json"
    arguments = [harness(KNIGHT), tmp_path / "class" / "ada", "--results", results]
    assert main(["grade", *map(str, arguments)]) == 0
    assert json.loads(results.read_text())["score"] == 105


@pytest.mark.usefixtures("installed_plugins")
def test_each_way_for_a_test_to_end(harness, tmp_path):
    text = """
        pytestmark = [pytest.mark.assignment("knight"), pytest.mark.points(1)]

        class TestParts(unittest.TestCase):
            def test_subtests(self):
                for number in (1, 2, 3):
                    with self.subTest(number):
                        self.assertNotEqual(number, 2)

        def test_crash(submission):
            submission.new("Game", None).play()

        def test_missing(submission):
            submission.new("Game", None).undo()

        def test_bug():
            {}["key"]

        def test_person():
            pytest.skip("style")

        @pytest.mark.skip
        def test_left_out(): ...

        def test_fine(): ...

        @pytest.fixture
        def absent():
            pytest.skip("no database")

        def test_needs(absent): ...
    """
    (harness(text).parent / "pytest.ini").write_text("[pytest]\naddopts = -x")
    report = grade(harness(text), hand_in(tmp_path / "ada", PYTHON))
    assert [(check.name, check.status) for check in report.checks] == [
        ("test_subtests", "failed"),
        ("test_crash", "failed"),
        ("test_missing", "failed"),
        ("test_bug", "unverified"),
        ("test_person", "unverified"),
        ("test_fine", "passed"),
        ("test_needs", "unverified"),
    ]
    assert (report.score, report["test_crash"].file, report["test_crash"].line) == (
        1,
        "Game.py",
        15,
    )


def test_a_doubt_stays_a_doubt_when_the_whole_report_is_asserted(harness, tmp_path):
    text = """
        @pytest.mark.assignment("knight")
        def test_all(grade_report):
            grade_report.assert_correct()
    """
    path = hand_in(tmp_path / "ada", PYTHON, {"STEPS =": "import no_such_library\nSTEPS ="})
    assert grade(harness(text), path).verdict == "unverified"


def test_expecting_an_exception_earns_nothing_from_code_that_does_not_compile(harness, tmp_path):
    text = """
        @pytest.mark.assignment("stack")
        @pytest.mark.points(3)
        def test_refuses(submission):
            with pytest.raises(AssertionError):
                submission.new("Stack").pop()
    """
    (path := tmp_path / "stack.py").write_text("class Stack:\n    def pop(self): raise IndexError")
    assert grade(harness(text), path).score == 3
    for method, kind in [
        ("def pop(self) raise IndexError", "compile error"),
        ("def push(self): raise IndexError", "missing member"),
        ("def pop(self): input()", "crash in a test"),
    ]:
        path.write_text(f"class Stack:\n    {method}")
        assert grade(harness(text), path)["test_refuses"].kind == kind


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "Coin.java",
            """class Coin { int n; Coin(int n) { this.n = n; }
            public String toString() { return n + "p"; }
            public boolean equals(Object other) { return ((Coin) other).n == n; } }""",
        ),
        (
            "coin.py",
            """class Coin:
            def __init__(self, n): self.n = n
            def __str__(self): return f"{self.n}p"
            def __eq__(self, other): return other.n == self.n""",
        ),
    ],
)
def test_text_equality_and_assignment_reach_the_students_object(tmp_path, jdk, name, text):
    (tmp_path / name).write_text(text)
    with bw.grading.Submission("coins", tmp_path) as submission:
        five, other = submission.new("Coin", 5), submission.new("Coin", 2)
        assert five != other
        other.n = 5
        assert (five == other, str(other)) == (True, "5p")


def test_a_long_computation_is_limited_by_the_clock_alone(tmp_path, jdk):
    (tmp_path / "Sum.java").write_text(
        "class Sum { long of(int n) { long s = 0; for (int i = 0; i < n; i++) s += i; return s; } }"
    )
    with bw.grading.Submission("sums", tmp_path, timeout=120) as submission:
        assert submission.new("Sum").of(201_000_000) == 201_000_000 * 200_999_999 // 2


def test_a_case_has_its_own_points_and_a_failure_shows_no_internals(harness, tmp_path):
    text = """
        pytestmark = pytest.mark.assignment("knight")
        secret = pytest.param(2, marks=pytest.mark.points(7, visibility="hidden"))

        @pytest.mark.points(2)
        @pytest.mark.parametrize("winner", [1, secret])
        def test_wins(submission, winner):
            assert submission.new("Game", submission.generator(1)).play() == winner
    """
    shown, hidden = grade(harness(text), hand_in(tmp_path / "ada", PYTHON)).checks
    assert (shown.score, hidden.max_score, hidden.visibility) == (2, 7, "hidden")
    assert "1 = play()" in hidden.message
    assert "0x" not in hidden.message


BANK = {
    "java": {
        "Bank.java": """import java.util.*; import java.nio.file.*;
            class Bank { static int opened; Map<String, Integer> sums = new TreeMap<>();
            Bank() { opened++; }
            String put(int n) { return "number"; }  String put(String s) { return "text"; }
            Map<String, Integer> load(List<String> names) throws Exception {
                for (String name : names) sums.put(name,
                    Integer.valueOf(Files.readString(Path.of("rate.txt"))));
                Files.delete(Path.of("rate.txt"));
                return sums; } }""",
        "Alone.java": "class Alone { int answer = 42; }",
        "Draft.java": "class Draft { oops }",
    },
    "python": {
        "bank.py": textwrap.dedent("""
            import os
            class Bank:
                opened = 0
                def __init__(self): Bank.opened += 1
                def put(self, x): return "text" if isinstance(x, str) else "number"
                def load(self, names):
                    names.sort()
                    sums = {name: int(open("rate.txt").read()) for name in names}
                    os.remove("rate.txt")
                    return sums"""),
        "alone.py": "class Alone:\n    answer = 42",
        "draft.py": "class Draft: oops(",
    },
}


@pytest.mark.parametrize("language", BANK)
def test_an_assignment_of_the_instructors_own(harness, tmp_path, jdk, language):
    text = """
        pytestmark = [pytest.mark.assignment("bank", given="rate.txt"), pytest.mark.points(2)]

        @pytest.mark.parametrize("again", [1, 2])
        def test_starts_afresh(submission, again):
            bank = submission.new("Bank")
            assert (bank.opened, bank.put(1), bank.put("1")) == (1, "number", "text")
            assert bank.load(["b", "a"]) == {"a": 7, "b": 7}

        def test_another_file(submission):
            assert submission.new("Alone").answer == 42
            assert len(submission.sources) == 3

        def test_broken_file(submission):
            submission.new("Draft")
    """
    (student := tmp_path / "ada").mkdir()
    for name, content in BANK[language].items():
        (student / name).write_text(content)
    report = grade(harness(text, rate_txt="7"), student)
    assert (report.assignment, report.score, not_passed(report)) == (
        "bank",
        6,
        ["test_broken_file"],
    )


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("def test_it(): ...", {}, "grades nothing"),
        ("def test_it(:", {}, "SyntaxError"),
        (KNIGHT.replace("amount=5", "worth=5"), {}, r"the marker is points\(amount\)"),
        (KNIGHT.replace('"hidden"', '"secret"'), {}, "visibility must be one of"),
        (KNIGHT.replace("visibility={", "hide={"), {}, "no option 'hide'"),
        (
            KNIGHT.replace('"knight"', '"knigt"')
            .replace("every_line", "")
            .replace('{"": "after_due_date"}', "{}"),
            {},
            "none for 'knigt'",
        ),
        (KNIGHT, {"points": {"test_gone": 1}}, "no test 'test_gone'"),
    ],
    ids=["no marker", "syntax", "points", "visibility", "option", "name", "override"],
)
def test_a_broken_harness_is_refused_and_fails_no_student(harness, tmp_path, text, options, cause):
    hand_in(tmp_path / "class" / "ada", PYTHON)
    with pytest.raises(bw.BoardwrightError, match=cause):
        grade_class(harness(text), tmp_path / "class", **options)
