"""Ways to read the knight's path out of a submission's variables.

Nothing says where a submission keeps its knight, so every plausible place is a candidate: marks
on a grid, a pair of coordinates, one square number or bit, a text, a tally of moves.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from .coordinates import (
    coordinates_among,
    pairs_of,
    singles_of,
)
from .referee import START, Referee, Square, Visit, between
from .routes import Route
from .runs import Run
from .variables import Count, Reading, number_in, series_of, spoken, turnings

MAX_COUNTERS = 5
SURVEYED = 12
"""So many games take nearly every branch of a program."""
_ITEMS_WATCHED = 150
"""The probes follow no more of an array."""
_CELL = re.compile(r"(.*?)\[(\d+)\](?:\[(\d+)\])?((?:\.\w+)*)")
_SQUARE_IN_TEXT = re.compile(r"(\d+)\W*(?:,|\]\[|col[a-z]*|y)\W*(\d+)", re.IGNORECASE)


_Numbering = tuple[Count, Count]
_USUAL = ((Count(0), Count(0)), (Count(1), Count(1)))


def _numberings(rows: int, columns: int) -> list[_Numbering]:
    """From 0, from 1, padded, or flipped."""
    up, left = Count(rows - 1, -1), Count(columns - 1, -1)
    flipped = [(up, Count(0)), (Count(0), left), (up, left), (Count(rows, -1), Count(1))]
    return [*_USUAL, (Count(2), Count(2)), *flipped]


def _numbered(numbering: _Numbering, pair: Sequence[int]) -> Square:
    return numbering[0].of(pair[0]), numbering[1].of(pair[1])


def candidates(sample: Sequence[Run]) -> Iterator[Reading]:
    """Every reading that the variables of the first few games allow."""
    runs = [run for run in sample if run.traced][:SURVEYED]
    if not runs:
        return
    referee = runs[0].referee
    names = list(dict.fromkeys(name for run in runs for name in run.series))
    for grid in grids(runs):
        # A diagonal move made of two straight ones marks the square between.
        yield from (grid, replace(grid, split=True, likelihood=grid.likelihood - 1))
    values = {
        name: [value for run in runs for _, value in series_of(run, (name,))] for name in names
    }
    for name, seen in values.items():
        if len(set(seen)) >= min(4, max(referee.changes) or 1):
            yield from _whole_squares(referee, name, seen)
    coordinates = coordinates_among(names, runs)
    yield from pairs_of(referee, coordinates)
    yield from singles_of(referee, coordinates)
    yield from _tallies(names, runs)


def carried_on(run: Run, route: Route) -> bool:
    """Whether, where a route leaves no choice, some variable or grid goes the rest of the way."""
    referee = run.referee
    since, square = route.visits[-1] if route.visits else (run.start, START)
    way = [square]
    while steps := referee.steps(way[-1]):
        way.append(next(iter(steps)))
    rests = [
        [at[axis] + first for at in way[1:]]
        for axis, first in itertools.product((0, 1), (0, 1))
        # One value alone could be anything.
        if len(way) > 2 and way[-1][axis] != square[axis]
    ]
    marked: defaultdict[str, set[Square]] = defaultdict(set)
    for name, series in run.series.items():
        later = [number_in(referee, value) for time, value in series if time > since]
        if any(later) and (cell := _cell(name, referee.columns)):
            marked[cell[0]].add(cell[1])
        if later in rests or later[1:] in rests:  # It may begin with the value that it takes over.
            return True
    return len(way) > 1 and any(
        way[-1] in marks and all(between(START, square, mark) for mark in marks)
        for marks in marked.values()
    )


def grids(runs: Sequence[Run]) -> Iterator[Reading]:
    """Readings of the marks on each grid of these games, one grid after another."""
    referee = runs[0].referee
    axes = sum(map(bool, referee.changes))
    found = dict.fromkeys(
        grid
        for run in runs
        for grid, writes in _cells(run).items()
        if any(sum(map(bool, cell)) >= axes for _, cell, _ in writes)
    )
    for grid in found:
        for turned in turnings(referee):
            sides = (referee.rows, referee.columns)[:: -1 if turned else 1]
            for numbering in _numberings(*sides):
                marks = partial(_marks, grid, numbering, turned)
                yield Reading((spoken(grid),), marks, 3 if numbering in _USUAL else 1, split=False)


def _cells(run: Run) -> dict[str, list[tuple[int, Square, Any]]]:
    """What was written where on each grid, in order, less its background."""
    return run.keep(_cells, partial(_written, run))


def _written(run: Run) -> dict[str, list[tuple[int, Square, Any]]]:
    referee = run.referee
    squares = referee.rows * referee.columns
    found: defaultdict[str, list[tuple[int, Square, Any]]] = defaultdict(list)
    for name, series in run.series.items():
        if (cell := _cell(name, referee.columns)) and (squares <= _ITEMS_WATCHED or "][" in name):
            found[cell[0]] += ((time, cell[1], value) for time, value in series)
    began = run.letters[0][0] if run.letters else float("inf")
    # Whatever fills half of the board before player 2 has moved is its background, unless the
    # knight's own trail could be as long.
    trail = (
        sum(referee.corner) + 1 if not run.letters else 1 + max(map(sum, referee.moves.values()))
    )
    cells = {}
    for grid, writes in found.items():
        blank = {0, None, "", "\0"}
        for until, most in ((run.start, 2), (began, trail)):
            counts = Counter(value for _, value in {w[1:] for w in writes if w[0] < until})
            blank |= {value for value, n in counts.items() if n > most and 2 * n >= squares}
        cells[grid] = sorted((w for w in writes if w[2] not in blank), key=lambda w: w[0])
    return cells


def _marks(grid: str, numbering: _Numbering, turned: bool, run: Run) -> list[Visit]:
    """Each square of a grid, when it is first marked: one marker or a trail."""
    marked: dict[Square, int] = {}
    for time, cell, _ in _cells(run).get(grid, ()):
        square = _numbered(numbering, cell)
        square = square[::-1] if turned else square
        # A constructor may make the opening move; anything else that it marks is scenery.
        if time > run.start or square in run.referee.openings:
            marked.setdefault(square, time)
    return [(time, square) for square, time in marked.items() if square != START]


def _whole_squares(referee: Referee, name: str, seen: list[Any]) -> Iterator[Reading]:
    """Readings of a variable that holds both coordinates."""

    def sightings(
        parse: Callable[[Any], Square | None], numbering: _Numbering, run: Run
    ) -> list[Visit]:
        found = ((time, parse(value)) for time, value in series_of(run, (name,)))
        return [(time, _numbered(numbering, pair)) for time, pair in found if pair]

    for turned in turnings(referee):
        rows, columns = (referee.rows, referee.columns)[:: -1 if turned else 1]
        ways: list[tuple[Callable[[Any], Square | None], _Numbering]] = []
        if any(_square_in_text(columns, value) for value in seen):
            ways += ((partial(_square_in_text, columns), n) for n in _numberings(rows, columns))
        elif all(type(value) is int for value in seen):
            if all(_unsigned(value).bit_count() <= 1 for value in seen):
                ways.append((partial(_square_of_bit, columns), _USUAL[0]))
            ways += (
                (partial(_square_of_number, width, first), _USUAL[0])
                for width, first in _packings(rows, columns)
                if _may_be_packed(referee, max(seen), rows * max(width, 16))
            )
        for parse, numbering in ways:
            reading = Reading((spoken(name),), partial(sightings, parse, numbering))
            yield reading.transposed() if turned else reading


def _packings(rows: int, columns: int) -> list[tuple[int, int]]:
    """Ways to make one number of a square: what a row is worth, and the first square's number."""
    decimal = 10 if columns < 10 else 100
    wider = [(decimal, 0), (decimal, decimal + 1), (16, 0)]
    return [(columns, 0), (columns, 1), *(way for way in wider if way[0] > columns and rows > 1)]


