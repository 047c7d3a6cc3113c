"""Notices what a submission's tokens never do, or do too seldom for chance to explain.

Each event is given the least chance that any accepted rule allows it on each move, and those
chances add up to its expected count. By Chernoff's bound, a correct token falls as far short as
is reported with probability under ``LEVEL``. Fewer than 500 events are watched.
"""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from boardwright._assignments import DEMO_SIZE

from .._findings import Fault, Finding, failed, passed, unverified
from .display import Square
from .faults import Faults
from .referee import STEPPER, neighbours

LEVEL = 1e-9
# One in nine allows for a token that loses its turn, which is doubted on its own account.
_STEP_CHANCE = 1 / 9
_COMPASS = {
    **{(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"},
    **{(-1, -1): "up and left", (-1, 1): "up and right"},
    **{(1, -1): "down and left", (1, 1): "down and right"},
}


class _Event(NamedTuple):
    rank: int
    """Events of a lower rank explain more, and are reported first."""
    token: str
    action: str
    diagonal: bool = False
    """Whether a token that takes only four directions may leave it out."""


_IN_LINE = _Event(4, "RandomToken", "lands in the row or column that it came from")


class Tally:
    """Expected and observed counts of events, over all games."""

    def __init__(self) -> None:
        self._expected: defaultdict[_Event, float] = defaultdict(float)
        self._observed: Counter[_Event] = Counter()
        self._moves = 0
        self.jumps = 0
        """How many moves RandomTokens have made."""
        self._stays: list[Square] = []

    def record(self, size: int, mover: str, before: Mapping[str, Square], target: Square) -> None:
        """Count one move, made from the position `before`."""
        self._moves += 1
        origin = before[mover]
        others = {square for symbol, square in before.items() if symbol != mover}
        if mover == STEPPER:
            kind, chance = "MoveOneToken", _STEP_CHANCE
            prey = len(others & neighbours(size, origin, diagonals=False))
            events, chances = _step_events, _step_chances(size, origin)
            self._stays += [origin] * (target == origin)
        else:
            kind, chance, prey = "RandomToken", 1 / size**2, len(others)
            self.jumps += 1
            events, chances = _jump_events, _jump_chances(size, origin)
        capture = _Event(1, kind, "captures")
        self._expected[capture] += prey * chance
        self._observed[capture] += target in others
        for event, share in chances.items():
            self._expected[event] += share
        if target != origin:
            self._observed.update(events(size, origin, target))

    def finding(self) -> Finding:
        """A failure for something that never happens; a doubt for something that is too rare."""
        diagonals = any(event.diagonal for event in +self._observed)
        short = sorted(
            event
            for event, expected in self._expected.items()
            if _chance_of_so_few(self._observed[event], expected) < LEVEL
            and (diagonals or not event.diagonal)
        )
        for event in short:
            if not self._observed[event] and event != _IN_LINE:
                return failed(self._fault(Faults.MOVE_NEVER_MADE, event))
        if stays := self._stays:
            steps = self._moves - self.jumps
            return unverified(
                Fault(Faults.TOKEN_STAYS, stays=len(stays), moves=steps, square=stays[0])
            )
        if short:
            return unverified(self._fault(Faults.MOVE_TOO_RARE, short[0]))
        return passed(f"In {self._moves} moves, they reached every row and column, and captured.")

    def _fault(self, kind: Faults, event: _Event) -> Fault:
        times, expected = self._observed[event], self._expected[event]
        return Fault(
            kind,
            token=event.token,
            action=event.action,
            moves=self._moves,
            times=times,
            expected=expected,
        )


def _chance_of_so_few(observed: int, expected: float) -> float:
    if observed >= expected:
        return 1
    return math.exp(observed - expected + observed * math.log(expected / max(observed, 1)))


def _step_events(size: int, origin: Square, target: Square) -> Iterator[_Event]:
    step = target[0] - origin[0], target[1] - origin[1]
    yield _Event(2, "MoveOneToken", f"moves {_COMPASS[step]}", diagonal=all(step))
    if all(step):  # With four directions these have no chance, so they promise nothing.
        return
    for axis, start, end in zip(("row", "column"), origin, target, strict=True):
        if end != start and end == 0:
            yield _Event(0, "MoveOneToken", f"steps straight into {axis} 0")
        elif end != start and end == size - 1:
            yield _Event(
                0, "MoveOneToken", f"steps straight into {axis} {end} of a board of {size}"
            )


@functools.cache
def _step_chances(size: int, origin: Square) -> dict[_Event, float]:
    targets = neighbours(size, origin)
    return {
        event: _STEP_CHANCE for target in targets for event in _step_events(size, origin, target)
    }


def _jump_events(size: int, origin: Square, target: Square) -> Iterator[_Event]:
    board = f"of a board of {size}"
    for axis, start, end in zip(("row", "column"), origin, target, strict=True):
        if end != start:
            yield _Event(0, "RandomToken", f"reaches {axis} {end} {board}")
    if target not in neighbours(size, origin):
        yield _Event(-1, "RandomToken", "goes further than one step")
    if size <= DEMO_SIZE:
        yield _Event(3, "RandomToken", f"reaches the square {target} {board}")
    if target[0] == origin[0] or target[1] == origin[1]:
        yield _IN_LINE


@functools.cache
def _jump_chances(size: int, origin: Square) -> dict[_Event, float]:
    targets = [divmod(n, size) for n in range(size**2) if divmod(n, size) != origin]
    counts = Counter(event for target in targets for event in _jump_events(size, origin, target))
    return {event: count / size**2 for event, count in counts.items()}
