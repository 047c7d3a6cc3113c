"""Follows a funky game on the engine's board, and says what is wrong with a step."""

import functools
import itertools
from collections.abc import Iterable
from typing import NamedTuple

from boardwright._assignments import demo_board
from boardwright._native import FunkyBoard
from boardwright.tokens import FunkyToken, MoveOneToken, RandomToken

from .display import Picture, Square

STEPPER = "$"
"""The symbol of the demo's MoveOneToken. The other two are RandomTokens."""


class Fault(NamedTuple):
    """Something wrong, and the check that it fails."""

    check: str
    message: str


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

    def follow(self, mover: str, seen: Picture) -> Fault | None:
        """Make the move that the picture shows, and compare the rest of it with the board."""
        size, origin = self.board.size, self.squares[mover]
        if (seen.rows, seen.columns) != (size, size):
            shape = f"{seen.rows} rows of {seen.columns}"
            return Fault("moves", f"after {mover} moves, a board of {size} is shown as {shape}")
        shown = seen.squares_of(mover)
        if not shown:
            return Fault("moves", f"{mover} moves from {origin} and vanishes: it erases itself")
        if len(shown) > 1:
            squares = " and ".join(map(str, shown))
            return Fault(
                "moves", f"{mover} moves from {origin} and leaves a ghost: it is on {squares}"
            )
        [target] = shown
        if target != origin:
            if mover == self._stepper and target not in neighbours(size, origin):
                return Fault(
                    "moves", f"{mover} goes from {origin} to {target}, which is not one step"
                )
            captured = self.board.move_token(self._tokens[mover], *target)
            self.squares[mover] = target
            if captured:
                del self.squares[captured.token]
        return self._compare(f"after {mover} moves from {origin} to {target}", seen)

    def _compare(self, when: str, seen: Picture) -> Fault | None:
        for symbol, square in seen.tokens:
            if symbol in self._tokens and symbol not in self.squares:
                return Fault("captures", f"{when}, the captured {symbol} is a ghost on {square}")
            if self.squares.get(symbol) != square:
                return Fault("moves", f"{when}, {symbol} turns up on {square}")
        for symbol, square in self.squares.items():
            if (symbol, square) not in seen.tokens:
                return Fault("moves", f"{when}, {symbol} has vanished from {square}")
        return None
