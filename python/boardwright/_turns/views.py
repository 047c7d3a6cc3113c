"""A state as text and as an array."""

import re
from typing import TYPE_CHECKING, Any

from boardwright._turns import rules
from boardwright._turns.line import Line
from boardwright.errors import BoardwrightError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NUMBER = re.compile("-?[0-9]{1,18}")


def text(game: rules.Rules, state: Any) -> str:
    rows = rules.grid(game, state)
    if rows is None:
        return str(state)
    width = max((len(symbol) for row in rows for symbol in row), default=0)
    return "\n".join(" ".join(symbol.rjust(width) for symbol in row) for row in rows)


def array(game: rules.Rules, state: Any) -> "NDArray[np.int64]":
    import numpy as np

    rows = rules.grid(game, state)
    if rows is None:
        raise BoardwrightError(f"{type(game).__name__} has no array: give it a method grid(state)")
    return np.array([[_code(symbol) for symbol in row] for row in rows], np.int64, ndmin=2)


def occupied(rows: list[list[str]]) -> set[tuple[tuple[int, int], str]]:
    """Each square of a grid that is not empty, with its symbol."""
    return {
        ((row, column), symbol)
        for row, symbols in enumerate(rows)
        for column, symbol in enumerate(symbols)
        if symbol != rules.EMPTY
    }


def status(game: rules.Rules, line: Line) -> str:
    """Such as "player 2 to move"."""
    if line.legal_moves(game):
        return f"player {line.turn} to move"
    winner = line.winner(game)
    return f"player {winner} has won" if winner else "drawn"


def _code(symbol: str) -> int:
    if _NUMBER.fullmatch(symbol):
        return int(symbol)
    return 0 if symbol == rules.EMPTY else ord(symbol[0])
