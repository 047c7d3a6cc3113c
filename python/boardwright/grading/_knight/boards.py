"""Checks that a submission's board shows the same game as the variables that were read."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from .fitting import SURVEYED
from .readings import Reading, grids
from .referee import CORNER, Square, on_board
from .runs import Run


class Mismatch(NamedTuple):
    """How a board differs from the knight's path in one game."""

    run: Run
    board: str
    stray: set[Square]
    """Marked, but never visited."""
    unmarked: set[Square]


def mismatch(reading: Reading, runs: Sequence[Run]) -> Mismatch | None:
    """An example, if a board whose marks end on the corner leaves the path in most games."""
    runs = runs[:SURVEYED]
    paths = [{square for _, square in reading.visits(run)} for run in runs]
    swapped = [{(column, row) for row, column in path} for path in paths]
    names = dict.fromkeys(name for run in runs for name in run.series)
    for board, numberings in itertools.groupby(grids(names), lambda grid: grid.source):
        ways = []
        for grid in numberings:
            trails = [[s for _, s in grid.sightings(run) if on_board(s)] for run in runs]
            if all(trail[-1:] == [CORNER] for trail in trails):
                marks = list(map(set, trails))
                ways += [_compare(board, runs, marks, squares) for squares in (paths, swapped)]
        closest = min(ways, key=lambda way: sum(len(game.stray) for game in way), default=[])
        if 2 * len(closest) > len(runs):
            return max(closest, key=lambda game: bool(game.unmarked))
    return None


def _compare(
    board: str, runs: Sequence[Run], marks: Sequence[set[Square]], paths: Sequence[set[Square]]
) -> list[Mismatch]:
    """The games with stray marks. What every game marks is scenery."""
    scenery = set.intersection(*marks)
    opening = set.intersection(*paths)
    return [
        Mismatch(run, board, stray, path - marked - opening)
        for run, marked, path in zip(runs, marks, paths, strict=True)
        if (stray := marked - scenery - path)
    ]
