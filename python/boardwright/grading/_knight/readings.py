"""Ways to read the knight's path out of a submission's variables.

Nothing says where a submission keeps its knight, so every plausible place is a candidate: marks
on a grid, a pair of coordinates, one square number or bit, a text, a tally of moves.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from .paths import path
from .referee import CORNER, START, Square, Visit, winning_step
from .routes import Route, Track
from .runs import MAX_CHANGES, Run, Series

# Every pair of coordinates and every triple of counters is a candidate, so their number is capped.
MAX_COORDINATES = 24
MAX_COUNTERS = 5
SURVEYED = 12
"""So many games take nearly every branch of a program."""
ALIKE = 2
"""The likelihood of two variables that are named as a pair, such as ``row`` and ``col``."""
_NEARLY_ALL = 0.97
"""A coordinate that takes this share of its values needs no other variable beside it."""
_CELL = re.compile(r"(.*?)\[(\d+)\](?:\[(\d+)\])?((?:\.\w+)*)")
_SQUARE_IN_TEXT = re.compile(r"(\d+)\W*(?:,|\]\[|col[a-z]*|y)\W*(\d+)", re.IGNORECASE)
_AXIS_WORD = re.compile(
    r"(?<=[:.])[a-z](?=\d*$)|rows?|col(?:umn)?s?|rank|file|down|right|vert\w*|hor\w*|[xy]|[rcij01](?=\W*$)"
)
_COLUMN_WORD = re.compile(r"col|file|right|hor|x|(?:c|j|\[1\])$")

# Where the top left square is, in a submission's numbering: from 0, from 1, padded, or flipped.
_USUAL = ((0, 0), (1, 1))
_CORNERS = (*_USUAL, (2, 2), (7, 0), (0, 7), (7, 7), (8, 1))


@dataclass(frozen=True, eq=False)
class Reading:
    """One guess at where the knight is kept."""

    variables: tuple[str, ...]
    """As their author knows them."""
    sightings: Callable[[Run], list[Visit]]
    likelihood: int = 1
    """From 0 for two unrelated variables to 3 for a grid, numbered as usual."""
    split: bool = True
    """Whether a diagonal move may show as two changes."""
    _tracks: dict[Run, Track] = field(default_factory=dict, init=False)

    @property
    def source(self) -> str:
        """Its variables, in a sentence."""
        return " and ".join(self.variables)

    def track(self, run: Run) -> Track:
        """The path that it shows in a game."""
        if run not in self._tracks:
            self._tracks[run] = Track(run, path(run, self.sightings(run)), self.split)
        return self._tracks[run]

    def goes_past(self, run: Run) -> bool:
        """Whether it shows the knight beyond the corner, where a path is cut."""
        return any(min(at) >= CORNER[0] and at != CORNER for _, at in self.sightings(run))

    def shares_part_of(self, other: "Reading") -> bool:
        """Whether it has some of the other's variables, and some that the other lacks."""
        own, theirs = set(self.variables), set(other.variables)
        return own != theirs and not own.isdisjoint(theirs)

    def transposed(self) -> "Reading":
        """The same variables, with rows for columns."""
        return replace(self, sightings=lambda run: [(t, s[::-1]) for t, s in self.sightings(run)])


def candidates(sample: Sequence[Run]) -> Iterator[Reading]:
    """Every reading that the variables of the first few games allow."""
    runs = [run for run in sample if run.traced][:SURVEYED]
    names = list(dict.fromkeys(name for run in runs for name in run.series))
    for grid in grids(names):
        # A diagonal move made of two straight ones marks the square between.
        yield from (grid, replace(grid, split=True, likelihood=grid.likelihood - 1))
    values = {name: [value for run in runs for _, value in _series(run, (name,))] for name in names}
    for name, seen in values.items():
        if len(set(seen)) >= 4:
            yield from _whole_squares(name, seen)
    yield from _pairs(_coordinates(names, runs))
    yield from _tallies(names, runs)


def carried_on(run: Run, route: Route) -> bool:
    """Whether, after the route, some variable or grid goes the rest of the way to the corner."""
    since, square = route.visits[-1] if route.visits else (run.start, START)
    marked: defaultdict[str, set[Square]] = defaultdict(set)
    for name, series in run.series.items():
        later = [_number(value) for time, value in series if time > since]
        if any(later) and (cell := _cell(name)):
            marked[cell[0]].add(cell[1])
        for first in (0, 1):
            rest = list(range(min(square) + 1 + first, CORNER[0] + 1 + first))
            # It may begin with the value that it takes over. One value alone could be anything.
            if len(rest) > 1 and rest in (later, later[1:]):
                return True
    return square != CORNER and any(
        CORNER in marks and all(row >= square[0] and column >= square[1] for row, column in marks)
        for marks in marked.values()
    )


