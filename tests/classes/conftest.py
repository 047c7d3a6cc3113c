import pytest

from boardwright.grading import Check, Report, _graders
from boardwright.grading._files import read_sources


@pytest.fixture
def seen(monkeypatch):
    """Puts a quick judge in place of ours, and lists whom it grades. A file's text is its score."""
    students = []

    def grade(self, name, paths):
        students.append(name)
        texts = list(read_sources(paths).values())
        score = int(texts[-1].rpartition("#")[2]) if texts else 0
        status, verdict = ("passed", "correct") if score == 100 else ("failed", "faulty")
        return Report("knight", name, (Check("all", status, "", score, 100),), verdict, score)

    monkeypatch.setattr(_graders._BuiltIn, "grade", grade)
    return students
