"""Ways to read the knight's path out of a submission's variables.

Nothing says where a submission keeps its knight, so every plausible place is a candidate: marks
on a grid, a pair of coordinates, one square number or bit, a text, a tally of moves.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from .paths import path
from .referee import START, Referee, Square, Visit, between
from .routes import Route, Track
from .runs import MAX_CHANGES, Run, Series

# Every pair of coordinates and every choice of counters is a candidate, so their number is capped.
MAX_COORDINATES = 24
MAX_COUNTERS = 5
SURVEYED = 12
"""So many games take nearly every branch of a program."""
ALIKE = 2
"""The likelihood of two variables that are named as a pair, such as ``row`` and ``col``."""
_ITEMS_WATCHED = 150
"""The probes follow no more of an array."""
_NEARLY_ALL = 0.97
"""A coordinate that takes this share of its values needs no other variable beside it."""
_CELL = re.compile(r"(.*?)\[(\d+)\](?:\[(\d+)\])?((?:\.\w+)*)")
_SQUARE_IN_TEXT = re.compile(r"(\d+)\W*(?:,|\]\[|col[a-z]*|y)\W*(\d+)", re.IGNORECASE)
_AXIS_WORD = re.compile(
    r"(?<=[:.])[a-z](?=\d*$)|rows?|col(?:umn)?s?|rank|file|down|right|vert\w*|hor\w*|[xy]|[rcij01](?=\W*$)"
)
_COLUMN_WORD = re.compile(r"col|file|right|hor|x|(?:c|j|\[1\])$")


class _Count(NamedTuple):
    """How a submission numbers the rows, or the columns."""

    first: int
    sign: int = 1

    def of(self, value: int) -> int:
        """Our number for one of its own."""
        return (value - self.first) * self.sign


_Numbering = tuple[_Count, _Count]
_USUAL = ((_Count(0), _Count(0)), (_Count(1), _Count(1)))


def _numberings(rows: int, columns: int) -> list[_Numbering]:
    """From 0, from 1, padded, or flipped."""
    up, left = _Count(rows - 1, -1), _Count(columns - 1, -1)
    flipped = [(up, _Count(0)), (_Count(0), left), (up, left), (_Count(rows, -1), _Count(1))]
    return [*_USUAL, (_Count(2), _Count(2)), *flipped]


def _numbered(numbering: _Numbering, pair: Sequence[int]) -> Square:
    return numbering[0].of(pair[0]), numbering[1].of(pair[1])


@dataclass(frozen=True, eq=False)
class Reading:
    """One guess at where the knight is kept."""

    variables: tuple[str, ...]
    """As their author knows them."""
    sightings: Callable[[Run], list[Visit]]
    likelihood: int = 1
    """From 0 for two unrelated variables to 3 for a grid, numbered as usual."""
    split: bool = True
    """Whether a move may show as several changes."""

    @property
    def source(self) -> str:
        """Its variables, in a sentence."""
        return " and ".join(self.variables)

    def track(self, run: Run) -> Track:
        """The path that it shows in a game."""
        return Track(run, run.keep(self, lambda: path(run, self.sightings(run))), self.split)

    def goes_past(self, run: Run) -> bool:
        """Whether it shows the knight beyond the corner, where a path is cut."""
        corner = run.referee.corner
        return any(between(START, corner, at) and at != corner for _, at in self.sightings(run))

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
    if not runs:
        return
    referee = runs[0].referee
    names = list(dict.fromkeys(name for run in runs for name in run.series))
    for grid in grids(runs):
        # A diagonal move made of two straight ones marks the square between.
        yield from (grid, replace(grid, split=True, likelihood=grid.likelihood - 1))
    values = {name: [value for run in runs for _, value in _series(run, (name,))] for name in names}
    for name, seen in values.items():
        if len(set(seen)) >= min(4, max(referee.changes) or 1):
            yield from _whole_squares(referee, name, seen)
    coordinates = _coordinates(names, runs)
    yield from _pairs(referee, coordinates)
    yield from _singles(referee, coordinates)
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
        later = [_number(referee, value) for time, value in series if time > since]
        if any(later) and (cell := _cell(name, referee.columns)):
            marked[cell[0]].add(cell[1])
        if later in rests or later[1:] in rests:  # It may begin with the value that it takes over.
            return True
    return len(way) > 1 and any(
        way[-1] in marks and all(between(START, square, mark) for mark in marks)
        for marks in marked.values()
    )


def spoken(name: str) -> str:
    """``this.row`` and ``play:row`` as their author knows them."""
    return (
        "what it prints" if name == "#print" else re.sub(r"^(this\.|static\.|[\w<>]*:)", "", name)
    )


def _series(run: Run, names: Sequence[str]) -> Series:
    """The values of these variables as one, less any that changed too often to be followed."""
    parts = [part for name in names if len(part := run.series.get(name, [])) < MAX_CHANGES]
    return parts[0] if len(parts) == 1 else sorted(itertools.chain(*parts), key=lambda e: e[0])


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
        for turned in _turnings(referee):
            sides = (referee.rows, referee.columns)[:: -1 if turned else 1]
            for numbering in _numberings(*sides):
                marks = partial(_marks, grid, numbering, turned)
                yield Reading((spoken(grid),), marks, 3 if numbering in _USUAL else 1, split=False)


def _turnings(referee: Referee) -> tuple[bool, ...]:
    """Whether the column comes first. In a symmetric game, the letters tell that later."""
    return (False,) if referee.symmetric else (False, True)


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
        found = ((time, parse(value)) for time, value in _series(run, (name,)))
        return [(time, _numbered(numbering, pair)) for time, pair in found if pair]

    for turned in _turnings(referee):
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


class _Coordinate(NamedTuple):
    """Variables that between them hold a row or a column, and how they count."""

    names: tuple[str, ...]
    counts: _Count

    def values(self, run: Run) -> list[tuple[int, int]]:
        return run.keep(self, partial(self._values, run))

    def may_be(self, referee: Referee, axis: int) -> bool:
        """Whether it can be the row (0) or the column (1): one that counts down knows its side."""
        return self.counts.sign > 0 or self.counts.first - referee.corner[axis] in (0, 1)

    def _values(self, run: Run) -> list[tuple[int, int]]:
        numbers = ((time, _number(run.referee, value)) for time, value in _series(run, self.names))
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


def _number(referee: Referee, value: object) -> int | None:
    if isinstance(value, str) and len(value) == 1 and value.isascii() and value.isalpha():
        number = ord(value.lower()) - ord("a")
        return number if number <= referee.columns else None
    return value if type(value) is int else None


def _coordinates(names: Sequence[str], runs: Sequence[Run]) -> list[_Coordinate]:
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
    games = [[n for _, n in _Coordinate(names, _Count(0)).values(run)] for run in runs]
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
        return [_Coordinate(names, _Count(first, -1)) for first in firsts]
    # A coordinate that changes just once may be given that value from the outset.
    if trend == 0 and (
        fewest > 1 or not any(time > run.start for run in runs for time, _ in _series(run, names))
    ):
        return []
    lasts = {last for end in referee.ends for last in end}
    firsts = [n for n in (1, 2) if n == min(seen) or any(n + last in seen for last in lasts)]
    return [_Coordinate(names, _Count(first)) for first in (0, *firsts)]


def _pairs(referee: Referee, coordinates: Sequence[_Coordinate]) -> Iterator[Reading]:
    for first, second in itertools.combinations(coordinates, 2):
        if set(first.names) & set(second.names):
            continue
        labels = [spoken(c.names[0]) for c in (first, second)]
        if _COLUMN_WORD.search(labels[0].lower()) and not _COLUMN_WORD.search(labels[1].lower()):
            first, second, labels = second, first, labels[::-1]
        shapes = [{_AXIS_WORD.sub("*", name.lower()) for name in c.names} for c in (first, second)]
        in_kind = first.counts.sign == second.counts.sign
        for turned in _turnings(referee):
            pair = (second, first) if turned else (first, second)
            if not (pair[0].may_be(referee, 0) and pair[1].may_be(referee, 1)):
                continue
            bases = {
                c.counts.first - last * (c.counts.sign < 0)
                for c, last in zip(pair, referee.corner, strict=True)
            }
            likelihood = (len(bases) == 1 or not in_kind) * (1 + (shapes[0] == shapes[1]))
            yield Reading(tuple(labels), partial(_pair_sightings, *pair), likelihood)


def _singles(referee: Referee, coordinates: Sequence[_Coordinate]) -> Iterator[Reading]:
    """Readings of one coordinate, where the other need never change."""
    still = _Coordinate((), _Count(0))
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


def _tallies(names: Sequence[str], runs: Sequence[Run]) -> Iterator[Reading]:
    """Readings of a counter for each kind of move."""

    def counts(name: str) -> bool:
        games = [[value for _, value in _series(run, (name,))] for run in runs]
        by_ones = all(game in ([*range(len(game))], [*range(1, len(game) + 1)]) for game in games)
        return by_ones and len(set(map(len, games))) > 2

    counters = list(filter(counts, names))[:MAX_COUNTERS]
    for chosen in itertools.permutations(counters, len(runs[0].referee.moves)):
        yield Reading(tuple(map(spoken, chosen)), partial(_tally_sightings, chosen), split=False)


def _tally_sightings(counters: Sequence[str], run: Run) -> list[Visit]:
    steps = dict(zip(counters, run.referee.moves.values(), strict=True))
    count = dict.fromkeys(counters, 0)
    sightings = []
    for time, name, value in sorted((t, n, v) for n in count for t, v in _series(run, (n,))):
        count[name] = _number(run.referee, value) or 0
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
