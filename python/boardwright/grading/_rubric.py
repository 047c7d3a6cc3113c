"""An assignment's list of checks, and how findings become a report."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ._program import Program
from ._report import Check, Report, Status, Verdict

_MAX_MESSAGE = 2_000
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Finding(NamedTuple):
    """A check's outcome, before it has a name and points."""

    status: Status
    message: str
    game: Any = None
    behavioural: bool = True
    """False for a matter of structure, which costs points and leaves the verdict alone."""


def passed(message: str) -> Finding:
    """The check passed."""
    return Finding("passed", message)


def failed(message: str, game: object = None) -> Finding:
    """The check failed, perhaps in a game that can be drawn."""
    return Finding("failed", message, game)


def unverified(message: str, game: object = None) -> Finding:
    """A person should look."""
    return Finding("unverified", message, game)


def expect(condition: object, what: str) -> Finding:
    """A check of structure: that the submission has something."""
    finding = passed(f"has {what}") if condition else failed(f"should have {what}")
    return finding._replace(behavioural=False)


def printable(text: str) -> str:
    """A submission's text, safe for a terminal and for saving as UTF-8."""
    return _UNPRINTABLE.sub("\ufffd", text[:_MAX_MESSAGE])


Findings = Iterator[tuple[str, Finding]]


@dataclass(frozen=True)
class Settings:
    """What the instructor chose."""

    seeds: Sequence[int] | None
    rules: str
    names: Mapping[str, str]
    points: Mapping[str, float]
    timeout: float
    cancelled: threading.Event = field(default_factory=threading.Event)
    """Set on Ctrl-C, which only the main thread hears."""


@dataclass(frozen=True)
class Rubric:
    """The checks of an assignment, in order, with their usual points."""

    assignment: str
    points: Mapping[str, float]
    essential: str | None = None
    """A check whose failure makes the whole score 0."""

    def report(
        self,
        name: str,
        findings: Mapping[str, Finding],
        points: Mapping[str, float],
        seconds: float,
    ) -> Report:
        """Score the findings, of which there is one for every check."""
        checks = []
        for check, usual in self.points.items():
            status, message, game, _ = findings[check]
            most = points.get(check, usual)
            score = most if status == "passed" else 0
            checks.append(Check(check, status, printable(message), score, most, game))
        behaviour = {finding.status for finding in findings.values() if finding.behavioural}
        verdict: Verdict = "correct"
        if behaviour != {"passed"}:
            verdict = "faulty" if "failed" in behaviour else "unverified"
        forfeited = self.essential and findings[self.essential].status == "failed"
        total = 0 if forfeited else sum(check.score for check in checks)
        return Report(self.assignment, printable(name), tuple(checks), verdict, total, seconds)


@dataclass(frozen=True)
class Assignment:
    """How to find a submission's code and judge it."""

    rubric: Rubric
    classes: tuple[str, ...]
    """The classes to look for; the first leads."""
    methods: tuple[str, ...]
    """The methods that the instructor may rename; the first helps to find the class."""
    judge: Callable[[Program, Settings], Findings]
