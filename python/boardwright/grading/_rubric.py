"""What an assignment is to the grader: its classes, its checks and its judge."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ._findings import Findings
from ._options import Options
from ._program import Program
from ._selection import Source
from ._workspace import Project


class Item(NamedTuple):
    """A check of an assignment."""

    points: float
    title: str
    """Its name for the student."""


LOADS = {"loads": Item(5, "The code compiles and loads")}


def _as_handed_in(project: Project) -> Sequence[Project]:
    return [project]


@dataclass(frozen=True)
class Assignment:
    """How to find a submission's code and judge it. One of the instructor's own has only a name."""

    name: str
    checks: Mapping[str, Item]
    """In order, from `LOADS` on."""
    judge: Callable[[Program, Options], Findings] | None = None
    """Yields the checks that it reaches. A later finding for a check replaces an earlier one."""
    classes: tuple[str, ...] = ()
    """The classes to look for; the first leads."""
    methods: tuple[str, ...] = ()
    """The methods that the instructor may rename; the first helps to find the class."""
    optional_rules: tuple[str, ...] = ()
    """What `without` may name."""
    adapted_checks: Callable[[Source], Collection[str]] | None = None
    """The checks that an adapter allows, if the assignment takes one."""
    supply: Callable[[Project], Sequence[Project]] = _as_handed_in
    """Adds what the assignment gives the student. Where that is open to more than one reading,
    there is a project for each, and the best grade counts."""
    changed: "Callable[[Any], Assignment] | None" = None
    """This assignment under the rules of a `setup`. It refuses a game that cannot be set."""
    fingerprint: str = ""
    """Equal for set-ups that grade alike. Empty under the usual rules."""
    handout: Callable[[Options], Mapping[str, str]] | None = None
    """The text of each file to hand out, by its path under `students/` or `solution/`."""
    complete: Callable[[Options], Options] | None = None
    """Refuses options with which it cannot be graded, and fills in what follows from the others."""
    files: Sequence[Path] = ()
    """Those that its set-up was read from."""

    def rubric(self, options: Options) -> dict[str, Item]:
        """The checks of a report, with the instructor's points."""
        adapted = options.adapter and self.adapted_checks and self.adapted_checks(options.adapter)
        return {
            name: item._replace(points=options.points.get(name, item.points))
            for name, item in self.checks.items()
            if not adapted or name in LOADS or name in adapted
        }