def _from_corner(value: int, corner: int) -> int:
    return corner - value if corner in (7, 8) else value - corner


def spoken(name: str) -> str:
    """``this.row`` and ``play:row`` as their author knows them."""
    return (
        "what it prints" if name == "#print" else re.sub(r"^(this\.|static\.|[\w<>]*:)", "", name)
    )


def _series(run: Run, names: Sequence[str]) -> Series:
    """The values of these variables as one, less any that changed too often to be followed."""
    parts = [part for name in names if len(part := run.series.get(name, [])) < MAX_CHANGES]
    return parts[0] if len(parts) == 1 else sorted(itertools.chain(*parts), key=lambda e: e[0])


def grids(names: Iterable[str]) -> Iterator[Reading]:
    """Readings of the marks on each grid among these variables, one grid after another."""
    found: dict[str, None] = {}
    for name in names:
        if (cell := _cell(name)) and min(cell[1]) > 0:
            found[cell[0]] = None
    for grid, corner in itertools.product(found, _CORNERS):
        likelihood = 3 if corner in _USUAL else 1
        yield Reading((spoken(grid),), partial(_marks, grid, corner), likelihood, split=False)


def _marks(grid: str, corner: Square, run: Run) -> list[Visit]:
    """Each square of a grid, when it is first marked: one marker or a trail."""
    writes = sorted(
        (time, cell[1], value)
        for name, series in run.series.items()
        if (cell := _cell(name)) and cell[0] == grid
        for time, value in series
    )
    began = run.letters[0][0] if run.letters else float("inf")
    counts = Counter(value for _, value in {write[1:] for write in writes if write[0] < began})
    # Whatever fills half of the board before player 2 has moved is its background.
    blank = {0, None, "", "\0", *(value for value, count in counts.items() if count >= 32)}
    marked: dict[Square, int] = {}
    for time, (row, column), value in writes:
        square = _from_corner(row, corner[0]), _from_corner(column, corner[1])
        # A constructor may make the opening move; anything else that it marks is scenery.
        if value not in blank and (time > run.start or square == winning_step(START)):
            marked.setdefault(square, time)
    return [(time, square) for square, time in marked.items() if square != START]


def _whole_squares(name: str, seen: list[Any]) -> Iterator[Reading]:
    """Readings of a variable that holds both coordinates."""

    def sightings(
        parse: Callable[[Any], Sequence[int] | None], corner: Square, run: Run
    ) -> list[Visit]:
        found = ((time, parse(value)) for time, value in _series(run, (name,)))
        return [
            (time, (_from_corner(pair[0], corner[0]), _from_corner(pair[1], corner[1])))
            for time, pair in found
            if pair
        ]

    if any(map(_square_in_text, seen)):
        for corner in _CORNERS:
            yield Reading((spoken(name),), partial(sightings, _square_in_text, corner))
    elif all(type(value) is int and (value % 2**64).bit_count() <= 1 for value in seen):
        yield Reading((spoken(name),), partial(sightings, _square_of_bit, START))
    elif all(type(value) is int for value in seen) and 20 <= max(seen) < 128:
        for width, first in ((8, 0), (8, 1), (10, 0), (10, 11), (16, 0)):
            parse = partial(_square_of_number, width, first)
            yield Reading((spoken(name),), partial(sightings, parse, START))


def _square_of_number(width: int, first: int, value: object) -> Square | None:
    return divmod(value - first, width) if isinstance(value, int) else None


def _square_of_bit(value: object) -> Square | None:
    return divmod((value % 2**64).bit_length() - 1, 8) if isinstance(value, int) and value else None


def _square_in_text(value: object) -> Square | None:
    if not isinstance(value, str):
        return None
    if re.fullmatch("[a-h][1-8]", value):
        return int(value[1]), ord(value[0]) - ord("a") + 1
    pairs = _SQUARE_IN_TEXT.findall(value)
    return (int(pairs[-1][0]), int(pairs[-1][1])) if 0 < len(pairs) <= 2 else None


class _Coordinate(NamedTuple):
    """Variables that between them hold a row or a column, and its value on the first square."""

    names: tuple[str, ...]
    corner: int

    def values(self, run: Run) -> list[tuple[int, int]]:
        numbers = ((time, _number(value)) for time, value in _series(run, self.names))
        values = [(time, _from_corner(n, self.corner)) for time, n in numbers if n is not None]
        # Of several variables, one may be declared with the first square while another leads.
        return [(time, value) for time, value in values if value > 0 or len(self.names) == 1]

    def climbs(self, runs: Sequence[Run]) -> bool:
        """Whether in most games it goes through every value up to 7, and never back."""
        games = ([value for _, value in self.values(run) if value > 0] for run in runs)
        steady = sum(game == sorted(game) and len(set(game)) >= 7 for game in games)
        return 2 * steady > len(runs)

    def coverage(self, runs: Sequence[Run]) -> float:
        """The share of the values 1 to 7 that it takes."""
        taken = (len({value for _, value in self.values(run) if 0 < value < 8}) for run in runs)
        return sum(taken) / (7 * len(runs))


