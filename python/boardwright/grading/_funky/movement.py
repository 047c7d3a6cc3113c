"""A class of token, and where the engine lets it go."""

import contextlib
import functools
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boardwright._native import FunkyBoard
from boardwright.tokens import FunkyToken, MoveOneToken, RandomToken, StepToken

from .display import Square

USUAL_CLASSES = {"MoveOneToken": "step", "RandomToken": "jump"}
"""The assignment's own classes, and the engine's name for how each moves."""


@dataclass(frozen=True)
class TokenClass:
    """A class that the student has to write."""

    name: str
    movement: tuple[str, Any]
    """As the engine describes it."""

    @property
    def jumps(self) -> bool:
        """Whether it goes to any square, rather than by steps."""
        return self.movement[0] == "jump"

    @property
    def loose(self) -> bool:
        """Whether it is one of the assignment's own, whose wording leaves details open."""
        return USUAL_CLASSES.get(self.name) == self.movement[0]

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments of the engine's token, after its symbol."""
        kind, option = self.movement
        if kind == "steps":
            return dict(zip(("steps", "wrap"), option, strict=True))
        return {"may_stay" if self.jumps else "diagonals": option}

    @property
    def wraps(self) -> bool:
        """Whether a step off one edge comes in at the other."""
        return bool(self.settings.get("wrap"))

    @functools.cached_property
    def steps(self) -> tuple[Square, ...]:
        """Its steps `(down, right)`, with any that is listed twice. Empty if it jumps."""
        if self.movement[0] == "step":
            return tuple((row - 1, column - 1) for row, column in self.targets(3, (1, 1)))
        return tuple(self.settings.get("steps", ()))

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for classes that grade alike, whatever the order of their steps."""
        return self.name, *(self.settings | {"steps": sorted(self.steps)}).items()

    @property
    def told(self) -> dict[str, Any]:
        """The evidence by which a fault names it."""
        return {"article": "an" if self.name[0] in "AEIO" else "a", "role": self.name}

    def token(self, symbol: str) -> FunkyToken:
        """A token of the engine's that moves in this way."""
        kinds: dict[str, Any] = {"step": MoveOneToken, "jump": RandomToken, "steps": StepToken}
        token: FunkyToken = kinds[self.movement[0]](symbol, **self.settings)
        return token

    def targets(self, size: int, origin: Square) -> Mapping[Square, float]:
        """The chance of each square on which a turn may end."""
        return _targets(self, size, origin)

    def can_leave(self, size: int, origin: Square) -> bool:
        """Whether a turn may end on another square."""
        return any(target != origin for target in self.targets(size, origin))


def squares_of(size: int) -> list[Square]:
    """Every square of a board, row by row."""
    return [divmod(number, size) for number in range(size**2)]


class _Redrawn(Exception):
    """The engine has turned down what was drawn."""


class _Attempt:
    """A generator that gives the draws of one attempt at a move."""

    draws: list[int]

    def next_int(self, bound: int) -> int:
        if not self.draws or self.draws[0] >= bound:
            raise _Redrawn
        return self.draws.pop(0)


@functools.lru_cache(8192)
def _targets(kind: TokenClass, size: int, origin: Square) -> dict[Square, float]:
    """Lets the engine try every draw. Those that it keeps are equally likely."""
    attempt, token = _Attempt(), kind.token("@")
    board = FunkyBoard(size, attempt)
    board.place_token(token, *origin)
    choices = max(len(kind.settings.get("steps", ())), 8)
    reached: Counter[Square] = Counter()
    for draws in squares_of(size) if kind.jumps else zip(range(choices)):
        attempt.draws = list(draws)
        with contextlib.suppress(_Redrawn):
            reached[board._draw_target(token, kind.movement)] += 1
    total = reached.total()
    return {square: count / total for square, count in reached.items()}
