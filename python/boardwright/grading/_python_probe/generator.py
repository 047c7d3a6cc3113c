"""The generator that a submission is handed: an ordinary one, or one that follows a script."""

from collections.abc import Sequence
from typing import TypeVar

from boardwright._native import JavaRandom

from .guard import Console, Stopped

MAX_DRAWS = 100_000
SMALL_BOUND = 9
LARGEST_INT = 2**31 - 1
FRACTIONS = (0.0305, 0.4605, 0.8905)  # See Generator.java.
T = TypeVar("T")


class Generator:
    """Has the methods of ``JavaRandom``, and counts the outcomes of each draw in ``draws``."""

    def __init__(self, seed: int, script: list[int] | None, console: Console) -> None:
        self.draws: list[int] = []
        self._random = JavaRandom(seed)
        self._script = script
        self._console = console

    def _draw(self, outcomes: int) -> int | None:
        if len(self.draws) == MAX_DRAWS:
            raise Stopped("never finished: an endless loop of draws")
        if self._console.trace:
            self._console.trace.drew()
        self.draws.append(outcomes)
        if self._script is None:
            return None
        return self._script[(len(self.draws) - 1) % len(self._script)] % outcomes

    def next_int(self, bound: int | None = None) -> int:
        """An integer below the bound. A scripted one has its own third of a large range."""
        small = bound is not None and 0 < bound <= SMALL_BOUND
        outcome = self._draw(bound if bound and small else 3)
        if outcome is None:
            return self._random.next_int() if bound is None else self._random.next_int(bound)
        return outcome if small else (2 * outcome + 1) * (bound or LARGEST_INT) // 18 * 3 + outcome

    def next_long(self) -> int:
        """A 64-bit integer."""
        outcome = self._draw(3)
        return self._random.next_long() if outcome is None else outcome

    def next_double(self) -> float:
        """A fraction."""
        outcome = self._draw(3)
        return self._random.next_double() if outcome is None else FRACTIONS[outcome]

    def next_boolean(self) -> bool:
        """A coin toss."""
        outcome = self._draw(2)
        return self._random.next_boolean() if outcome is None else outcome == 1

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[0 if len(items) == 1 else self.next_int(len(items))]
