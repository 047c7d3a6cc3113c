"""What every reading of a submission's variables is made of."""

import itertools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .paths import path
from .referee import START, Referee, Visit, between
from .routes import Track
from .runs import MAX_CHANGES, Run, Series

ALIKE = 2
"""The likelihood of two variables that are named as a pair, such as ``row`` and ``col``."""


class Count(NamedTuple):
    """How a submission numbers the rows, or the columns."""

    first: int
    sign: int = 1

    def of(self, value: int) -> int:
        """Our number for one of its own."""
        return (value - self.first) * self.sign


@dataclass(frozen=True, eq=False)
class Reading:
    """One guess at where the knight is kept."""

    variables: tuple[str, ...]
    """As their author knows them."""
    sightings: Callable[[Run], list[Visit]]
    likelihood: int = 1
    """From 0 for two unrelated variables to 3 for a grid, numbered as usual."""
    split: bool = True
    """Whether a move may show as several changes."""

    @property
    def source(self) -> str:
        """Its variables, in a sentence."""
        return " and ".join(self.variables)

    def track(self, run: Run) -> Track:
        """The path that it shows in a game."""
        return run.keep(self, lambda: Track(run, path(run, self.sightings(run)), self.split))

    def goes_past(self, run: Run) -> bool:
        """Whether it shows the knight beyond the corner, where a path is cut."""
        corner = run.referee.corner
        return any(between(START, corner, at) and at != corner for _, at in self.sightings(run))

    def shares_part_of(self, other: "Reading") -> bool:
        """Whether it has some of the other's variables, and some that the other lacks."""
        own, theirs = set(self.variables), set(other.variables)
        return own != theirs and not own.isdisjoint(theirs)

    def transposed(self) -> "Reading":
        """The same variables, with rows for columns."""
        return replace(self, sightings=lambda run: [(t, s[::-1]) for t, s in self.sightings(run)])


def spoken(name: str) -> str:
    """``this.row`` and ``play:row`` as their author knows them."""
    return (
        "what it prints" if name == "#print" else re.sub(r"^(this\.|static\.|[\w<>]*:)", "", name)
    )


def series_of(run: Run, names: Sequence[str]) -> Series:
    """The values of these variables as one, less any that changed too often to be followed."""
    parts = [part for name in names if len(part := run.series.get(name, [])) < MAX_CHANGES]
    return parts[0] if len(parts) == 1 else sorted(itertools.chain(*parts), key=lambda e: e[0])


def turnings(referee: Referee) -> tuple[bool, ...]:
    """Whether the column comes first. In a symmetric game, the letters tell that later."""
    return (False,) if referee.symmetric else (False, True)


def number_in(referee: Referee, value: object) -> int | None:
    if isinstance(value, str) and len(value) == 1 and value.isascii() and value.isalpha():
        number = ord(value.lower()) - ord("a")
        return number if number <= referee.columns else None
    return value if type(value) is int else None
