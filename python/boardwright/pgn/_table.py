"""A PGN file as columns."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from boardwright._arguments import checked_flag
from boardwright._extras import require
from boardwright._machine import available_memory
from boardwright._native import ChessBoard, PackedGames, check_integer
from boardwright._saved import from_bytes, insist, lies_within, pack, to_bytes, unpack
from boardwright.errors import BoardwrightError, PgnError
from boardwright.pgn._columns import FROM_GAMES, FROM_TAGS, TEXT, Array, Coded, recipe
from boardwright.pgn._stored import TYPES, restored, stored

if TYPE_CHECKING:
    import pandas as pd

# White's, for a win, a loss, a draw and an unknown result.
_SCORES = np.array([1.0, 0.0, 0.5, np.nan])


class Positions(NamedTuple):
    """Every position of a table: `boards[i]` stood in row `game[i]` after `ply[i]` half-moves."""

    boards: Array
    game: NDArray[np.int64]
    ply: NDArray[np.int32]

    def __reduce__(self) -> tuple[object, ...]:
        arrays = [(array.dtype.str[1:], array.shape, array) for array in self]
        saved = [(dtype, shape, to_bytes(array, dtype)) for dtype, shape, array in arrays]
        return self._restore, (pack(arrays=saved),)

    @classmethod
    def _restore(cls, state: object) -> "Positions":
        """Pickles name this method, so it stays for good."""
        with unpack(cls, state, arrays=list[tuple[str, tuple[int, ...], bytes]]) as saved:
            arrays = (
                from_bytes(data, dtype).reshape(shape) for dtype, shape, data in saved["arrays"]
            )
            return cls(*(array.copy() for array in arrays))


class Table:
    """The games of a file, one a row, as `table` returns them.

    `table["WhiteElo"]` is a typed numpy column, and `table.tags["WhiteElo"]` the tag's own text.
    """

    _kept: dict[str, Any]
    _columns: dict[str, Array]

    def __init__(self) -> None:
        raise TypeError("a Table is made by table()")

    @classmethod
    def _of(cls, kept: dict[str, Any]) -> Self:
        table = cls.__new__(cls)
        table._kept = kept
        names = table._all_names() if kept["columns"] is None else kept["columns"]
        table._columns = {name: table._column(name) for name in names}
        return table

    def _all_names(self) -> list[str]:
        tags = self._kept["tags"]
        derived = [name for name, (tag, _) in FROM_TAGS.items() if tag in tags]
        has_clocks = not np.isnan(self._kept["last_clocks"]).all()
        clocks = ["white_clock", "black_clock"] if has_clocks else []
        error = ["error"] if self._kept["errors"] else []
        return ["number", *tags, "plies", "score", *derived, *clocks, *error]

    def _coded(self, tag: str) -> Coded:
        return Coded(*self._kept["tags"].get(tag) or ([], np.zeros(len(self), np.uint32)))

    def _column(self, name: str) -> Array:
        match name:
            case "number":
                return np.array(self._kept["numbers"], np.int64)
            case "plies":
                return self.plies
            case "score":
                return np.asarray(_SCORES[self._kept["results"]])
            case "white_clock" | "black_clock":
                return _widened(self._kept["last_clocks"][int(name == "black_clock") :: 2])
            case "error":
                messages = {error.game: str(error) for error in self.errors}
                return np.array([*map(messages.get, self._kept["numbers"].tolist())], object)
        tag, kind = recipe(name)
        return kind.column(self._coded(tag))

    def __len__(self) -> int:
        return len(self._kept["plies"])

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __getitem__(self, name: str) -> Array:
        if not isinstance(name, str):
            raise TypeError(f"a column's name must be a str, not {type(name).__name__}")
        if name not in self._columns:
            raise KeyError(f"there is no column {name!r}, only {', '.join(self._columns)}")
        return self._columns[name]

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns."""
        return tuple(self._columns)

    @cached_property
    def plies(self) -> NDArray[np.int64]:
        """How many half-moves each main line has."""
        return np.array(self._kept["plies"], np.int64)

    @cached_property
    def tags(self) -> dict[str, NDArray[np.object_]]:
        """Each tag's text as the file has it, with None for a game that lacks the tag."""
        return {name: TEXT.column(self._coded(name)) for name in self._kept["tags"]}

    @property
    def errors(self) -> list[PgnError]:
        """Every fault in the file, those of skipped games too."""
        return list(self._kept["errors"])

    def to_pandas(self) -> "pd.DataFrame":
        """The columns as a data frame, with nullable integers and categories where they fit."""
        pandas = require("pandas", "to_pandas()")
        frame: pd.DataFrame = pandas.DataFrame(self._columns, index=pandas.RangeIndex(len(self)))
        dtypes = {name: recipe(name)[1].pandas_dtype for name in self if name not in FROM_GAMES}
        return frame.astype({name: dtype for name, dtype in dtypes.items() if dtype})

    def board(self, row: SupportsIndex) -> ChessBoard:
        """A new `ChessBoard` after the main line of a row. A negative row counts from the end."""
        moves = self._packed_moves()
        if not len(self):
            raise BoardwrightError("this table has no games")
        row = check_integer("row", row, -len(self), len(self) - 1) % len(self)
        return self._games.board(row, moves[self._bounds[row] : self._bounds[row + 1]].tolist())

    def moves(self) -> dict[str, Array]:
        """Columns with a row for each half-move: `game`, `ply`, `uci`, `clock` and `evaluation`.

        `game` is a row of this table, and `ply` counts from 1. The clock is in seconds and the
        evaluation in pawns, infinite for a forced mate; either is NaN where the file has none.
        """
        moves = self._packed_moves()
        game, ply = _places(self._kept["plies"])
        counts = np.bincount(moves)
        texts = np.empty(len(counts), object)
        for number in np.flatnonzero(counts).tolist():
            texts[number] = PackedGames.unpack(number).uci()
        columns: dict[str, Array] = {"game": game, "ply": ply + 1, "uci": texts[moves]}
        for name, known in ("clock", "clocks"), ("evaluation", "evaluations"):
            columns[name] = np.full(len(moves), np.nan)
            columns[name][: len(self._kept[known])] = _widened(self._kept[known])
        return columns

    def positions(self, *, planes: bool = False) -> Positions:
        """Every position of every main line, each game's first included, as one array.

        Its shape is (n, 8, 8) as in `to_numpy`, or with `planes` (n, 12, 8, 8) as in `to_planes`.
        """
        planes = checked_flag("planes", planes)
        moves, plies = self._packed_moves(), self._kept["plies"]
        count, width = len(moves) + len(self), 12 * 64 if planes else 64
        if (needed := count * (width + 24)) > (available_memory() or needed):
            raise MemoryError(f"{count:,} positions need {needed / 1e9:.1f} GB, which is not free")
        cells = np.empty((count, width), np.uint8)
        self._games.write_positions(plies, moves, cells, planes)
        boards = cells.reshape(-1, 12, 8, 8) if planes else cells.view(np.int8).reshape(-1, 8, 8)
        return Positions(boards, *_places(plies + 1))

    def _packed_moves(self) -> NDArray[np.uint16]:
        if not self._kept["has_moves"]:
            raise BoardwrightError("this table has no moves, since it was read with moves=False")
        return np.asarray(self._kept["moves"])

    @cached_property
    def _games(self) -> PackedGames:
        return PackedGames(self._kept["starts"])

    @cached_property
    def _bounds(self) -> NDArray[np.int64]:
        """Where each game's moves start, and where the last end."""
        return np.concatenate([[0], np.cumsum(self._kept["plies"], dtype=np.int64)])

    def __getstate__(self) -> object:
        return pack(**stored(self._kept))

    def __setstate__(self, state: object) -> None:
        with unpack(type(self), state, **TYPES) as saved:
            table = self._of(restored(saved))
            insist(lies_within(table._kept["results"], 0, len(_SCORES) - 1), "a result is unknown")
            table._games = PackedGames(saved["starts"])
        self.__dict__ = vars(table)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} games: {', '.join(self._columns)}>"


def _widened(stored: NDArray[np.float32]) -> NDArray[np.float64]:
    """Readings are stored in half the space, with seven digits: 0.1 must come back as 0.1."""
    wide = stored.astype(np.float64)
    return np.where(np.abs(wide) < 8192, wide.round(3), wide.round(1))


def _places(lengths: NDArray[np.uint32]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """For runs of these lengths laid end to end, each item's run and its index in that."""
    game = np.repeat(np.arange(len(lengths)), lengths)
    starts = np.cumsum(lengths, dtype=np.int64) - lengths
    return game, (np.arange(len(game)) - starts[game]).astype(np.int32)
