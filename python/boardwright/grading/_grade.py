"""Grades one submission, by one of our assignments or by an instructor's harness."""

import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from boardwright._paths import PathLike
from boardwright._playable import Playable
from boardwright.errors import BoardwrightError

from ._assignments import BUILT_IN, find_assignment
from ._class_signs import has_twins, refuse_a_class
from ._findings import Fault, General, unverified
from ._handout import handout_of, no_handout
from ._harness import Harness
from ._judging import judge, report_of
from ._options import check_options, existing, options_among
from ._report import Report
from ._rubric import Assignment
from ._session import Session


def grade(
    assignment: PathLike,
    path: PathLike,
    *,
    seeds: Iterable[int] | None = None,
    rules: str = "exam",
    names: Mapping[str, str] | None = None,
    points: Mapping[str, float] | None = None,
    timeout: float | None = None,
    given: PathLike | Iterable[PathLike] | None = None,
    adapter: PathLike | None = None,
    without: str | Iterable[str] | None = None,
    hints: bool = False,
    setup: Playable | PathLike | None = None,
    visibility: Mapping[str, str] | None = None,
) -> Report:
    """Grade a Java or Python file, a folder or a zip.

    `assignment` is "knight", "funky", "chess" or the path of a pytest file. With a `TurnGame` as
    `setup` and an `adapter`, it is any other name.

    `seeds` replace the usual seeded games (the knight's ten driver cases always run). `names` maps
    our name of a class or method to the submission's. `points` and `visibility` map the name of a
    check to its points and to when students see it. `timeout` is the seconds that one call may
    take, 5 by default. `given` are the course's own sources, jars and data files. `hints` lets
    feedback give away the right move. `setup` is the game that referees, such as a `Game` with
    changed rules, or the path of a Python file that defines `setup`. `adapter` is a source file
    that says how to drive the submission, for chess or a `TurnGame`.

    For chess, `rules` is "exam" or "standard", and `without` leaves out "castling", "en passant"
    or "promotion".

    The code runs in a limited child process, which is not a security sandbox.
    """
    grader = grader_for(assignment, options_among(locals()))
    handed_in = existing(path)
    # A harness has to be run to learn its main class.
    refuse_a_class(handed_in, grader.main_class if has_twins(handed_in) else None)
    return grader.grade(handed_in.resolve().name, [handed_in])


class Grader(Protocol):
    """An assignment with its options, ready for any number of students."""

    cancelled: threading.Event
    """Set it to stop the gradings that other threads have under way."""

    @property
    def main_class(self) -> str | None:
        """The class by which a solution is recognised, if there is one."""

    @property
    def fingerprint(self) -> str:
        """Differs when the assignment, an option or a file of the course's does."""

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


def handout_for(assignment: str, options: Mapping[str, Any]) -> Mapping[str, str]:
    """The handout for an assignment's name or a harness's path."""
    if not (assignment in BUILT_IN or assignment.endswith(".py")):
        raise no_handout(assignment)
    return grader_for(assignment, options).handout()


class _BuiltIn:
    def __init__(self, assignment: Assignment, options: Mapping[str, Any]) -> None:
        self._assignment = assignment
        self._options = check_options(assignment, **options)
        self.cancelled = self._options.cancelled
        self.main_class = self._options.main_class

    @property
    def fingerprint(self) -> str:
        return f"{self._assignment.name} {self._options.fingerprint}"

    def grade(self, name: str, paths: Sequence[Path]) -> Report:
        with Session(self._assignment, paths, self._options) as session:
            return judge(session, name)

    def ungraded(self, name: str, cause: object, kind: General = General.GRADER_TROUBLE) -> Report:
        assignment, options = self._assignment, self._options
        findings = {"loads": unverified(Fault(kind, cause=cause))}
        return report_of(assignment.name, name, assignment.rubric(options), findings, 0, options)

    def handout(self) -> Mapping[str, str]:
        return handout_of(self._assignment, self._options)
