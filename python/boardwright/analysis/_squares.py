"""Counts where the moves of a run ended."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from boardwright._machine import thread_count
from boardwright._playable import Playable
from boardwright.analysis._columns import Columns
from boardwright.analysis._recipe import Recipe
from boardwright.errors import BoardwrightError

# The games that Rust plays again are compared with the stored ones, so many at a time.
_GAMES_A_STEP = 1 << 22


def count_squares(
    recipe: Recipe,
    columns: Columns,
    game: Callable[[int], Playable],
    report: Callable[[int], object],
    *,
    captures: bool,
) -> NDArray[np.int64]:
    """For each square, the moves that ended there, or just those that captured.

    `game` gives the game of a row, and `report` hears how many are done.
    """
    shape = recipe.setups[0]._shape_
    counts = _in_rust(recipe, columns, captures, report)
    if counts is None:
        _check_shapes(recipe, columns, shape)
        counts = np.zeros(shape, np.int64).ravel()
        for row in range(len(columns)):
            since = recipe.moves_before(columns.number(row))
            np.add.at(counts, game(row)._landings_(since, captures), 1)
            report(row + 1)
    return counts.reshape(shape)


def _check_shapes(recipe: Recipe, columns: Columns, shape: tuple[int, ...]) -> None:
    """Squares are numbered along the rows, so an opening that only lacks rows agrees on them."""
    played = (recipe.setup(columns.number(row)) for row in range(len(columns)))
    for setup in {id(setup): setup for setup in played}.values():
        height, width = setup._shape_
        if height > shape[0] or width != shape[1]:
            raise BoardwrightError(
                "squares are counted on the first opening's board, which the others must fit with "
                "as many columns, and these are "
                f"{shape[0]} by {shape[1]} and {height} by {width}"
            )


def _in_rust(
    recipe: Recipe, columns: Columns, captures: bool, report: Callable[[int], object]
) -> NDArray[np.int64] | None:
    """The counts, if Rust played all the games from one set-up. It plays them again."""
    if columns.transcripts or columns.numbers is not None or len(recipe.setups) > 1:
        return None
    total, start = None, 0

    def report_more(done: int) -> None:
        report(start + done)

    for start in range(0, len(columns), _GAMES_A_STEP):
        stored = columns.part(start, _GAMES_A_STEP)
        again = Columns.empty(stored.first, len(stored))
        counts = recipe.setups[0]._count_(recipe, again, thread_count(None), report_more, captures)
        if counts is None:
            return None
        if not again.has_results_of(stored):
            raise BoardwrightError(
                "the games went differently this time: these results have no record of their "
                "moves, and the rules or the players have changed"
            )
        total = counts if total is None else total + counts
    return total
