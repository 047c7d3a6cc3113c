"""The moves of the games that Python has played, which no seed is sure to bring back."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

_END = 0xFFFF
_NONE = -1


@dataclass
class Transcripts:
    """For each row of a run, perhaps a list of numbers under 0xFFFF: one a move, in chess."""

    starts: NDArray[np.int64]
    codes: "array[int]" = field(default_factory=lambda: array("H"))
    are_partial: bool = False
    """Whether the games had more to them than their moves, such as a subclass's attributes."""

    @classmethod
    def empty(cls, rows: int) -> "Transcripts":
        return cls(np.full(rows, _NONE, np.int64))

    @property
    def has_every_row(self) -> bool:
        return bool(self.starts.min() > _NONE)

    @property
    def is_sound(self) -> bool:
        """Whether each row that has numbers has an end to them."""
        is_ended = not self.codes or self.codes[-1] == _END
        return is_ended and bool(self.starts.min() >= _NONE and self.starts.max() < len(self.codes))

    def add(self, row: int, numbers: Iterable[int]) -> None:
        start = len(self.codes)
        self.codes.extend([*numbers, _END])
        self.starts[row] = start

    def get(self, row: int) -> list[int] | None:
        start = int(self.starts[row])
        return (
            None if start == _NONE else self.codes[start : self.codes.index(_END, start)].tolist()
        )

    def paste(self, rows: slice, part: "Transcripts") -> None:
        shift = len(self.codes)
        self.codes.extend(part.codes)
        self.starts[rows] = np.where(part.starts == _NONE, _NONE, part.starts + shift)
        self.are_partial |= part.are_partial
