"""A PGN file as columns."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from boardwright._arguments import checked_flag
from boardwright._arrow import ArrowStream, pyarrow
from boardwright._extras import require
from boardwright._machine import check_room, thread_count
from boardwright._native import ChessBoard, PgnGame, Position, check_integer
from boardwright._saved import fields_of_format, pack, unpack
from boardwright._saved_arrays import from_bytes, to_bytes
from boardwright.errors import BoardwrightError, PgnError
from boardwright.pgn import _columns, _moves, _stored
from boardwright.pgn._contents import Array, Contents, places
from boardwright.pgn._game_of_row import game_of_row
from boardwright.pgn._rows import Choice, chosen_rows

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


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


class Table(ArrowStream):
    """The games of a file, one a row, as `table` returns them.

    `table["WhiteElo"]` is a typed numpy column, and `table.tags["WhiteElo"]` the tag's own text.
    `table[rows]`, with a mask, indices or a slice, is a `Table` of those games.
    """

    _FORMAT_VERSION = 2

    _contents: Contents
    # A column is made when it is first asked for, since it takes room even where a tag is absent.
    _made: dict[str, Array | None]

    def __init__(self) -> None:
        raise TypeError("a Table is made by table()")

    @classmethod
    def _of(cls, contents: Contents, names: Iterable[str] | None) -> Self:
        table = cls.__new__(cls)
        table._contents = contents
        table._made = dict.fromkeys(_columns.all_names(contents) if names is None else names)
        return table

    def __len__(self) -> int:
        return len(self._contents)

    def __iter__(self) -> Iterator[str]:
        return iter(self._made)

    @overload
    def __getitem__(self, name: str) -> Array: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, name: Choice) -> Self: ...
    def __getitem__(self, name: str | Choice) -> Array | Self:
        if not isinstance(name, str):
            return self._of(self._contents.chosen(chosen_rows(name, len(self))), self)
        if name not in self._made:
            raise KeyError(f"there is no column {name!r}, only {', '.join(self)}")
        column = self._made[name] = self._column(name)
        return column

    def _column(self, name: str) -> Array:
        made = self._made.get(name)
        return _columns.column(self._contents, name) if made is None else made

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns."""
        return tuple(self._made)

    @cached_property
    def plies(self) -> NDArray[np.int64]:
        """How many half-moves each main line has."""
        return self["plies"] if "plies" in self._made else self._column("plies")

    @cached_property
    def tags(self) -> dict[str, NDArray[np.object_]]:
        """Each tag's text as the file has it, with None for a game that lacks the tag."""
        return {name: _columns.TEXT.column(self._contents, name) for name in self._contents.tags}

    @property
    def errors(self) -> list[PgnError]:
        """Every fault in the file, those of skipped games too. Chosen rows keep just their own."""
        return list(self._contents.errors)

    def to_pandas(self) -> "pd.DataFrame":
        """The columns as a data frame, with nullable integers and categories where they fit."""
        pandas = require("pandas", "to_pandas()")
        columns = {name: self._column(name) for name in self}
        frame: pd.DataFrame = pandas.DataFrame(columns, index=pandas.RangeIndex(len(self)))
        dtypes = {name: _columns.type_of(name).pandas for name in self}
        return frame.astype({name: dtype for name, dtype in dtypes.items() if dtype})

    def to_arrow(self) -> "pa.Table":
        """The columns as a pyarrow table, with nulls. A column's type depends only on its name."""
        table: pa.Table = pyarrow().table(
            {name: _columns.type_of(name).to_arrow(self._column(name)) for name in self}
        )
        return table

    def board(self, row: SupportsIndex) -> ChessBoard:
        """A new `ChessBoard` after the main line of a row. A negative row counts from the end."""
        contents = self._contents
        lines, row = contents.lines, self._row(row)
        return lines.board(row, contents.moves[slice(*contents.bounds[row : row + 2])].tolist())

    def game(self, row: SupportsIndex) -> PgnGame:
        """A row as a new `PgnGame`, with its tags, main line, clocks and evaluations."""
        board = self.board(row)
        return game_of_row(self._contents, self._row(row), board)

    def _row(self, row: SupportsIndex) -> int:
        if not len(self):
            raise BoardwrightError("this table has no games")
        return check_integer("row", row, -len(self), len(self) - 1) % len(self)

    def moves(self, columns: Iterable[str] | None = None) -> dict[str, Array]:
        """Columns with a row for each half-move: `game`, `ply`, `uci`, `clock` and `evaluation`.

        `game` is a row of this table, and `ply` counts from 1. The clock is in seconds and the
        evaluation in pawns, infinite for a forced mate; either is NaN where the file has none.

        `columns` may name these and others. Of the move: `san`, `piece`, `captured`, `from_index`,
        `to_index`, `castling`, `check`, `action`. Of the position before it: `fen`, `key`, `turn`,
        `material`, `planes`. And any column of the game, such as `score`.
        """
        names = _moves.USUAL if columns is None else _columns.checked_names(columns)
        return _moves.move_columns(self._contents, names, self._game_column)

    def _game_column(self, name: str) -> Array:
        if name not in self._made and name not in _columns.FROM_GAMES:
            known = ", ".join([*_moves.NAMES, *self])
            raise BoardwrightError(f"the moves have no column {name!r}, only {known}")
        return self._column(name)

    def positions(self, *, planes: bool = False) -> Positions:
        """Every position of every main line, each game's first included, as one array.

        Its shape is (n, 8, 8) as in `to_numpy`, or with `planes` (n, 12, 8, 8) as in `to_planes`.
        """
        planes, contents = checked_flag("planes", planes), self._contents
        lines, count = contents.lines, len(contents.moves) + len(self)
        check_room(count, "positions", (12 * 64 if planes else 64) + 24)
        return Positions(lines.positions(planes, thread_count(None)), *places(contents.plies + 1))

    def reaching(self, position: Position | ChessBoard | str) -> NDArray[np.int64]:
        """For each game, the half-moves played when a position first stands, or else -1.

        It is a `Position`, a `ChessBoard` or a FEN. The order of the moves does not matter.
        """
        return self._contents.lines.reaching(position, thread_count(None))

    def explore(self, position: Position | ChessBoard | str) -> dict[str, Array]:
        """The moves made from a position, commonest first, and how their games ended.

        The columns are `san`, and the counts `games`, `white`, `draws` and `black`. A game counts
        once, for the move made when the position first stood.
        """
        moves = self._contents.lines.explore(position, self._contents.results, thread_count(None))
        moves.sort(key=lambda move: -sum(move[1]))
        counts = np.array([counts for _, counts in moves], np.int64).reshape(-1, 4)
        white, black, draws, _ = counts.T.copy()
        san = np.array([san for san, _ in moves], object)
        return {"san": san, "games": counts.sum(1), "white": white, "draws": draws, "black": black}

    def __getstate__(self) -> object:
        return pack(self._FORMAT_VERSION, columns=list(self), **_stored.stored(self._contents))

    def __setstate__(self, state: object) -> None:
        if fields := fields_of_format(1, state):
            state = 2, fields | _stored.NEW_IN_FORMAT_2
        with unpack(type(self), state, columns=list[str] | None, **_stored.TYPES) as saved:
            self.__dict__ = vars(self._of(_stored.restored(saved), saved["columns"]))

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} games: {', '.join(self)}>"
