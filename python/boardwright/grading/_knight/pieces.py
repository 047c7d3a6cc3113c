"""Finds a piece that is not the knight: player 2's own, or one that no draw moves."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._findings import Fault, Sketch
from .._program import Program
from .faults import Faults
from .paths import retreats
from .referee import START, Referee, Square
from .runs import Run, places, seeded_first
from .variables import ALIKE, Reading

_LETTERS_FOLLOWED = 3
# A move for each player changes at most four coordinates, and putting a piece back two more.
_MOST_CHANGES = 6
# No variable follows the letters of so many different games by chance.
_ENOUGH_GAMES = 8
# Where player 2 has fewer choices than this in a game, a real one may look much the same each time.
_ENOUGH_CHOICES = 3
_SHORTEST_WALK = 4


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
    runs = seeded_first(run for run in sample if run.traced)
    referee = sample[0].referee
    if not referee.fewest_choices:  # Its letters may be forced moves, which any counter follows.
        return None
    origins = [(origin, _LETTERS_FOLLOWED) for origin in (START, *referee.openings)]
    for origin, count in (*origins, (START, 1)):
        if sum(len(_lettered(run, origin, count)) == count for run in runs) < _ENOUGH_GAMES:
            continue
        for reading in _both_ways(referee, readings):
            found = _followed(reading, origin, count, runs)
            if count == 1:  # One step shows it only if player 1 is seen to have moved first.
                found = [walk for walk in found if _opening(reading, walk.run)]
            if (
                len(found) >= _ENOUGH_GAMES
                and len({walk.squares[1] for walk in found}) > 1
                and _outgrows_a_step(reading, runs)
            ):
                return Piece(reading, _fault(program, reading, found[0]))
    return None


def varies(referee: Referee) -> bool:
    """Whether the real game takes many different paths, over a board of some size."""
    return referee.mean_choices >= _ENOUGH_CHOICES and max(referee.changes) > _SHORTEST_WALK


def fewest_moves(referee: Referee) -> int:
    """A game's worth of moves. The opening one may be made in advance."""
    return max(referee.shortest - 1, _SHORTEST_WALK)


def fixed_path(readings: Sequence[Reading], sample: Sequence[Run]) -> Fault | None:
    """A fault if some variables walk the same path in games whose letters differ, or have none."""
    referee = sample[0].referee
    if not (varies(referee) and all(referee.changes)):  # Along one row, any counter walks.
        return None
    runs = [run for run in sample if run.seen_whole and not run.answer.error]
    if len(runs) < len(sample) or (len({run.picked for run in runs}) == 1 and runs[0].picks):
        return None
    fixed = (r for r in readings if walks(r, runs[0]) and paths_shown(r, runs) == 1)
    return next((Fault(Faults.SAME_PATH, games=len(runs), variables=r.source) for r in fixed), None)


def walks(reading: Reading, run: Run) -> bool:
    """Whether a likely reading makes a game's worth of moves, and never goes back."""
    squares = [START, *(square for _, square in reading.track(run).path)]
    count = sum(b in run.referee.steps(a) for a, b in itertools.pairwise(squares))
    return (
        reading.likelihood >= ALIKE
        and count >= fewest_moves(run.referee)
        and not retreats(run.referee, reading.sightings(run))
    )


def paths_shown(reading: Reading, runs: Sequence[Run]) -> int:
    """How many different lists of squares it shows."""
    return len({tuple(square for _, square in reading.sightings(run)) for run in runs})


def _both_ways(referee: Referee, readings: Sequence[Reading]) -> Iterator[Reading]:
    for reading in sorted(readings, key=lambda reading: -reading.likelihood):
        yield from (reading, reading.transposed()) if referee.symmetric else (reading,)


def _lettered(run: Run, origin: Square, count: int) -> list[Square]:
    """Where the first letters would take a piece, for as long as they are legal."""
    squares = [origin]
    for _, letter in run.letters[:count]:
        if not (square := run.referee.after(squares[-1], letter)):
            break
        squares.append(square)
    return squares[1:]


def _followed(reading: Reading, origin: Square, count: int, runs: Sequence[Run]) -> list[_Walk]:
    """Each game's first letters as a path, if the reading shows that path in every game."""
    found = []
    for run in runs:
        if not (squares := _lettered(run, origin, count)):
            continue
        sightings, times = reading.sightings(run), []
        spans = itertools.pairwise([*(time for time, _ in run.letters), float("inf")])
        for square, (time, following) in zip(squares, spans, strict=False):
            changes = [(when, seen) for when, seen in sightings if time < when < following]
            arrivals = [when for when, seen in changes if seen == square]
            # On a grid, a square that player 1 has marked may show no change.
            marked = not reading.split and any(s == square for when, s in sightings if when < time)
            if len(changes) > _MOST_CHANGES or not (marked or arrivals):
                return []
            times += arrivals[:1]
        if len(times) == count:
            found.append(_Walk(run, [origin, *squares], times[-1]))
    return found


def _opening(reading: Reading, run: Run) -> Square | None:
    """Where it shows that player 1 has gone before the first letter is picked."""
    early = [square for time, square in reading.sightings(run) if time < run.letters[0][0]]
    return next((square for square in reversed(early) if square in run.referee.openings), None)


def _outgrows_a_step(reading: Reading, runs: Sequence[Run]) -> bool:
    """Whether it is more than the variables that hold how far a move goes."""
    longest = max(map(max, runs[0].referee.moves.values()))
    return any(max(square) > longest for run in runs for _, square in reading.sightings(run))


def _fault(program: Program, reading: Reading, walk: _Walk) -> Fault:
    origin, *squares = walk.squares
    referee, opened, sketch = walk.run.referee, None, None
    if len(squares) == 1 and (opened := _opening(reading, walk.run)):
        game = referee.replay(referee.steps(START)[opened])
        sketch = Sketch(game, walk.squares[:2], "Player 2's first move")
    return Fault(
        Faults.KNIGHT_NOT_SHARED if len(squares) > 1 else Faults.MOVE_FROM_AN_OLD_SQUARE,
        places=places(program, walk.run.site_at(walk.time)),
        sketch=sketch,
        when=walk.run.when,
        letters=" ".join(walk.run.picked[: len(squares)]),
        variables=reading.source,
        origin=origin,
        opened=opened,
        path=", ".join(map(str, squares)),
    )
