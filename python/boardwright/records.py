"""The named tuples that the games hand out."""

from typing import NamedTuple

from boardwright._native import Move
from boardwright.constants import Colour, Termination
from boardwright.tokens import FunkyToken

__all__ = ["Evaluation", "FunkyMove", "KnightMove", "Outcome", "PrincipalVariation"]


class KnightMove(NamedTuple):
    """A move of the knight race: who made it, its letter, and the square it reached."""

    player: int
    move: str
    row: int
    column: int


class FunkyMove(NamedTuple):
    """A move of the funky game: the token, the square it reached, and the token it removed."""

    token: FunkyToken
    row: int
    column: int
    captured: FunkyToken | None


class Outcome(NamedTuple):
    """How a chess game ended. `result` is "1-0", "0-1" or "1/2-1/2"."""

    termination: Termination
    winner: Colour | None
    result: str


class Evaluation(NamedTuple):
    """An engine's verdict, from White's side.

    For a forced mate `pawns` is infinite, and `mate` counts its moves, negative if Black gives it.
    """

    pawns: float
    mate: int | None
    depth: int | None


class PrincipalVariation(NamedTuple):
    """A line that `analyse` has found: a move, the best play after it, and what that is worth."""

    moves: tuple[Move, ...]
    evaluation: Evaluation
