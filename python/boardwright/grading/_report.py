"""What grading gives back: the report that adds checks up."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from boardwright._saved import Record

from . import _feedback, _gradescope
from ._check import (
    Check,
    NotPassedError,
    Verdict,
    printable,
)


@dataclass(frozen=True)
class Report(Record):
    """The checks of one submission. ``report["name"]`` is the check of that name."""

    assignment: str
    """The assignment's name, such as "knight"."""
    name: str
    """The student, or else the name of the file or folder."""
    checks: tuple[Check, ...]
    """Every check of the assignment, in order."""
    verdict: Verdict
    """Of behaviour alone: checks of structure cost points and leave it as it is."""
    score: float
    """The sum of the checks' scores, or 0 for a knight submission that simulates nothing."""
    seconds: float = field(default=0.0, repr=False, compare=False)
    """How long the grading took."""

    @classmethod
    def _of(cls, assignment: str, name: str, checks: Sequence[Check], seconds: float) -> Self:
        """The report that adds these checks up."""
        statuses = {check.status for check in checks if check._weight != "structure"}
        verdict: Verdict = "unverified" if "unverified" in statuses else "correct"
        verdict = "faulty" if "failed" in statuses else verdict
        forfeited = any(c._weight == "essential" and c.status == "failed" for c in checks)
        score = 0 if forfeited else sum(check.score for check in checks)
        return cls(assignment, printable(name), tuple(checks), verdict, score, seconds)

    def _remarking(self, remark: str) -> Self:
        """The report with one more remark on the whole submission."""
        if not remark:
            return self
        first, remark = self.checks[0], printable(remark)
        message = f"{first.message} {remark}" if first.status == "passed" else first.message
        remarks = f"{first._remark} {remark}".lstrip()
        return replace(
            self, checks=(first._with(remark=remarks, message=message), *self.checks[1:])
        )

    @property
    def max_score(self) -> float:
        """The score of a submission that passes every check."""
        return sum(check.max_score for check in self.checks)

    def __getitem__(self, name: str) -> Check:
        if not isinstance(name, str):
            raise TypeError(f"a check's name must be a str, not {type(name).__name__}")
        for check in self.checks:
            if check.name == name:
                return check
        raise KeyError(f"no check {name!r}; there are {', '.join(c.name for c in self.checks)}")

    def assert_correct(self) -> None:
        """Raise AssertionError, with the whole report, unless the verdict is "correct"."""
        __tracebackhide__ = True
        if self.verdict != "correct":
            first = (
                t.check for t in _feedback.topics(self.checks) if t.check._weight != "structure"
            )
            raise NotPassedError(str(self), next(first, None))

    def to_gradescope(self) -> dict[str, Any]:
        """The contents of Gradescope's ``results.json``."""
        return _gradescope.results(self)

    def to_html(self) -> str:
        """Feedback for the student: a page with the first fault on top, and no hidden check."""
        return _feedback.page(self)

    def __str__(self) -> str:
        return _feedback.text(self)

    def _repr_html_(self) -> str:
        return _feedback.body(self, self.checks)
