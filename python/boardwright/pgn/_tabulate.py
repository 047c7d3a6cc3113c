"""Reads a whole file into a table."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import SupportsIndex

from boardwright._arguments import checked_flag
from boardwright._machine import thread_count
from boardwright._native import TableBuilder
from boardwright._progress import Progress
from boardwright.errors import BoardwrightError, PgnError
from boardwright.pgn._columns import FROM_GAMES, recipe
from boardwright.pgn._compression import PIECE_BYTES
from boardwright.pgn._faults import Faults, OnError, warn
from boardwright.pgn._source import Source, encoded, opened
from boardwright.pgn._table import Table

# Ctrl-C is noticed between batches, so one must not take long.
_BYTES_PER_THREAD = 2 << 20
_LARGEST_BATCH = 64 << 20

_MOST_COLUMNS = 1000


def table(
    source: Source,
    *,
    on_error: OnError = "raise",
    threads: SupportsIndex | None = None,
    columns: Iterable[str] | None = None,
    moves: bool = True,
    progress: bool | None = None,
) -> Table:
    """A whole file as numpy columns with a row for each game. Every move is checked.

    `source` and `on_error` are as for `read`. `threads` is every core by default, and does not
    change the answer. `columns` names those wanted, in order. `moves=False` saves the memory of
    the half-moves, which `board`, `moves` and `positions` need. `progress` shows a bar; by default
    it appears on a long run in a terminal or a notebook.
    """
    faults, workers, names = Faults(on_error), thread_count(threads), _names(columns)
    tags = None if names is None else [recipe(name)[0] for name in names if name not in FROM_GAMES]
    moves = checked_flag("moves", moves)
    errors: list[PgnError] = []
    with opened(source) as text, Progress(text.size(), "B", progress) as bar:
        builder = TableBuilder(tags, moves, on_error == "keep")
        for file in text.files():
            builder.start(file.name)
            for faulty_games in _feed(builder, file.pieces, workers):
                for game_errors in faulty_games:
                    faults.admit(game_errors)
                    errors += game_errors
                bar.report(text.done)
            faults.end_file(builder, file.name)
    faults.sum_up()
    kept = builder.finish()
    if len(kept["plies"]) and (absent := sorted(set(tags or []) - set(kept["tags"]))):
        warn(f"no game has the tag {' or '.join(map(repr, absent))}")
    return Table._of({"columns": names, "has_moves": moves, "errors": errors, **kept})


def _names(columns: Iterable[str] | None) -> list[str] | None:
    if columns is None:
        return None
    if not isinstance(columns, Iterable):
        raise TypeError(f"columns must be a collection of names, not {type(columns).__name__}")
    # One too many is enough to refuse an endless iterator.
    names = [columns] if isinstance(columns, str) else list(islice(columns, _MOST_COLUMNS + 1))
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"each of columns must be a str, not {type(name).__name__}")
        if encoded(name).decode(errors="replace") != name:
            raise BoardwrightError(f"a column's name must be valid Unicode, and {name!r} is not")
    if len(names) > _MOST_COLUMNS:
        raise BoardwrightError(f"at most {_MOST_COLUMNS} columns can be chosen")
    return names


def _feed(
    builder: TableBuilder, text: Iterator[bytes], threads: int
) -> Iterator[list[list[PgnError]]]:
    """Feed it all the text, and give the errors of each batch."""
    if threads == 1:
        yield from (builder.feed(batch, 1) for batch in _batches(text, PIECE_BYTES))
        return
    from concurrent.futures import ThreadPoolExecutor

    # While one batch is parsed, this thread reads and unpacks the next.
    with ThreadPoolExecutor(1) as parser:
        running = None
        for batch in _batches(text, min(threads * _BYTES_PER_THREAD, _LARGEST_BATCH)):
            previous, running = running, parser.submit(builder.feed, batch, threads)
            if previous:
                yield previous.result()
        if running:
            yield running.result()


def _batches(pieces: Iterable[bytes], size: int) -> Iterator[list[bytes]]:
    batch, length = [], 0
    for piece in pieces:
        batch.append(piece)
        length += len(piece)
        if length >= size or not piece:
            yield batch
            batch, length = [], 0
