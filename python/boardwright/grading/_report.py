"""What grading gives back: checks, and the report that adds them up."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar, Literal, Self

from boardwright._saved import Record, insist
from boardwright.display import Picture

from . import _feedback, _gradescope
from ._findings import Status, Weight
from ._options import Visibility

Verdict = Literal["correct", "faulty", "unverified"]
Excerpt = tuple[str, int, int, str]
"""A file's name, the line that matters, the number of the first line shown, and the lines."""

_MAX_TEXT = 4_000
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """A submission's text, safe for a terminal and for saving as UTF-8."""
    return _UNPRINTABLE.sub("\ufffd", text[:_MAX_TEXT])


class NotPassedError(AssertionError):
    """Carries the check, so that a harness can tell a failure from a doubt."""

    def __init__(self, message: str, check: "Check | None" = None) -> None:
        super().__init__(message)
        self.check = check


class _Telling:
    """What only feedback needs of a check. It is saved, but is none of the dataclass's fields."""

    _title: str = ""
    _weight: Weight = "behaviour"
    _cause: str = ""
    """Equal for checks that one fault holds back."""
    _advice: str = ""
    """The end of the message, which is not for the student."""
    _remark: str = ""
    """On the submission as a whole. The first check carries it."""
    _code: tuple[Excerpt, ...] = ()
    _picture: Picture | None = None


@dataclass(frozen=True)
class Check(Record, _Telling):
    """One thing that was checked. An unverified check scores 0 until a person has looked."""

    name: str
    """What was checked, as `points` names it."""
    status: Status
    """One of "passed", "failed" and "unverified"."""
    message: str
    """What was seen. An unverified check adds what the instructor can do about it."""
    score: float
    """The points earned."""
    max_score: float
    """The points that it is worth."""
    game: Any = field(default=None, repr=False, compare=False)
    """For a failure in play, the engine's game as far as the fault; else None."""
    _: KW_ONLY
    kind: str = ""
    """The kind of fault or doubt, such as "losing move". Empty if the check passed."""
    visibility: Visibility = "visible"
    """When students see it: "visible", "hidden", "after_due_date" or "after_published"."""
    file: str | None = None
    """The student's file, where the code at fault is known; else None."""
    line: int | None = None
    """The line of that file, from 1."""

    _FORMAT_VERSION: ClassVar[int] = 2
    _SAVED_TOO: ClassVar[dict[str, Any]] = _Telling.__annotations__

    @classmethod
    def _of(cls, name: str, status: Status, told: str, worth: float, **rest: Any) -> Self:
        """A check with any of its fields and of `_Telling`'s, named without the underscore."""
        advice = printable(rest.get("advice", ""))
        rest["advice"] = advice and f"\n\nFor the instructor: {advice}"
        score = worth if status == "passed" else 0
        return cls(name, status, printable(told) + rest["advice"], score, worth)._with(**rest)

    def _with(self, **changes: Any) -> Self:
        """A copy with these fields changed, private ones too."""
        check = object.__new__(type(self))
        known = self.__dataclass_fields__
        vars(check).update(
            vars(self), **{n if n in known else f"_{n}": v for n, v in changes.items()}
        )
        return check

    def assert_passed(self) -> None:
        """Raise AssertionError, with the evidence, unless the check passed."""
        __tracebackhide__ = True
        if self.status != "passed":
            raise NotPassedError(f"{self.name} {self.status}: {_feedback.evidence(self)}", self)

    def __setstate__(self, state: object) -> None:
        match state:
            case (1, dict(fields)):
                added = ("kind", "visibility", "file", "line", *self._SAVED_TOO)
                state = 2, {name: getattr(Check, name) for name in added} | fields
        super().__setstate__(state)

    def _adopt(self, fields: dict[str, Any]) -> None:
        insist(fields["game"] is None or hasattr(fields["game"], "replay"), "game is no game")
        super()._adopt(fields)

    def __str__(self) -> str:
        evidence = _feedback.evidence(self).replace("\n", "\n    ")
        return f"{self.status:<10} {self.name} ({self.score:g}/{self.max_score:g}): {evidence}"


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
        """The report with a remark on the whole submission."""
        if not remark:
            return self
        first, remark = self.checks[0], printable(remark)
        message = f"{first.message} {remark}" if first.status == "passed" else first.message
        return replace(self, checks=(first._with(remark=remark, message=message), *self.checks[1:]))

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
