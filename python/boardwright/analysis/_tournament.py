"""`Tournament`: the results of a round robin, and its tables."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from boardwright._arrow import ArrowStream
from boardwright._native import kind_of
from boardwright._playable import offers
from boardwright._saved import insist, pack, unpack
from boardwright.analysis import _frames
from boardwright.analysis._ratings import elo_ratings
from boardwright.analysis._results import Results
from boardwright.analysis._statistics import Estimate, tally, wilson_interval
from boardwright.analysis._tables import Tabular, TextTable
from boardwright.analysis._tournament_tables import cross_table, forfeits_table, standings_table
from boardwright.analysis._tournament_tags import tags
from boardwright.constants import Termination
from boardwright.errors import BoardwrightError

if TYPE_CHECKING:
    import pyarrow as pa
    from pandas import DataFrame

_HIGHEST_RATING = 1_000_000


class Forfeit(NamedTuple):
    """A game that `player` lost by a fault: it is `results(first, second).game(game)`."""

    player: str
    first: str
    second: str
    game: int
    reason: str


class Tournament(Tabular, ArrowStream):
    """What `round_robin` returns. It prints as standings and a cross table, in a notebook too.

    A score is the share of the points: 1 for a win, and half for a draw or a game cut off.
    """

    _names: tuple[str, ...]
    _results: dict[tuple[str, str], Results]
    # For a player and an opponent, over both seats: "Won", "Drawn", "Lost" and "Cut off".
    _counts: dict[tuple[str, str], Counter[str]]

    def __init__(self) -> None:
        raise TypeError("a Tournament is made by round_robin()")

    @classmethod
    def _of(cls, names: tuple[str, ...], results: dict[tuple[str, str], Results]) -> Self:
        tournament = cls.__new__(cls)
        tournament._hold(names, results)
        return tournament

    def _hold(self, names: tuple[str, ...], results: dict[tuple[str, str], Results]) -> None:
        self._names, self._results = names, results
        self._counts = {pairing: Counter() for pairing in permutations(names, 2)}
        for (first, second), played in results.items():
            wins, cut_off = tally(played.winner), tally(played.termination)[Termination.MOVE_LIMIT]
            shared = {"Drawn": wins[0] - cut_off, "Cut off": cut_off}
            self._counts[first, second].update(shared, Won=wins[1], Lost=wins[2])
            self._counts[second, first].update(shared, Won=wins[2], Lost=wins[1])

    def __len__(self) -> int:
        return sum(map(len, self._results.values()))

    @property
    def seed(self) -> int:
        """The seed that repeats the tournament."""
        return next(iter(self._results.values())).seed

    @property
    def standings(self) -> dict[str, Estimate]:
        """Each player's score against all the others, best first."""
        scores = {name: _score(self._overall(name)) for name in self._names}
        return dict(sorted(scores.items(), key=_best_first))

    @property
    def forfeits(self) -> tuple[Forfeit, ...]:
        """Every game that was lost by an error, an illegal move or the clock, with the reason."""
        return tuple(self._forfeits())

    def score(self, player: str, opponent: str) -> Estimate:
        """A cell of the cross table: the player's score against the opponent, over both seats."""
        return _score(self._counts[self._pairing(player, opponent)])

    def results(self, first: str, second: str) -> Results:
        """The games in which `first` was White or player 1. Their `game(i)` gives one."""
        if self._pairing(first, second) not in self._results:
            raise BoardwrightError(f"it was stopped before {first!r} had played {second!r}")
        return self._results[first, second]

    def ratings(self, anchor: tuple[str, float] | None = None) -> dict[str, Estimate]:
        """Each player's Elo rating with its 95% interval, best first.

        Their mean is 0, unless `anchor` is a player's name and the rating that it is to have.
        """
        names = [name for name in self._names if self._overall(name).total()]
        wins, draws = np.zeros((2, len(names), len(names)))
        for (row, player), (column, opponent) in permutations(enumerate(names), 2):
            counts = self._counts[player, opponent]
            wins[row, column], draws[row, column] = (
                counts["Won"],
                counts["Drawn"] + counts["Cut off"],
            )
        ratings = elo_ratings(wins, draws, None if anchor is None else self._anchor(anchor, names))
        return dict(sorted(zip(names, ratings, strict=True), key=_best_first))

    def games(self) -> Iterator[Any]:
        """Every game as it ended, a pairing at a time. In chess it is a `PgnGame`, with names.

        The `Result` of a game that was forfeited says who won, and its tag `Forfeit` says why.
        """
        for pairing, ((first, second), played) in enumerate(self._results.items(), 1):
            is_filed = offers(played._opened_recipe().setups[0], "_filed_")
            for row in range(len(played)):
                game = played._game(row, moves_only=is_filed)
                if is_filed:
                    game = game._filed_(tags(played, row, pairing, first, second))
                yield game

    def to_pandas(self) -> "DataFrame":
        """A row for each game, with the players' names in `first`, `second` and `winner`.

        `winner` is missing where nobody won.
        """
        return _frames.to_pandas(self._frame())

    def to_arrow(self) -> "pa.Table":
        """The same as a pyarrow table, with the seed in its metadata."""
        return _frames.to_arrow(self._frame(), self.seed)

    def _frame(self) -> _frames.Frame:
        runs, place = self._results.values(), {name: i for i, name in enumerate(self._names)}
        each = [len(run) for run in runs]
        seats = np.array([(place[a], place[b]) for a, b in self._results], np.int16)
        first, second = seats.repeat(each, axis=0).T
        winner = np.choose(np.concatenate([run.winner for run in runs]), [-1, first, second])
        return {
            "first": _frames.Categories(first, self._names),
            "second": _frames.Categories(second, self._names),
            "game": np.concatenate([np.arange(games) for games in each]),
            "winner": _frames.Categories(winner, self._names),
            "length": np.concatenate([run.length for run in runs]),
            "termination": _frames.terminations(np.concatenate([run.termination for run in runs])),
        }

    def _place(self, name: str) -> int:
        if not isinstance(name, str):
            raise TypeError(f"a player's name must be a str, not {kind_of(name)}")
        if name not in self._names:
            known = ", ".join(map(repr, self._names))
            raise BoardwrightError(f"the players are {known}; there is no {name!r}")
        return self._names.index(name)

    def _anchor(self, anchor: tuple[str, float], rated: list[str]) -> tuple[int, float]:
        if not isinstance(anchor, tuple | list) or len(anchor) != 2:
            raise TypeError(f"anchor must be a pair (name, rating), not this {kind_of(anchor)}")
        name, rating = anchor
        if not isinstance(rating, Real):
            raise TypeError(f"a rating must be a number, not {kind_of(rating)}")
        if not -_HIGHEST_RATING <= rating <= _HIGHEST_RATING:
            raise BoardwrightError(f"a rating must be within {_HIGHEST_RATING} of 0")
        if self._names[self._place(name)] not in rated:
            raise BoardwrightError(f"it was stopped before {name!r} had played")
        return rated.index(name), float(rating)

    def _pairing(self, first: str, second: str) -> tuple[str, str]:
        if self._place(first) == self._place(second):
            raise BoardwrightError(f"{first!r} did not play itself: name two different players")
        return first, second

    def _overall(self, name: str) -> Counter[str]:
        return sum((self._counts[name, other] for other in self._names if other != name), Counter())

    def _forfeits(self) -> Iterator[Forfeit]:
        for pairing, played in self._results.items():
            for number, reason in sorted(played._columns.forfeits.items()):
                game = played._columns.row(number)
                loser = pairing[2 - played.winner[game]]
                yield Forfeit(loser, *pairing, game, reason)

    def _title(self) -> str:
        runs = self._results.values()
        is_whole = len(runs) == len(self._counts) and all(
            run._columns.numbers is None for run in runs
        )
        title = f"Round robin of {len(self._names)} players, {len(self):,} games, seed {self.seed}"
        return title if is_whole else f"{title}, stopped before its end"

    def _tables(self) -> Sequence[TextTable]:
        standings = self.standings
        scores = {pairing: _score(each) for pairing, each in self._counts.items() if each.total()}
        tables = [
            standings_table(standings, {name: self._overall(name) for name in standings}),
            cross_table(list(standings), scores),
            forfeits_table((forfeit.player, forfeit.reason) for forfeit in self._forfeits()),
        ]
        return [table for table in tables if len(table) > 1]

    def __getstate__(self) -> object:
        return pack(names=self._names, results=self._results)

    def __setstate__(self, state: object) -> None:
        types = {"names": tuple[str, ...], "results": dict[tuple[str, str], Results]}
        with unpack(type(self), state, **types) as saved:
            names, results = saved["names"], saved["results"]
            insist(len(set(names)) == len(names), "two players have one name")
            insist(set(results) <= set(permutations(names, 2)), "a pairing is not of its players")
            insist(
                {len(played.seats) for played in results.values()} == {2}, "it has no games for two"
            )
        self._hold(names, results)


def _best_first(item: tuple[str, Estimate]) -> tuple[bool, float]:
    # A player has no score if the tournament was stopped before its first game.
    return math.isnan(item[1].value), -item[1].value


def _score(counts: Counter[str]) -> Estimate:
    # Draws only narrow a score's spread, so Wilson's interval errs on the safe side.
    halves = counts["Drawn"] + counts["Cut off"]
    return wilson_interval(counts["Won"] + halves / 2, counts.total())
