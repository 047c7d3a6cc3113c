"""Checks that a submission's board shows the same game as the variables that were read."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .._findings import Fault, Finding, Sketch, failed, unverified
from .confirmation import Knight
from .faults import Faults
from .readings import SURVEYED, grids
from .referee import Square
from .routes import Route
from .runs import Run, seeded_first
from .wording import moves_told


class _Mismatch(NamedTuple):
    """How a board differs from the knight's path in one game."""

    run: Run
    stray: set[Square]
    """Marked, but never visited."""
    unmarked: set[Square]


def judge(knight: Knight, sample: Sequence[Run]) -> Finding | None:
    """A fault or a doubt, if a board that is marked up to the end mostly leaves the path."""
    runs = seeded_first(sample)[:SURVEYED]
    routes = {run: route for run in runs if (route := knight.winning_route(run))}
    referee, ends = runs[0].referee, [route.squares[-1:] for route in routes.values()]
    for board, numberings in itertools.groupby(grids(runs), lambda grid: grid.source):
        ways = []
        for grid in (turned for each in numberings for turned in (each, each.transposed())):
            trails = [[s for _, s in grid.sightings(run) if referee.on_board(s)] for run in routes]
            if [trail[-1:] for trail in trails] == ends:
                ways.append(_compare(routes, list(map(set, trails))))
        closest = min(ways, key=lambda way: sum(len(game.stray) for game in way), default=[])
        if 2 * len(closest) > len(routes):
            run, stray, unmarked = max(closest, key=lambda game: bool(game.unmarked))
            told = {"board": board, "stray": min(stray)}
            if not unmarked:
                return unverified(Fault(Faults.STRAY_MARK, variables=knight.variables, **told))
            moves = routes[run].moves
            sketch = Sketch(
                referee.replay(moves), [min(stray)], "The knight's path, and a stray mark"
            )
            told |= {
                "when": run.when,
                "unmarked": min(unmarked),
                "moves": moves_told(referee, moves),
            }
            return failed(Fault(Faults.BOARD_DISAGREES, sketch=sketch, **told))
    return None


def _compare(routes: Mapping[Run, Route], marks: Sequence[set[Square]]) -> list[_Mismatch]:
    """The games with stray marks. What every game marks is scenery."""
    paths = [set(route.squares) for route in routes.values()]
    if not paths:
        return []
    scenery, opening = set.intersection(*marks), set.intersection(*paths)
    return [
        _Mismatch(run, stray, path - marked - opening)
        for run, marked, path in zip(routes, marks, paths, strict=True)
        if (stray := marked - scenery - path)
    ]
