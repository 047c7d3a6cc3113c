"""`exact`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardwright._playable import Player, Solvable, check_offers
from boardwright._progress import Progress
from boardwright._saved import Record, from_bytes, pack, to_bytes, unpack
from boardwright.analysis._recipe import checked_players
from boardwright.analysis._tables import Table, Tabular

_LEAST_SHOWN = 1e-9


@dataclass(frozen=True, repr=False, eq=False)
class Odds(Tabular, Record):
    """What `exact` returns. It prints as a table, in a notebook too."""

    seats: tuple[str, ...]
    """The seats' names."""
    win_probability: NDArray[np.float64]
    """Each seat's chance to win. The rest is a draw, or a game that never ends."""
    mean_length: float
    """The mean number of moves still to be made: infinite if the game may never end."""

    def _title(self) -> str:
        if math.isinf(self.mean_length):
            return "Exact odds, of a game that may never end"
        return f"Exact odds, in {self.mean_length:,.4f} moves on average"

    def _tables(self) -> Sequence[Table]:
        chances = (f"{chance:.9f}" for chance in self.win_probability)
        rest = 1 - self.win_probability.sum()
        nobody = [("nobody", f"{rest:.9f}")] if rest >= _LEAST_SHOWN else []
        return [[("Seat", "Win probability"), *zip(self.seats, chances, strict=True), *nobody]]

    def __getstate__(self) -> object:
        return pack(**{**vars(self), "win_probability": to_bytes(self.win_probability, "f8")})

    def __setstate__(self, state: object) -> None:
        types = {"seats": tuple[str, ...], "win_probability": bytes, "mean_length": float}
        with unpack(type(self), state, **types) as saved:
            chances = from_bytes(saved["win_probability"], "f8").copy()
            self._adopt({**saved, "win_probability": chances})


def exact(
    setup: Solvable,
    *,
    players: Iterable[Player | None] | None = None,
    progress: bool | None = None,
) -> Odds:
    """Compute, without sampling, who wins a `Game`, `FunkyBoard` or `TurnGame` as it stands.

    `players` may be `perfect` and `random`. Tokens must move in the built-in ways, and
    `tokens * (size**2 + 1)**tokens` may be at most 25 million. A long run shows a progress bar
    unless `progress` is False.

    >>> import boardwright as bw
    >>> bw.exact(bw.Game()).win_probability.tolist()
    [1.0, 0.0]
    """
    check_offers(setup, "a Game, a FunkyBoard or a TurnGame", "_odds_")
    with Progress(100, "%", progress) as bar:
        pair = checked_players(setup, players)
        chances, mean_length = setup._odds_(pair, lambda share: bar.report(int(100 * share)))
        bar.report(100)
    return Odds(tuple(setup._seats_), np.array(chances), mean_length)
