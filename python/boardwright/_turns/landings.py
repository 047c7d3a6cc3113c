"""Where a `TurnGame`'s moves end: on the squares of its grid that they fill or change."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from boardwright._turns import rules, views
from boardwright._turns.table import Table
from boardwright.errors import RulesError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def of_moves(game: rules.Rules, moves: Sequence[str], since: int, captures: bool) -> list[int]:
    """The squares of a game's moves from an index on, each as its place in the flattened grid."""
    state, squares = rules.start(game), list[int]()
    shape = views.array(game, state).shape
    for index, move in enumerate(moves):
        before, state = state, rules.after(game, state, index % 2 + 1, move)
        if index >= since:
            squares += _between(game, shape, before, state, captures)
    return squares


def of_table(
    game: rules.Rules, table: Table, uses: "NDArray[np.int64]", captures: bool
) -> "NDArray[np.int64]":
    """The count for each square, from how often each move of the table was made."""
    import numpy as np

    shape = views.array(game, rules.start(game)).shape
    states = {node: state for nodes in table.nodes.values() for state, node in nodes.items()}
    counts, used = np.zeros(shape, np.int64).ravel(), np.flatnonzero(uses).tolist()
    for move, (node, target) in zip(used, table.native.ends_of(used), strict=True):
        for square in _between(game, shape, states[node], states[target], captures):
            counts[square] += uses[move]
    return counts


def _between(
    game: rules.Rules, shape: tuple[int, ...], before: Any, after: Any, captures: bool
) -> Iterator[int]:
    old, new = (_flattened(game, shape, state) for state in (before, after))
    for square, (was, now) in enumerate(zip(old, new, strict=True)):
        if now not in (was, rules.EMPTY) and not (captures and was == rules.EMPTY):
            yield square


def _flattened(game: rules.Rules, shape: tuple[int, ...], state: Any) -> list[str]:
    rows = rules.grid(game, state) or []
    if [*map(len, rows)] != [shape[1]] * shape[0]:
        raise RulesError(
            f"squares can be counted only on a grid that keeps its shape, and that of "
            f"{type(game).__name__} is not {shape[0]} by {shape[1]} in {rules.shown(state)}"
        )
    return [symbol for row in rows for symbol in row]
