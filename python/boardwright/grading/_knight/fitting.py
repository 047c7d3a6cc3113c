"""Measures how well each reading explains a submission's games."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import referee
from .paths import Joining
from .readings import Reading, candidates
from .referee import CORNER, START
from .runs import Run

SURVEYED = 12
FIRST_LOOK = 4
SHORT_LIST = 24


class Fit(NamedTuple):
    """How well a reading explains some games. The greatest is the best."""

    flawless: bool
    """Whether the games that it shows are all right, and not all the same."""
    varied: bool
    """Whether it shows something like a knight's path, and not always the same one."""
    right_lines: int
    """How many different right games it shows, beyond one that chance could give."""
    likelihood: int
    progress: int
    """How many legal moves it shows, counting twice those before the first fault."""
    whole_games: int
    """How many games it shows as legal moves all the way to the corner."""


def best_readings(runs: Sequence[Run]) -> dict[Reading, Fit]:
    """The most promising readings, best first."""
    glance = runs[:FIRST_LOOK]
    ranked = sorted(candidates(runs[:SURVEYED]), key=lambda r: _fit(r, glance), reverse=True)
    fits = [(reading, _fit(reading, runs)) for reading in ranked[:SHORT_LIST]]
    return dict(sorted(fits, key=lambda pair: pair[1], reverse=True))


def most_telling(fits: Mapping[Reading, Fit], likelihood: int) -> Reading | None:
    """Of the readings that often show a whole game, the least able to take a fault for a move."""
    most = max(fit.whole_games for fit in fits.values())
    whole = [reading for reading, fit in fits.items() if fit.varied and 2 * fit.whole_games > most]
    likely = [reading for reading in whole if reading.likelihood >= likelihood]
    return max(likely, key=lambda r: (r.likelihood, r.joining is Joining.THRIFTY), default=None)


def two_knights(runs: Sequence[Run]) -> tuple[Reading, Reading] | None:
    """Two pairs of coordinates that each walk from the first square, along different paths."""
    runs = runs[:SURVEYED]
    walks: dict[Reading, list[str]] = {}
    for reading in candidates(runs):
        if reading.joining is Joining.ALWAYS and reading.likelihood > 1:
            paths = [reading.visits(run) for run in runs]
            moves = [referee.rule(run, path).moves for run, path in zip(runs, paths, strict=True)]
            if all(
                len(walk) >= max(len(path) - 1, 2) for walk, path in zip(moves, paths, strict=True)
            ):
                walks[reading] = moves
    for first, second in itertools.combinations(walks, 2):
        # One knight seen twice keeps to one path, however its diagonals were put together.
        ends = ([referee.replay(walk).position for walk in walks[r]] for r in (first, second))
        apart = sum(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 2 for a, b in zip(*ends, strict=True))
        if apart and not set(first.source.split(" and ")) & set(second.source.split(" and ")):
            return first, second
    return None


def _fit(reading: Reading, runs: Sequence[Run]) -> Fit:
    paths = [reading.visits(run) for run in runs]
    rulings = [referee.rule(run, path) for run, path in zip(runs, paths, strict=True)]
    right = {ruling.moves for ruling in rulings if not ruling.fault}
    flawless = len(right) > 1 and not any(ruling.fault for ruling in rulings)
    routes = [(START, *(square for _, square in path)) for path in paths]
    steps = [step for route in routes for step in itertools.pairwise(route)]
    forward = sum(0 <= b[0] - a[0] <= 2 and 0 <= b[1] - a[1] <= 2 for a, b in steps)
    like_a_path = 1.5 * len(runs) <= len(steps) <= 24 * len(runs) and 2 * forward >= len(steps)
    varied = flawless or (like_a_path and len(set(routes)) > 1)
    progress = sum(referee.good_moves(ruling.moves) + len(ruling.moves) for ruling in rulings)
    whole = sum(
        route[-1] == CORNER and len(ruling.moves) == len(route) - 1
        for route, ruling in zip(routes, rulings, strict=True)
    )
    return Fit(flawless, varied, max(len(right) - 1, 0), reading.likelihood, progress, whole)
