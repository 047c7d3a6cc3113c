"""Finds a piece that player 2 moves on its own, where the players should share one knight."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._findings import Fault, Sketch
from .._program import Program
from .faults import Faults
from .readings import Reading
from .referee import LETTERS, START, Square, after, replay
from .runs import Run, places

_OPENED = after(START, "d")
_LETTERS_FOLLOWED = 3
# A move for each player changes at most four coordinates, and putting a piece back two more.
_MOST_CHANGES = 6
# No variable follows the letters of so many different games by chance.
_ENOUGH_GAMES = 8


class Piece(NamedTuple):
    """Variables that player 2's letters move, with no move of player 1 between them."""

    reading: Reading
    fault: Fault


class _Walk(NamedTuple):
    run: Run
    squares: list[Square]
    time: int
    """Of its last step."""


def own_piece(program: Program, readings: Sequence[Reading], sample: Sequence[Run]) -> Piece | None:
    """The likeliest reading that is such a piece."""
    runs = sorted((run for run in sample if run.traced), key=lambda run: run.script is not None)
    for origin, count in ((START, _LETTERS_FOLLOWED), (_OPENED, _LETTERS_FOLLOWED), (START, 1)):
        for reading in _both_ways(readings):
            walks = _walks(reading, origin, count, runs)
            if count == 1:  # One step shows it only if player 1 is seen to have moved first.
                walks = [walk for walk in walks if _has_opened(reading, walk.run)]
            if (
                len(walks) >= _ENOUGH_GAMES
                and len({w.squares[1] for w in walks}) >= len(LETTERS) - 1
            ):
                return Piece(reading, _fault(program, reading, walks[0]))
    return None


def _both_ways(readings: Sequence[Reading]) -> Iterator[Reading]:
    for reading in sorted(readings, key=lambda reading: -reading.likelihood):
        yield from (reading, reading.transposed())


def _walks(reading: Reading, origin: Square, count: int, runs: Sequence[Run]) -> list[_Walk]:
    """Each game's first letters as a path, if the reading shows that path in every game."""
    walks = []
    for run in runs:
        sightings, squares, times = reading.sightings(run), [origin], []
        letters = [*run.letters, (float("inf"), "")][: count + 1]
        for (time, letter), (following, _) in itertools.pairwise(letters):
            squares.append(square := after(squares[-1], letter))
            changes = [(when, seen) for when, seen in sightings if time < when < following]
            arrivals = [when for when, seen in changes if seen == square]
            # On a grid, a square that player 1 has marked may show no change.
            marked = not reading.split and any(s == square for when, s in sightings if when < time)
            if len(changes) > _MOST_CHANGES or not (marked or arrivals):
                return []
            times += arrivals[:1]
        if len(times) == count:
            walks.append(_Walk(run, squares, times[-1]))
    return walks


def _has_opened(reading: Reading, run: Run) -> bool:
    return any(s == _OPENED and time < run.letters[0][0] for time, s in reading.sightings(run))


def _fault(program: Program, reading: Reading, walk: _Walk) -> Fault:
    origin, *squares = walk.squares
    sketch = (
        Sketch(replay("d"), walk.squares[:2], "Player 2's first move")
        if len(squares) == 1
        else None
    )
    return Fault(
        Faults.KNIGHT_NOT_SHARED if len(squares) > 1 else Faults.MOVE_FROM_AN_OLD_SQUARE,
        places=places(program, walk.run.site_at(walk.time)),
        sketch=sketch,
        when=walk.run.when,
        letters=" ".join(walk.run.picked[: len(squares)]),
        variables=reading.source,
        origin=origin,
        opened=_OPENED,
        path=", ".join(map(str, squares)),
    )