def _number(value: object) -> int | None:
    if isinstance(value, str) and len(value) == 1 and "a" <= value.lower() <= "i":
        return ord(value.lower()) - ord("a")
    return value if type(value) is int else None


def _coordinates(names: Sequence[str], runs: Sequence[Run]) -> list[_Coordinate]:
    groups: list[tuple[str, ...]] = [(name,) for name in names]
    by_local_name: dict[str, list[str]] = {}  # One position, handed from method to method.
    for name in names:
        if ":" in name:
            by_local_name.setdefault(name.partition(":")[2], []).append(name)
    groups += [tuple(group) for group in by_local_name.values() if len(group) > 1]
    found = [coordinate for group in groups for coordinate in _numberings(group, runs)]
    coverage = {coordinate: coordinate.coverage(runs) for coordinate in found}
    found = sorted(found, key=lambda coordinate: -coverage[coordinate])[: 2 * MAX_COORDINATES]
    # Each player may have variables of its own for the one knight.
    halves = [c for c in found if coverage[c] < _NEARLY_ALL and len(c.names) == 1][:MAX_COORDINATES]
    unions = [
        _Coordinate(a.names + b.names, a.corner)
        for a, b in itertools.combinations(halves, 2)
        if a.corner == b.corner
    ]
    return found + [union for union in unions if union.climbs(runs)][:MAX_COORDINATES]


def _numberings(names: tuple[str, ...], runs: Sequence[Run]) -> list[_Coordinate]:
    """The ways in which these variables could count along the board, if they can."""
    games = [[n for _, n in _Coordinate(names, 0).values(run)] for run in runs]
    seen = {number for game in games for number in game}
    # The range leaves room for a knight that runs off the board.
    if len(seen) < 3 or not -8 <= min(seen) <= max(seen) <= 20:
        return []
    trend = sum((b > a) - (b < a) for game in games for a, b in itertools.pairwise(game))
    if trend == 0:
        return []
    corners = [0, *(c for c in (1, 2) if c + 7 in seen or c == min(seen))] if trend > 0 else [7, 8]
    return [_Coordinate(names, corner) for corner in corners]


def _pairs(coordinates: Sequence[_Coordinate]) -> Iterator[Reading]:
    for first, second in itertools.combinations(coordinates, 2):
        if set(first.names) & set(second.names):
            continue
        labels = [spoken(c.names[0]) for c in (first, second)]
        if _COLUMN_WORD.search(labels[0].lower()) and not _COLUMN_WORD.search(labels[1].lower()):
            first, second, labels = second, first, labels[::-1]
        shapes = [{_AXIS_WORD.sub("*", name.lower()) for name in c.names} for c in (first, second)]
        in_kind = (first.corner in (7, 8)) == (second.corner in (7, 8))
        likelihood = (first.corner == second.corner or not in_kind) * (1 + (shapes[0] == shapes[1]))
        yield Reading(tuple(labels), partial(_pair_sightings, first, second), likelihood)


def _pair_sightings(rows: _Coordinate, columns: _Coordinate, run: Run) -> list[Visit]:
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


def _tallies(names: Sequence[str], runs: Sequence[Run]) -> Iterator[Reading]:
    """Readings of three counters, one for each kind of move."""

    def counts(name: str) -> bool:
        games = [[value for _, value in _series(run, (name,))] for run in runs]
        by_ones = all(game in ([*range(len(game))], [*range(1, len(game) + 1)]) for game in games)
        return by_ones and len(set(map(len, games))) > 2

    counters = list(filter(counts, names))[:MAX_COUNTERS]
    for diagonal, down, right in itertools.permutations(counters, 3):
        variables = tuple(map(spoken, (diagonal, down, right)))
        yield Reading(variables, partial(_tally_sightings, diagonal, down, right), split=False)


def _tally_sightings(diagonal: str, down: str, right: str, run: Run) -> list[Visit]:
    count = dict.fromkeys((diagonal, down, right), 0)
    sightings = []
    for time, name, value in sorted((t, n, v) for n in count for t, v in _series(run, (n,))):
        count[name] = _number(value) or 0
        sightings.append((time, (count[diagonal] + count[down], count[diagonal] + count[right])))
    return sightings


@lru_cache(4096)
def _cell(name: str) -> tuple[str, Square] | None:
    """The grid and the square of a variable like ``board[2][3]``, or ``board[19]``."""
    match = _CELL.fullmatch(name)
    if not match:
        return None
    prefix, row, column, field = match.groups()
    square = (int(row), int(column)) if column else divmod(int(row), 8)
    return prefix + field, square
