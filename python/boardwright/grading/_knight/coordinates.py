"""Readings of the knight's square from a variable for its row and one for its column."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from .referee import START, Referee, Visit
from .runs import MAX_CHANGES, Run
from .variables import ALIKE, Count, Reading, number_in, series_of, spoken, turnings

# Every pair of coordinates and every choice of counters is a candidate, so their number is capped.
MAX_COORDINATES = 24
_NEARLY_ALL = 0.97
"""A coordinate that takes this share of its values needs no other variable beside it."""
_AXIS_WORD = re.compile(
    r"(?<=[:.])[a-z](?=\d*$)|rows?|col(?:umn)?s?|rank|file|down|right|vert\w*|hor\w*|[xy]|[rcij01](?=\W*$)"
)
_COLUMN_WORD = re.compile(r"col|file|right|hor|x|(?:c|j|\[1\])$")


class _Coordinate(NamedTuple):
    """Variables that between them hold a row or a column, and how they count."""

    names: tuple[str, ...]
    counts: Count

    def values(self, run: Run) -> list[tuple[int, int]]:
        return run.keep(self, partial(self._values, run))

    def may_be(self, referee: Referee, axis: int) -> bool:
        """Whether it can be the row (0) or the column (1): one that counts down knows its side."""
        return self.counts.sign > 0 or self.counts.first - referee.corner[axis] in (0, 1)

    def _values(self, run: Run) -> list[tuple[int, int]]:
        numbers = (
            (time, number_in(run.referee, value)) for time, value in series_of(run, self.names)
        )
        values = [(time, self.counts.of(n)) for time, n in numbers if n is not None]
        # Of several variables, one may be declared with the first square while another leads.
        return [(time, value) for time, value in values if value > 0 or len(self.names) == 1]

    def is_lost(self, run: Run) -> bool:
        """Whether it changed too often to be followed."""
        return min((len(run.series.get(n, ())) for n in self.names), default=0) >= MAX_CHANGES

    def climbs(self, runs: Sequence[Run]) -> bool:
        """Whether in most games it takes as many values as a coordinate, and never goes back."""
        games = ([value for _, value in self.values(run) if value > 0] for run in runs)
        enough = runs[0].referee.fewest_changes
        steady = sum(game == sorted(game) and len(set(game)) >= enough for game in games)
        return 2 * steady > len(runs)

    def coverage(self, runs: Sequence[Run]) -> float:
        """The share that it takes of the values along the board."""
        last = max(runs[0].referee.corner)
        taken = (len({value for _, value in self.values(run) if 0 < value <= last}) for run in runs)
        return sum(taken) / (last * len(runs))


def coordinates_among(names: Sequence[str], runs: Sequence[Run]) -> list[_Coordinate]:
    groups: list[tuple[str, ...]] = [(name,) for name in names]
    by_local_name: dict[str, list[str]] = {}  # One position, handed from method to method.
    for name in names:
        if ":" in name:
            by_local_name.setdefault(name.partition(":")[2], []).append(name)
    groups += [tuple(group) for group in by_local_name.values() if len(group) > 1]
    found = [coordinate for group in groups for coordinate in _countings(group, runs)]
    coverage = {coordinate: coordinate.coverage(runs) for coordinate in found}
    found.sort(key=lambda coordinate: -coverage[coordinate])
    # A knight that takes long steps covers less than the counter of any loop.
    kept = set(sorted(found, key=lambda c: not c.climbs(runs))[: 2 * MAX_COORDINATES])
    found = [coordinate for coordinate in found if coordinate in kept]
    # Each player may have variables of its own for the one knight.
    halves = [c for c in found if coverage[c] < _NEARLY_ALL and len(c.names) == 1][:MAX_COORDINATES]
    unions = [
        _Coordinate(a.names + b.names, a.counts)
        for a, b in itertools.combinations(halves, 2)
        if a.counts == b.counts
    ]
    return found + [union for union in unions if union.climbs(runs)][:MAX_COORDINATES]


def _countings(names: tuple[str, ...], runs: Sequence[Run]) -> list[_Coordinate]:
    """The ways in which these variables could count along the board, if they can."""
    referee = runs[0].referee
    games = [[n for _, n in _Coordinate(names, Count(0)).values(run)] for run in runs]
    seen = {number for game in games for number in game}
    fewest = min(3, *(count for count in referee.changes if count), max(referee.changes) or 1)
    side = max(referee.rows, referee.columns)
    # The range leaves room for a knight that runs off the board.
    if len(seen) < fewest or not -side <= min(seen) <= max(seen) <= 2 * side + 4:
        return []
    trend = sum((b > a) - (b < a) for game in games for a, b in itertools.pairwise(game))
    if trend < 0:
        firsts = sorted({*referee.corner, referee.rows, referee.columns})
        # With no letters to confirm it, a flag that is cleared could pass for the last steps.
        firsts = [first for first in firsts if referee.fewest_choices or first in seen]
        return [_Coordinate(names, Count(first, -1)) for first in firsts]
    # A coordinate that changes just once may be given that value from the outset.
    if trend == 0 and (
        fewest > 1 or not any(time > run.start for run in runs for time, _ in series_of(run, names))
    ):
        return []
    lasts = {last for end in referee.ends for last in end}
    firsts = [n for n in (1, 2) if n == min(seen) or any(n + last in seen for last in lasts)]
    return [_Coordinate(names, Count(first)) for first in (0, *firsts)]


def pairs_of(referee: Referee, coordinates: Sequence[_Coordinate]) -> Iterator[Reading]:
    for first, second in itertools.combinations(coordinates, 2):
        if set(first.names) & set(second.names):
            continue
        labels = [spoken(c.names[0]) for c in (first, second)]
        if _COLUMN_WORD.search(labels[0].lower()) and not _COLUMN_WORD.search(labels[1].lower()):
            first, second, labels = second, first, labels[::-1]
        shapes = [{_AXIS_WORD.sub("*", name.lower()) for name in c.names} for c in (first, second)]
        in_kind = first.counts.sign == second.counts.sign
        for turned in turnings(referee):
            pair = (second, first) if turned else (first, second)
            if not (pair[0].may_be(referee, 0) and pair[1].may_be(referee, 1)):
                continue
            bases = {
                c.counts.first - last * (c.counts.sign < 0)
                for c, last in zip(pair, referee.corner, strict=True)
            }
            likelihood = (len(bases) == 1 or not in_kind) * (1 + (shapes[0] == shapes[1]))
            yield Reading(tuple(labels), partial(_pair_sightings, *pair), likelihood)


def singles_of(referee: Referee, coordinates: Sequence[_Coordinate]) -> Iterator[Reading]:
    """Readings of one coordinate, where the other need never change."""
    still = _Coordinate((), Count(0))
    for axis, coordinate in itertools.product((0, 1), coordinates):
        if not referee.changes[1 - axis] and coordinate.may_be(referee, axis):
            pair = (still, coordinate) if axis else (coordinate, still)
            yield Reading((spoken(coordinate.names[0]),), partial(_pair_sightings, *pair), ALIKE)


def _pair_sightings(rows: _Coordinate, columns: _Coordinate, run: Run) -> list[Visit]:
    if rows.is_lost(run) or columns.is_lost(run):
        return []
    changes = sorted(
        (time, axis, value)
        for axis, coordinate in enumerate((rows, columns))
        for time, value in coordinate.values(run)
    )
    square = list(START)
    sightings = []
    for time, axis, value in changes:
        square[axis] = value
        sightings.append((time, (square[0], square[1])))
    return sightings
