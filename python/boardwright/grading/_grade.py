"""Grades one submission, by one of our assignments or by an instructor's harness."""

from collections.abc import Iterable, Mapping
from typing import Any

from boardwright._paths import PathLike
from boardwright._playable import Playable

from ._assignments import BUILT_IN
from ._class_signs import has_duplicate_classes, refuse_a_class
from ._graders import grader_for
from ._handout import no_handout
from ._option_checks import options_among
from ._options import existing
from ._report import Report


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
    refuse_a_class(handed_in, grader.main_class if has_duplicate_classes(handed_in) else None)
    return grader.grade(handed_in.resolve().name, [handed_in])


def handout_for(assignment: str, options: Mapping[str, Any]) -> Mapping[str, str]:
    """The handout for an assignment's name or a harness's path."""
    if not (assignment in BUILT_IN or assignment.endswith(".py")):
        raise no_handout(assignment)
    return grader_for(assignment, options).handout()
