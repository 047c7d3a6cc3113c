"""What grading finds: checks, and the report that adds them up."""

import html
from dataclasses import dataclass, field
from typing import Any, Literal

from boardwright._native import ChessBoard, FunkyBoard, Game
from boardwright._saved import Record, insist

Status = Literal["passed", "failed", "unverified"]
Verdict = Literal["correct", "faulty", "unverified"]

_COLOURS = {"passed": "#2a9147", "failed": "#e5484d", "unverified": "#b07d0c"}


@dataclass(frozen=True)
class Check(Record):
    """One thing that was checked. An unverified check scores 0 until a person has looked."""

    name: str
    """What was checked, as `points` names it."""
    status: Status
    """One of "passed", "failed" and "unverified"."""
    message: str
    """What was seen, for the student to read."""
    score: float
    """The points earned."""
    max_score: float
    """The points that it is worth."""
    game: Any = field(default=None, repr=False, compare=False)
    """For a failure in play, the engine's game as far as the fault; else None."""

    def assert_passed(self) -> None:
        """Raise AssertionError, with the evidence, unless the check passed."""
        __tracebackhide__ = True
        if self.status != "passed":
            raise AssertionError(f"{self.name} {self.status}: {self._evidence()}")

    def _adopt(self, fields: dict[str, Any]) -> None:
        insist(isinstance(fields["game"], Game | FunkyBoard | ChessBoard | None), "game is no game")
        super()._adopt(fields)

    def _evidence(self) -> str:
        return self.message if self.game is None else f"{self.message}\n{str(self.game).rstrip()}"

    def _evidence_html(self) -> str:
        text = f'<div style="white-space:pre-wrap">{html.escape(self.message)}</div>'
        return text if self.game is None else text + str(self.game._repr_html_())

    def __str__(self) -> str:
        evidence = self._evidence().replace("\n", "\n    ")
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
            raise AssertionError(str(self))

    def to_gradescope(self) -> dict[str, Any]:
        """The contents of Gradescope's ``results.json``."""
        tests = [
            {
                "name": check.name,
                "score": check.score,
                "max_score": check.max_score,
                "status": "passed" if check.status == "passed" else "failed",
                "output": ("A person should look: " if check.status == "unverified" else "")
                + check._evidence(),
                "output_format": "text",
                "visibility": "visible",
            }
            for check in self.checks
        ]
        return {
            "score": self.score,
            "execution_time": round(self.seconds),
            "output": self._headline(),
            "output_format": "text",
            "visibility": "visible",
            "tests": tests,
        }

    def to_html(self) -> str:
        """Feedback for the student: one page, with each failing game drawn."""
        title = f"<title>{html.escape(self.name)}</title>"
        body = f'<body style="font-family:sans-serif;max-width:60em">{self._repr_html_()}</body>'
        return f'<!doctype html>\n<html lang="en"><meta charset="utf-8">{title}{body}</html>\n'

    def _headline(self) -> str:
        return f"{self.name}: {self.verdict}, {self.score:g}/{self.max_score:g}"

    def __str__(self) -> str:
        return "\n".join([self._headline(), *(f"  {check}" for check in self.checks)])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left;vertical-align:top;padding:.3em .6em{}">{}</td>'.format
        rows = "".join(
            "<tr>"
            + cell("", html.escape(check.name))
            + cell(f";color:{_COLOURS[check.status]}", check.status)
            + cell("", f"{check.score:g}/{check.max_score:g}")
            + cell("", check._evidence_html())
            + "</tr>"
            for check in self.checks
        )
        return f"<h3>{html.escape(self._headline())}</h3><table>{rows}</table>"
