"""The three arrays that hold a run of games, seven bytes a game."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from boardwright._machine import check_room, need_of
from boardwright.analysis._transcripts import Transcripts
from boardwright.errors import BoardwrightError

_BYTES_A_GAME = 7


@dataclass
class Columns:
    """The results of the games numbered from `first`."""

    first: int
    winner: NDArray[np.int16]
    length: NDArray[np.int32]
    termination: NDArray[np.int8]
    forfeits: dict[int, str] = field(default_factory=dict)
    """The reason for each game that was forfeited, by its number."""
    transcripts: Transcripts | None = None
    numbers: NDArray[np.int64] | None = None
    """Each row's game, if some are missing."""

    @classmethod
    def empty(cls, first: int, games: int) -> Self:
        """Room for the games, or a refusal if memory has none."""
        check_room(games, "games", _BYTES_A_GAME, BoardwrightError)
        try:
            winner, length = np.empty(games, np.int16), np.empty(games, np.int32)
            return cls(first, winner, length, np.zeros(games, np.int8))
        except (MemoryError, ValueError):
            need = need_of(games, "games", _BYTES_A_GAME)
            raise BoardwrightError(f"{need}, which this process may not have") from None

    def __len__(self) -> int:
        return len(self.winner)

    def number(self, row: int) -> int:
        return self.first + row if self.numbers is None else int(self.numbers[row])

    def row(self, number: int) -> int:
        return (
            number - self.first if self.numbers is None else int(self.numbers.searchsorted(number))
        )

    def kept(self) -> Transcripts:
        """The transcripts, which take room only once there is one."""
        self.transcripts = self.transcripts or Transcripts.empty(len(self))
        return self.transcripts

    def finished(self) -> "Columns":
        """The rows that have been filled. A row's termination is written last."""
        rows = np.flatnonzero(self.termination)
        if len(rows) == len(self):
            return self
        forfeits = {n: why for n, why in self.forfeits.items() if self.termination[self.row(n)]}
        kept = self.transcripts and replace(self.transcripts, starts=self.transcripts.starts[rows])
        arrays = self.winner[rows], self.length[rows], self.termination[rows]
        return Columns(self.first, *arrays, forfeits, kept, self.first + rows.astype(np.int64))

    def part(self, start: int, games: int) -> "Columns":
        """Some of the rows, in the same memory."""
        rows = slice(start, start + games)
        arrays = self.winner[rows], self.length[rows], self.termination[rows]
        return Columns(self.first + start, *arrays)

    def has_results_of(self, other: "Columns") -> bool:
        names = "winner", "length", "termination"
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in names)

    @property
    def has_all_moves(self) -> bool:
        return self.transcripts is not None and self.transcripts.has_every_row

    def paste(self, part: "Columns") -> None:
        """Copy in the results of some of these games."""
        rows = slice(part.first - self.first, part.first - self.first + len(part))
        self.winner[rows] = part.winner
        self.length[rows] = part.length
        self.forfeits.update(part.forfeits)
        if part.transcripts:
            self.kept().paste(rows, part.transcripts)
        self.termination[rows] = part.termination
