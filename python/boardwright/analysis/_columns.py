"""The three arrays that hold a run of games, seven bytes a game."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from boardwright._machine import available_memory
from boardwright.errors import BoardwrightError

_BYTES_A_GAME = 7

# Asking the system costs more than a small run does.
_SURELY_FITS = 1 << 24


@dataclass
class Columns:
    """The results of the games numbered from `first`."""

    first: int
    winner: NDArray[np.int16]
    length: NDArray[np.int32]
    termination: NDArray[np.int8]
    forfeits: dict[int, str] = field(default_factory=dict)
    """The reason for each game that was forfeited, by its number."""

    @classmethod
    def empty(cls, first: int, games: int) -> Self:
        """Room for the games, or a refusal if memory has none."""
        needed = games * _BYTES_A_GAME
        too_many = f"{games:,} games need {needed / 1e9:,.1f} GB of memory"
        if needed > _SURELY_FITS and needed > (available := available_memory() or needed):
            raise BoardwrightError(f"{too_many}, and {available / 1e9:,.1f} GB is available")
        try:
            winner, length = np.empty(games, np.int16), np.empty(games, np.int32)
            return cls(first, winner, length, np.empty(games, np.int8))
        except (MemoryError, ValueError):
            raise BoardwrightError(f"{too_many}, which this process may not have") from None

    def __len__(self) -> int:
        return len(self.winner)

    def part(self, start: int, games: int) -> "Columns":
        """Some of the rows, in the same memory."""
        rows = slice(start, start + games)
        arrays = self.winner[rows], self.length[rows], self.termination[rows]
        return Columns(self.first + start, *arrays)

    def paste(self, part: "Columns") -> None:
        """Copy in the results of some of these games."""
        rows = slice(part.first - self.first, part.first - self.first + len(part))
        self.winner[rows] = part.winner
        self.length[rows] = part.length
        self.termination[rows] = part.termination
        self.forfeits.update(part.forfeits)
