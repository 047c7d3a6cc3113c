"""An assignment with its options: one of ours, or an instructor's harness."""

import os
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from boardwright._paths import PathLike
from boardwright.errors import BoardwrightError

from ._assignments import BUILT_IN, find_assignment
from ._findings import Fault, General, unverified
from ._handout import handout_of
from ._harness import Harness
from ._judging import judge, report_of
from ._option_checks import check_options
from ._options import existing
from ._report import Report
from ._rubric import Assignment
from ._session import Session


class Grader(Protocol):
    """An assignment with its options, ready for any number of students."""

    cancelled: threading.Event
    """Set it to stop the gradings that other threads have under way."""

    @property
    def main_class(self) -> str | None:
        """The class by which a solution is recognised, if there is one."""

    @property
    def terms(self) -> Mapping[str, str]:
        """What a grade depends on, but for the work: each option, and any harness, as text."""

    def grade(self, name: str, paths: Sequence[Path]) -> Report:
        """Grade the files of one student. Raises GraderError for trouble that is ours."""

    def ungraded(self, name: str, cause: object, kind: General = General.GRADER_TROUBLE) -> Report:
        """The report on a student who could not be graded, through no fault that is known."""

    def handout(self) -> Mapping[str, str]:
        """The text of each file to hand out, by its path."""


def grader_for(assignment: PathLike, options: Mapping[str, Any]) -> Grader:
    """The grader for an assignment's name or a harness's path."""
    if not isinstance(assignment, str | os.PathLike):
        raise TypeError(f"assignment must be a str or a path, not {type(assignment).__name__}")
    name = os.fspath(assignment)
    if name.endswith(".py"):
        return Harness(existing(assignment, "assignment"), options)
    if isinstance(assignment, str) and (name in BUILT_IN or "setup" in options):
        return _BuiltIn(find_assignment(name, options.get("setup")), options)
    raise BoardwrightError(
        f"assignment must be the path of a pytest file or one of {', '.join(BUILT_IN)}, "
        f"not {name[:200]!r}. Any other name needs a TurnGame as setup, and an adapter"
    )


class _BuiltIn:
    def __init__(self, assignment: Assignment, options: Mapping[str, Any]) -> None:
        self._assignment = assignment
        self._options = check_options(assignment, **options)
        self.cancelled = self._options.cancelled
        self.main_class = self._options.main_class

    @property
    def terms(self) -> Mapping[str, str]:
        return {"assignment": self._assignment.name, **self._options.terms}

    def grade(self, name: str, paths: Sequence[Path]) -> Report:
        with Session(self._assignment, paths, self._options) as session:
            return judge(session, name)

    def ungraded(self, name: str, cause: object, kind: General = General.GRADER_TROUBLE) -> Report:
        assignment, options = self._assignment, self._options
        findings = {"loads": unverified(Fault(kind, cause=cause))}
        return report_of(assignment.name, name, assignment.rubric(options), findings, 0, options)

    def handout(self) -> Mapping[str, str]:
        return handout_of(self._assignment, self._options)
