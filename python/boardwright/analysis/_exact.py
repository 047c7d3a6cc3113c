"""`exact`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from boardwright._playable import Player, Solvable, check_offers
from boardwright._progress import Progress
from boardwright._saved import Record, fields_of_format, pack, unpack
from boardwright._saved_arrays import from_bytes, to_bytes
from boardwright.analysis._recipe import checked_players
from boardwright.analysis._tables import Tabular, TextTable

_LEAST_SHOWN = 1e-9
_ARRAYS = {"win_probability": bytes, "length_probability": bytes | None}


@dataclass(frozen=True, repr=False, eq=False)
class Odds(Tabular, Record):
    """What `exact` returns. It prints as a table, in a notebook too."""

    seats: tuple[str, ...]
    """The seats' names."""
    win_probability: NDArray[np.float64]
    """Each seat's chance to win. The rest is a draw, or a game that never ends."""
    mean_length: float
    """The mean number of moves still to be made: infinite if the game may never end."""
    length_probability: NDArray[np.float64] | None = None
    """Entry k is the chance that it ends after exactly k more moves. None unless asked for."""

    _FORMAT_VERSION = 2

    def _title(self) -> str:
        if math.isinf(self.mean_length):
            return "Exact odds, of a game that may never end"
        return f"Exact odds, in {self.mean_length:,.4f} moves on average"

    def _tables(self) -> Sequence[TextTable]:
        chances = (f"{chance:.9f}" for chance in self.win_probability)
        rest = 1 - self.win_probability.sum()
        nobody = [("nobody", f"{rest:.9f}")] if rest >= _LEAST_SHOWN else []
        return [[("Seat", "Win probability"), *zip(self.seats, chances, strict=True), *nobody]]

    def __getstate__(self) -> object:
        arrays = {
            name: to_bytes(each, "f8") for name in _ARRAYS if (each := vars(self)[name]) is not None
        }
        return pack(self._FORMAT_VERSION, **(vars(self) | arrays))

    def __setstate__(self, state: object) -> None:
        if fields := fields_of_format(1, state):
            state = 2, {**fields, "length_probability": None}
        types = {"seats": tuple[str, ...], "mean_length": float}
        with unpack(type(self), state, **types, **_ARRAYS) as saved:
            arrays = {
                name: from_bytes(saved[name], "f8").copy()
                for name in _ARRAYS
                if saved[name] is not None
            }
            self._adopt(saved | arrays)


def exact(
    setup: Solvable,
    *,
    players: Iterable[Player | None] | None = None,
    lengths: SupportsIndex | None = None,
    progress: bool | None = None,
) -> Odds:
    """Compute, without sampling, who wins a `Game`, `FunkyBoard` or `TurnGame` as it stands.

    `players` may be `perfect` and `random`. Tokens must move in the built-in ways, and
    `tokens * (size**2 + 1)**tokens` may be at most 25 million. With `lengths=n` it also finds the
    chance of each length up to n. A long run shows a progress bar unless `progress` is False.

    >>> import boardwright as bw
    >>> bw.exact(bw.Game()).win_probability.tolist()
    [1.0, 0.0]
    """
    check_offers(setup, "a Game, a FunkyBoard or a TurnGame", "_odds_")
    parts = 1 if lengths is None else 2
    with Progress(100, "%", progress) as bar:
        chances, mean_length, by_length = setup._odds_(
            checked_players(setup, players),
            lengths,
            lambda done: bar.report(int(100 * done / parts)),
        )
        bar.report(100)
    of_lengths = None if by_length is None else np.array(by_length)
    return Odds(tuple(setup._seats_), np.array(chances), mean_length, of_lengths)
