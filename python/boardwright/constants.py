"""Colours, piece types and the ways a game ends. All count from 1, so every member is truthy."""

from enum import IntEnum
from typing import Final

__all__ = [
    "BISHOP",
    "BLACK",
    "CASTLE",
    "KING",
    "KNIGHT",
    "PAWN",
    "QUEEN",
    "ROOK",
    "SQUARES",
    "WHITE",
    "Colour",
    "PieceType",
    "Termination",
]


class _Named(IntEnum):
    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        # `f"{colour}"` should read as a word, but `f"{colour:d}"` must still work.
        wants_number = spec.endswith(tuple("bdeEfFgGnoxX%"))
        return format(int(self) if wants_number else self.name, spec)


class Colour(_Named):
    """A side in chess. The value is its seat."""

    WHITE = 1
    BLACK = 2

    @property
    def other(self) -> "Colour":
        """The opposite colour."""
        return BLACK if self is WHITE else WHITE


class PieceType(_Named):
    """A kind of chess piece. The assignment calls the rook a castle; both names work."""

    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    CASTLE = 4
    ROOK = 4
    QUEEN = 5
    KING = 6


class Termination(_Named):
    """Why a game ended. `MOVE_LIMIT` is a game that was cut off, never a draw."""

    CORNER = 1
    LAST_TOKEN = 2
    CHECKMATE = 3
    STALEMATE = 4
    INSUFFICIENT_MATERIAL = 5
    SEVENTYFIVE_MOVES = 6
    FIVEFOLD_REPETITION = 7
    FIFTY_MOVES = 8
    THREEFOLD_REPETITION = 9
    MOVE_LIMIT = 10
    FORFEIT = 11
    NO_MOVES = 12


WHITE: Final = Colour.WHITE
BLACK: Final = Colour.BLACK

PAWN: Final = PieceType.PAWN
KNIGHT: Final = PieceType.KNIGHT
BISHOP: Final = PieceType.BISHOP
CASTLE: Final = PieceType.CASTLE
ROOK: Final = PieceType.CASTLE
QUEEN: Final = PieceType.QUEEN
KING: Final = PieceType.KING

SQUARES: Final = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
