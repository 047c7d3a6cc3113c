"""Where a `TurnGame`'s moves end: on the squares that they put something on, or else empty."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from boardwright._turns import rules, views
from boardwright._turns.table import StateGraph
from boardwright.errors import RulesError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def start_shape(game: rules.Rules) -> tuple[int, ...]:
    """The shape on which squares are counted and drawn."""
    return views.array(game, rules.start(game)).shape


def of_moves(game: rules.Rules, moves: Sequence[str], since: int, captures: bool) -> list[int]:
    """The squares of a game's moves from an index on, each as its place in the flattened grid."""
    state, squares = rules.start(game), list[int]()
    shape = start_shape(game)
    for index, move in enumerate(moves):
        before, state = state, rules.after(game, state, index % 2 + 1, move)
        if index >= since:
            squares += _between(game, shape, before, state, captures)
    return squares


def of_table(
    game: rules.Rules, table: StateGraph, uses: "NDArray[np.int64]", captures: bool
) -> "NDArray[np.int64]":
    """The count for each square, from how often each move of the table was made."""
    import numpy as np

    shape = start_shape(game)
    states = {node: state for nodes in table.nodes.values() for state, node in nodes.items()}
    counts, used = np.zeros(shape, np.int64).ravel(), np.flatnonzero(uses).tolist()
    for move, (node, target) in zip(used, table.native.ends_of(used), strict=True):
        for square in _between(game, shape, states[node], states[target], captures):
            counts[square] += uses[move]
    return counts


def _between(
    game: rules.Rules, shape: tuple[int, ...], before: Any, after: Any, captures: bool
) -> list[int]:
    old, new = (_flattened(game, shape, state) for state in (before, after))
    changed = [square for square, was in enumerate(old) if new[square] != was]
    landed = [square for square in changed if new[square]] or changed
    return [square for square in landed if old[square] or not captures]


def _flattened(game: rules.Rules, shape: tuple[int, ...], state: Any) -> list[str]:
    """The symbols, with "" wherever `to_numpy` has 0 or the grid has shrunk."""
    rows, (height, width) = rules.grid(game, state) or [], shape
    if len(rows) > height or any(len(row) > width for row in rows):
        raise RulesError(
            f"squares can be counted only on a grid that does not grow, and that of "
            f"{type(game).__name__} outgrows {height} by {width} in {rules.shown(state)}"
        )
    symbols = [""] * (height * width)
    for (row, column), symbol in views.occupied(rows):
        symbols[row * width + column] = "" if symbol == "0" else symbol
    return symbols
