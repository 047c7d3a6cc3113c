"""The generator that a submission is handed: ``JavaRandom``, but for the draws of a script."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from boardwright._native import JavaRandom

from .console import Console
from .mishaps import Stopped

MAX_DRAWS = 100_000
# Generator.java explains these.
SMALL_BOUND = 9
WIDE = 3
LARGEST_INT = 2**31 - 1
FRACTIONS = (0.0305, 0.4605, 0.8905)
T = TypeVar("T")


class Generator:
    """Has the methods of ``JavaRandom``."""

    def __init__(
        self, seed: int, script: list[int] | None, repeats: bool, console: Console
    ) -> None:
        self.draws: list[tuple[int, Any]] = []
        """For each draw so far: how many outcomes it had, and the value given."""
        self._count = 0
        self._random = JavaRandom(seed)
        self._script = script
        self._repeats = repeats
        self._console = console

    def _draw(self, outcomes: int, scripted: Callable[[int], T], real: Callable[[], T]) -> T:
        count, script = self._count, self._script
        if count == MAX_DRAWS and not self._repeats:
            raise Stopped("endless", "draws", f"{MAX_DRAWS:,}")
        self._count += 1
        if script and (self._repeats or count < len(script)):
            value = scripted(script[count % len(script)] % outcomes)
        else:
            value = real()
        if count < MAX_DRAWS:
            self.draws.append((outcomes, value))
        if self._console.trace:
            self._console.trace.drew()
        return value

    def next_int(self, bound: int | None = None) -> int:
        """An integer below the bound."""
        if bound is None:
            return self._draw(WIDE, _spread, self._random.next_int)
        if not 0 < (bound := operator.index(bound)) <= LARGEST_INT:
            return self._random.next_int(bound)  # Which refuses it.
        small = bound <= SMALL_BOUND or self._repeats
        scripted = int if small else lambda third: _spread(third, bound)
        return self._draw(bound if small else WIDE, scripted, lambda: self._random.next_int(bound))

    def next_long(self) -> int:
        """A 64-bit integer."""
        return self._draw(WIDE, _spread, self._random.next_long)

    def next_double(self) -> float:
        """A fraction."""
        return self._draw(WIDE, FRACTIONS.__getitem__, self._random.next_double)

    def next_boolean(self) -> bool:
        """A coin toss."""
        return self._draw(2, bool, self._random.next_boolean)

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[0 if len(items) == 1 else self.next_int(len(items))]


def _spread(third: int, width: int = LARGEST_INT) -> int:
    """A number in the given third of the range, with that remainder by 3."""
    return (2 * third + 1) * width // 18 * 3 + third
