"""`exact`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardwright._native import FunkyBoard, Game, exact_odds
from boardwright._saved import Record, from_bytes, pack, to_bytes, unpack
from boardwright.analysis._recipe import Player, checked_players, seat_names
from boardwright.analysis._tables import Table, Tabular


@dataclass(frozen=True, repr=False, eq=False)
class Odds(Tabular, Record):
    """What `exact` returns. It prints as a table, in a notebook too."""

    seats: tuple[str, ...]
    """The seats' names."""
    win_probability: NDArray[np.float64]
    """Each seat's chance to win."""
    mean_length: float
    """The mean number of moves still to be made."""

    def _title(self) -> str:
        return f"Exact odds, in {self.mean_length:,.4f} moves on average"

    def _tables(self) -> Sequence[Table]:
        chances = (f"{chance:.9f}" for chance in self.win_probability)
        return [[("Seat", "Win probability"), *zip(self.seats, chances, strict=True)]]

    def __getstate__(self) -> object:
        return pack(**{**vars(self), "win_probability": to_bytes(self.win_probability, "f8")})

    def __setstate__(self, state: object) -> None:
        types = {"seats": tuple[str, ...], "win_probability": bytes, "mean_length": float}
        with unpack(type(self), state, **types) as saved:
            chances = from_bytes(saved["win_probability"], "f8").copy()
            self._adopt({**saved, "win_probability": chances})


def exact(setup: Game | FunkyBoard, *, players: Iterable[Player | None] | None = None) -> Odds:
    """Compute, without sampling, who wins a `Game` or a `FunkyBoard` from where it stands.

    The knight game's `players` may be `perfect` and `random`. Tokens must move in the built-in
    ways, and `tokens * (size**2 + 1)**tokens` may be at most 25 million.

    >>> import boardwright as bw
    >>> bw.exact(bw.Game()).win_probability.tolist()
    [1.0, 0.0]
    """
    if not isinstance(setup, Game | FunkyBoard):
        raise TypeError(f"setup must be a Game or a FunkyBoard, not {type(setup).__name__}")
    chances, mean_length = exact_odds(setup, checked_players(setup, players))
    return Odds(seat_names(setup), np.array(chances), mean_length)
