"""Follows a funky game on the engine's board, and says what is wrong with a step."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from boardwright._assignments import demo_board
from boardwright._native import FunkyBoard
from boardwright.tokens import FunkyToken, MoveOneToken, RandomToken

from .._findings import Fault, Sketch
from .display import Picture, Square
from .faults import Faults

STEPPER = "$"
"""The symbol of the demo's MoveOneToken. The other two are RandomTokens."""


class _Draws:
    """A generator that counts up from a number."""

    def __init__(self, first: int) -> None:
        self._numbers = itertools.count(first)

    def next_int(self, bound: int) -> int:
        return next(self._numbers) % bound


def _square(token: FunkyToken) -> Square:
    assert token.position is not None
    return token.position


DEMO = {token.token: _square(token) for token in demo_board().tokens}
"""Where the demo's tokens start, in the order of play."""


@functools.cache
def neighbours(size: int, square: Square, *, diagonals: bool = True) -> frozenset[Square]:
    """Where the engine's MoveOneToken can go from the square."""
    reached = set()
    for draw in range(8):
        board, token = FunkyBoard(size, _Draws(draw)), MoveOneToken(STEPPER, diagonals=diagonals)
        board.place_token(token, *square)
        token.move(board)
        reached.add(_square(token))
    return frozenset(reached)


class Referee:
    """The game as it should stand, given the moves that were seen."""

    def __init__(self, size: int, start: Iterable[tuple[str, Square]], stepper: str | None) -> None:
        self.board = FunkyBoard(size, 0)
        self._stepper = stepper
        self._tokens: dict[str, FunkyToken] = {}
        self.squares = dict(start)
        """Where each token that is still in the game stands."""
        for symbol, square in self.squares.items():
            self._tokens[symbol] = (MoveOneToken if symbol == stepper else RandomToken)(symbol)
            self.board.place_token(self._tokens[symbol], *square)

    @property
    def winner(self) -> str | None:
        """The symbol of the last token standing."""
        return self.board.winner.token if self.board.winner else None

    def follow(self, mover: str, seen: Picture, when: str) -> Fault | None:
        """Make the move that the picture shows, and compare the rest of it with the board."""
        size, origin = self.board.size, self.squares[mover]

        def fault(kind: Faults, squares: Sequence[Square], caption: str, **evidence: Any) -> Fault:
            sketch = Sketch(self.board, squares, caption)
            return Fault(kind, sketch=sketch, when=when, mover=mover, **evidence)

        shown, before = seen.squares_of(mover), f"Before {mover} moves"
        if (seen.rows, seen.columns) != (size, size):
            return fault(Faults.WRONG_SIZE, [origin], before, rows=seen.rows, columns=seen.columns)
        if not shown:
            return fault(Faults.TOKEN_VANISHES, [origin], before)
        if len(shown) > 1:
            squares = [origin, *(square for square in shown if square != origin)]
            return fault(
                Faults.GHOST_LEFT_BEHIND,
                squares,
                before,
                squares_shown=" and ".join(map(str, shown)),
            )
        [target] = shown
        if target != origin:
            if mover == self._stepper and target not in neighbours(size, origin):
                return fault(
                    Faults.NOT_ONE_STEP, [origin, target], before, origin=origin, target=target
                )
            captured = self.board.move_token(self._tokens[mover], *target)
            self.squares[mover] = target
            if captured:
                del self.squares[captured.token]
        for kind, token, square in self._differences(seen):
            return fault(
                kind, [square], "What it should show", target=target, token=token, square=square
            )
        return None

    def _differences(self, seen: Picture) -> Iterator[tuple[Faults, str, Square]]:
        for symbol, square in seen.tokens:
            if symbol in self._tokens and symbol not in self.squares:
                yield Faults.CAPTURED_TOKEN_SHOWN, symbol, square
            elif self.squares.get(symbol) != square:
                yield Faults.TOKEN_TURNS_UP, symbol, square
        for symbol, square in self.squares.items():
            if (symbol, square) not in seen.tokens:
                yield Faults.OTHER_TOKEN_VANISHES, symbol, square