def _may_be_packed(referee: Referee, largest: int, limit: int) -> bool:
    """Whether it goes further than a coordinate does, and not far beyond the board."""
    nearest_end = min(row * min(referee.rows, referee.columns) + col for row, col in referee.ends)
    return nearest_end // 3 - 1 <= largest < limit


def _unsigned(value: int) -> int:
    return value % 2**64 if value < 0 else value


def _square_of_number(width: int, first: int, value: object) -> Square | None:
    return divmod(value - first, width) if isinstance(value, int) else None


def _square_of_bit(width: int, value: object) -> Square | None:
    if not (isinstance(value, int) and value):
        return None
    return divmod(_unsigned(value).bit_length() - 1, width)


def _square_in_text(columns: int, value: object) -> Square | None:
    if not isinstance(value, str):
        return None
    if re.fullmatch("[a-z][1-9][0-9]?", value) and ord(value[0]) - ord("a") < columns:
        return int(value[1:]), ord(value[0]) - ord("a") + 1
    pairs = _SQUARE_IN_TEXT.findall(value)
    return (int(pairs[-1][0]), int(pairs[-1][1])) if 0 < len(pairs) <= 2 else None


def _tallies(names: Sequence[str], runs: Sequence[Run]) -> Iterator[Reading]:
    """Readings of a counter for each kind of move."""

    def counts(name: str) -> bool:
        games = [[value for _, value in series_of(run, (name,))] for run in runs]
        by_ones = all(game in ([*range(len(game))], [*range(1, len(game) + 1)]) for game in games)
        return by_ones and len(set(map(len, games))) > 2

    counters = list(filter(counts, names))[:MAX_COUNTERS]
    for chosen in itertools.permutations(counters, len(runs[0].referee.moves)):
        yield Reading(tuple(map(spoken, chosen)), partial(_tally_sightings, chosen), split=False)


def _tally_sightings(counters: Sequence[str], run: Run) -> list[Visit]:
    steps = dict(zip(counters, run.referee.moves.values(), strict=True))
    count = dict.fromkeys(counters, 0)
    sightings = []
    for time, name, value in sorted((t, n, v) for n in count for t, v in series_of(run, (n,))):
        count[name] = number_in(run.referee, value) or 0
        row, column = (sum(count[n] * steps[n][axis] for n in count) for axis in (0, 1))
        sightings.append((time, (row, column)))
    return sightings


@lru_cache(2**15)
def _cell(name: str, columns: int) -> tuple[str, Square] | None:
    """The grid and the square of a variable like ``board[2][3]``, or ``board[19]``."""
    match = _CELL.fullmatch(name)
    if not match:
        return None
    prefix, row, column, field = match.groups()
    square = (int(row), int(column)) if column else divmod(int(row), columns)
    return prefix + field, square
