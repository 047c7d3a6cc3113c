"""`Summary`: a run in a few figures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from boardwright._endings import in_words
from boardwright._saved import Record, fields_of_format
from boardwright.analysis._columns import Columns
from boardwright.analysis._statistics import (
    Estimate,
    mean_interval,
    percentage,
    quantile,
    tally,
    wilson_interval,
)
from boardwright.analysis._tables import Tabular, TextTable
from boardwright.constants import Termination

_MOST_SEATS_SHOWN = 20


@dataclass(frozen=True, repr=False)
class Summary(Tabular, Record):
    """Win rates, lengths and terminations. It prints as a table, in a notebook too."""

    games: int
    """How many games were played."""
    seed: int
    """The seed that repeats them."""
    win_rate: dict[str, Estimate]
    """The share of games that each seat won, by its name."""
    mean_length: Estimate
    """The mean number of new moves in a game."""
    shortest: int
    """The fewest new moves."""
    median_length: int
    """Half the games had at most this many."""
    longest: int
    """The most new moves."""
    terminations: dict[Termination, int]
    """How many games ended in each way that any did, commonest first."""

    _FORMAT_VERSION = 2
    _SAVED_TOO: ClassVar[dict[str, Any]] = {"_unit": str}
    _unit = "moves"

    @classmethod
    def _of(cls, columns: Columns, seats: Sequence[str], seed: int, unit: str) -> Self:
        games, wins, lengths = len(columns), tally(columns.winner), tally(columns.length)
        endings = tally(columns.termination).most_common()
        summary = cls(
            games,
            seed,
            {name: wilson_interval(wins[seat], games) for seat, name in enumerate(seats, 1)},
            mean_interval(lengths),
            min(lengths),
            quantile(lengths, 0.5),
            max(lengths),
            {Termination(code): count for code, count in endings},
        )
        vars(summary)["_unit"] = unit
        return summary

    def __setstate__(self, state: object) -> None:
        if fields := fields_of_format(1, state):
            state = 2, {**fields, "_unit": unit_of_format_1(fields.get("win_rate"))}
        super().__setstate__(state)

    def _title(self) -> str:
        return f"{self.games:,} game{'' if self.games == 1 else 's'}, seed {self.seed}"

    def _tables(self) -> Sequence[TextTable]:
        mean, low, high = self.mean_length
        lengths = [f"{length:,}" for length in (self.shortest, self.median_length, self.longest)]
        interval = "n/a" if math.isnan(low) else f"{low:,.2f} to {high:,.2f}"
        return [
            [("Result", "Games", "Rate", "95% interval"), *map(self._rate_row, self._results())],
            [
                ("Length", "Mean", "95% interval", "Shortest", "Median", "Longest"),
                (self._unit, f"{mean:,.2f}", interval, *lengths),
            ],
            [
                ("Termination", "Games", "Rate"),
                *(
                    self._rate_row((in_words(ending), count))[:3]
                    for ending, count in self.terminations.items()
                ),
            ],
        ]

    def _results(self) -> list[tuple[str, int]]:
        wins = [
            (f"{name} wins", round(rate.value * self.games)) for name, rate in self.win_rate.items()
        ]
        cut_off = self.terminations.get(Termination.MOVE_LIMIT, 0)
        draws = self.games - cut_off - sum(count for _, count in wins)
        if len(wins) > _MOST_SEATS_SHOWN:
            wins.sort(key=lambda row: -row[1])
            others = wins[_MOST_SEATS_SHOWN - 1 :]
            wins[_MOST_SEATS_SHOWN - 1 :] = [
                (f"{len(others)} others win", sum(count for _, count in others))
            ]
        return wins + [row for row in [("draw", draws), ("cut off", cut_off)] if row[1]]

    def _rate_row(self, row: tuple[str, int]) -> tuple[str, ...]:
        name, count = row
        # Enough digits to tell the ends of the interval apart.
        digits = max(1, math.ceil(math.log10(self.games) / 2) - 1)
        rate, low, high = wilson_interval(count, self.games)
        # The ends are rounded outwards, so that the interval never looks surer than it is.
        steps = 10 ** (digits + 2)
        low, high = math.floor(low * steps) / steps, math.ceil(high * steps) / steps
        return (
            name,
            f"{count:,}",
            percentage(rate, digits),
            f"{low:.{digits}%} to {high:.{digits}%}",
        )


def unit_of_format_1(seats: object) -> str:
    """That format saved no unit, and had only three games."""
    is_chess = isinstance(seats, tuple | dict) and tuple(seats) == ("White", "Black")
    return "half-moves" if is_chess else "moves"
