"""Finds a piece that is not the knight: player 2's own, or one that no draw moves."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._findings import Fault, Sketch
from .._program import Program
from .faults import Faults
from .paths import retreats
from .readings import ALIKE, Reading
from .referee import LETTERS, START, Square, after, replay, steps
from .runs import Run, places

_OPENED = after(START, "d")
_LETTERS_FOLLOWED = 3
# A move for each player changes at most four coordinates, and putting a piece back two more.
_MOST_CHANGES = 6
# No variable follows the letters of so many different games by chance.
_ENOUGH_GAMES = 8
FEWEST_MOVES = 6
"""The shortest game has seven moves, and the opening one may be made in advance."""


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
            found = _followed(reading, origin, count, runs)
            if count == 1:  # One step shows it only if player 1 is seen to have moved first.
                found = [walk for walk in found if _has_opened(reading, walk.run)]
            if (
                len(found) >= _ENOUGH_GAMES
                and len({w.squares[1] for w in found}) >= len(LETTERS) - 1
            ):
                return Piece(reading, _fault(program, reading, found[0]))
    return None


def fixed_path(readings: Sequence[Reading], sample: Sequence[Run]) -> Fault | None:
    """A fault if some variables walk the same path in games whose letters differ, or have none."""
    runs = [run for run in sample if run.seen_whole and not run.answer.error]
    if len(runs) < len(sample) or (len({run.picked for run in runs}) == 1 and runs[0].picks):
        return None
    fixed = (r for r in readings if walks(r, runs[0]) and paths_shown(r, runs) == 1)
    return next((Fault(Faults.SAME_PATH, games=len(runs), variables=r.source) for r in fixed), None)


def walks(reading: Reading, run: Run) -> bool:
    """Whether a likely reading makes a game's worth of single steps, and never goes back."""
    squares = [START, *(square for _, square in reading.track(run).path)]
    count = sum(b in steps(a) for a, b in itertools.pairwise(squares))
    return (
        reading.likelihood >= ALIKE
        and count >= FEWEST_MOVES
        and not retreats(reading.sightings(run))
    )


def paths_shown(reading: Reading, runs: Sequence[Run]) -> int:
    """How many different lists of squares it shows."""
    return len({tuple(square for _, square in reading.sightings(run)) for run in runs})


def _both_ways(readings: Sequence[Reading]) -> Iterator[Reading]:
    for reading in sorted(readings, key=lambda reading: -reading.likelihood):
        yield from (reading, reading.transposed())


def _followed(reading: Reading, origin: Square, count: int, runs: Sequence[Run]) -> list[_Walk]:
    """Each game's first letters as a path, if the reading shows that path in every game."""
    found = []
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
            found.append(_Walk(run, squares, times[-1]))
    return found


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
