"""What a table keeps of its games, in the compact form from which its columns are worked out."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boardwright._machine import thread_count
from boardwright._native import MainLines
from boardwright.errors import BoardwrightError, PgnError

Array: TypeAlias = NDArray[Any]
Rows: TypeAlias = NDArray[np.int64]

# The arrays with an entry for each half-move. Each stops after its last value that is not this one.
UNKNOWN = {"moves": 0, "clocks": np.nan, "evaluations": np.nan, "mates": 0, "depths": 0}

# An index takes more room than the half-move that it finds, so only so many games have them.
_GAMES_A_STEP = 1 << 12


class DictionaryEncoded(NamedTuple):
    """One tag: its different values, and for each game that has it a value's place from 1."""

    values: list[str]
    codes: NDArray[np.uint32]
    rows: NDArray[np.uint32] | None
    """Those games, or None for all."""

    @classmethod
    def of(cls, values: list[str], every_code: NDArray[np.uint32]) -> Self:
        """From a code for every game, which is 0 for one that lacks the tag."""
        is_used = np.zeros(len(values) + 1, bool)
        is_used[every_code] = True
        rows = np.flatnonzero(every_code).astype(np.uint32) if is_used[0] else None
        codes = every_code if rows is None else every_code[rows]
        renumbered = np.cumsum(is_used[1:], dtype=np.uint32)[codes - 1]
        return cls(list(compress(values, is_used[1:].tolist())), renumbered, rows)

    def every_code(self, games: int) -> NDArray[np.uint32]:
        if self.rows is None:
            return self.codes
        codes = np.zeros(games, np.uint32)
        codes[self.rows] = self.codes
        return codes

    def at(self, row: int) -> str | None:
        place = row if self.rows is None else int(self.rows.searchsorted(np.uint32(row)))
        has_tag = self.rows is None or row in self.rows[place : place + 1]
        return self.values[self.codes[place] - 1] if has_tag else None


ABSENT = DictionaryEncoded([], np.zeros(0, np.uint32), np.zeros(0, np.uint32))


@dataclass(frozen=True)
class Contents:
    """The arrays are those of `Rows` in src/chess/pgn/rows.rs."""

    tags: dict[str, DictionaryEncoded]
    starts: list[tuple[int, str, str]]
    numbers: NDArray[np.uint64]
    plies: NDArray[np.uint32]
    results: NDArray[np.uint8]
    last_clocks: NDArray[np.float32]
    moves: NDArray[np.uint16]
    clocks: NDArray[np.float32]
    evaluations: NDArray[np.float32]
    mates: NDArray[np.uint16]
    depths: NDArray[np.uint16]
    has_moves: bool
    errors: list[PgnError]
    is_checked: bool = True
    """False of moves that were saved, and may have been damaged since."""

    def __len__(self) -> int:
        return len(self.plies)

    @cached_property
    def bounds(self) -> NDArray[np.int64]:
        """Where each game's moves start, and where the last end."""
        return np.concatenate([[0], np.cumsum(self.plies, dtype=np.int64)])

    @cached_property
    def lines(self) -> MainLines:
        """The games, to be played through."""
        if not self.has_moves:
            raise BoardwrightError("this table has no moves, since it was read with moves=False")
        lines = MainLines(self.plies, self.moves, sorted(self.starts))
        if not self.is_checked:
            lines.check(thread_count(None))
        return lines

    def readings(self, name: str, start: int, stop: int) -> Array:
        """A stretch of one of the arrays in `UNKNOWN`, at its full length."""
        known = getattr(self, name)[start:stop]
        return np.pad(known, (0, stop - start - len(known)), constant_values=UNKNOWN[name])

    def chosen(self, rows: Rows) -> Self:
        """The games in these rows, in this order."""
        starts = {row: start for row, *start in self.starts}
        with_starts = np.flatnonzero(np.isin(rows, list(starts))).tolist()
        numbers = self.numbers[rows]
        has_game = np.isin([error.game or 0 for error in self.errors], numbers)
        return replace(
            self,
            tags={
                name: DictionaryEncoded.of(tag.values, tag.every_code(len(self))[rows])
                for name, tag in self.tags.items()
            },
            starts=[(new, starts[rows[new]][0], starts[rows[new]][1]) for new in with_starts],
            numbers=numbers,
            plies=self.plies[rows],
            results=self.results[rows],
            last_clocks=self.last_clocks.reshape(-1, 2)[rows].ravel(),
            errors=list(compress(self.errors, has_game)),
            **self._half_moves(rows),
        )

    def _half_moves(self, rows: Rows) -> dict[str, Any]:
        """For these rows, those of the arrays in `UNKNOWN` that are not empty."""
        known = {name: array for name in UNKNOWN if len(array := getattr(self, name))}
        count, at = self.plies[rows].sum(dtype=np.int64), 0
        gathered = {name: np.empty(count, array.dtype) for name, array in known.items()}
        for first in range(0, len(rows) if known else 0, _GAMES_A_STEP):
            some = rows[first : first + _GAMES_A_STEP]
            game, ply = places(self.plies[some])
            indices = self.bounds[some][game] + ply
            for name, array in known.items():
                part = array.take(indices, mode="clip", out=gathered[name][at : at + len(indices)])
                part[indices >= len(array)] = UNKNOWN[name]
            at += len(indices)
        return gathered


def places(lengths: NDArray[np.uint32]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """For runs of these lengths laid end to end, each item's run and its index in that."""
    game = np.repeat(np.arange(len(lengths)), lengths)
    starts = np.cumsum(lengths, dtype=np.int64) - lengths
    return game, (np.arange(len(game)) - starts[game]).astype(np.int32)


def widened(stored: NDArray[np.float32]) -> NDArray[np.float64]:
    """Readings are stored in half the space, with seven digits: 0.1 must come back as 0.1."""
    wide = stored.astype(np.float64)
    return np.where(np.abs(wide) < 8192, wide.round(3), wide.round(1))
