"""Notices what a submission's tokens never do, or do too seldom for chance to explain.

Each event is given the least chance that any accepted rule allows it on each move, and those
chances add up to its expected count. By Chernoff's bound, a correct token falls as far short as
is reported with probability under ``LEVEL``, and in any event at all under ``FALSE_ALARMS``.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

from .._findings import Fault, Finding, failed, passed, unverified
from .display import Square
from .events import Event, capture, capture_chances, event_chances, events
from .faults import Faults
from .movement import TokenClass

LEVEL = 1e-9
FALSE_ALARMS = 1e-6
ENOUGH = 25
"""An event that is expected so often and never seen is beyond chance."""


class Tally:
    """Expected and observed counts of events, over all games."""

    def __init__(self, kinds: Mapping[str, TokenClass]) -> None:
        self._kinds = kinds
        self._classes = {kind.name: kind for kind in kinds.values()}
        self.expected: defaultdict[Event, float] = defaultdict(float)
        self._observed: Counter[Event] = Counter()
        self.moves: Counter[str] = Counter()
        """How many each class has made."""
        self._stays: defaultdict[str, list[tuple[int, Square]]] = defaultdict(list)

    def record(self, size: int, mover: str, before: Mapping[str, Square], target: Square) -> None:
        """Count one move, made from the position `before`."""
        kind, origin = self._kinds[mover], before[mover]
        self.moves[kind.name] += 1
        others = [square for symbol, square in before.items() if symbol != mover]
        prey = capture_chances(kind, size, origin)
        self.expected[capture(kind)] += sum(prey.get(square, 0) for square in others)
        self._observed[capture(kind)] += target in others
        for event, share in event_chances(kind, size, origin).items():
            self.expected[event] += share
        self._observed.update(events(kind, size, origin, target))
        if target not in kind.targets(size, origin) and not (kind.loose and kind.jumps):
            self._stays[kind.name].append((size, origin))

    def finding(self) -> Finding:
        """A failure for something that never happens; a doubt for something that is too rare."""
        for name in self._stays:
            if not self._classes[name].loose:
                return failed(self._stayed(Faults.TURN_LOST, name))
        diagonals = any(event.diagonal for event in +self._observed)
        level = min(LEVEL, FALSE_ALARMS / max(len(self.expected), 1))
        short = sorted(
            event
            for event, expected in self.expected.items()
            if _chance_of_so_few(self._observed[event], expected) < level
            and (diagonals or not event.diagonal)
        )
        for event in short:
            if not self._observed[event] and event.proves:
                return failed(self._fault(Faults.MOVE_NEVER_MADE, event))
        if self._stays:
            return unverified(self._stayed(Faults.TOKEN_STAYS, next(iter(self._stays))))
        if short:
            return unverified(self._fault(Faults.MOVE_TOO_RARE, short[0]))
        return passed(f"In {self.moves.total()} moves, no kind of move was too rare for chance.")

    def _stayed(self, kind: Faults, name: str) -> Fault:
        stays = self._stays[name]
        size, square = stays[0]
        token, moves = self._classes[name], self.moves[name]
        return Fault(kind, **token.told, stays=len(stays), moves=moves, square=square, size=size)

    def _fault(self, kind: Faults, event: Event) -> Fault:
        return Fault(
            kind,
            **self._classes[event.token].told,
            action=event.action,
            moves=self.moves[event.token],
            times=self._observed[event],
            expected=self.expected[event],
        )


def _chance_of_so_few(observed: int, expected: float) -> float:
    if observed >= expected:
        return 1
    return math.exp(observed - expected + observed * math.log(expected / max(observed, 1)))
