"""Reads a file into a table, or into one table after another."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

from boardwright._arguments import checked_flag
from boardwright._machine import thread_count
from boardwright._native import TableBuilder, check_integer
from boardwright._progress import Progress
from boardwright.errors import PgnError
from boardwright.pgn._columns import all_names, checked_names, tags_behind
from boardwright.pgn._compression import CHUNK_BYTES
from boardwright.pgn._contents import Contents, DictionaryEncoded
from boardwright.pgn._faults import Faults, OnError, warn
from boardwright.pgn._source import Source, opened, primed
from boardwright.pgn._table import Table

# Ctrl-C is noticed between batches, so one must not take long.
_BYTES_PER_THREAD = 2 << 20
_LARGEST_BATCH = 64 << 20

_MOST_GAMES = 2**31 - 1
_MOST_NAMED = 50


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
    names = None if columns is None else checked_names(columns)
    (contents,) = _read(source, sys.maxsize, on_error, threads, names, moves, progress)
    return Table._of(contents, names)


def tables(
    source: Source,
    games: SupportsIndex = 100_000,
    *,
    on_error: OnError = "raise",
    threads: SupportsIndex | None = None,
    columns: Iterable[str] | None = None,
    moves: bool = True,
    progress: bool | None = None,
) -> Iterator[Table]:
    """A file of any size as one `Table` after another, each of `games` games but the last.

    They all have the same columns: those named, or else those of the first. The options are as
    for `table`.
    """
    names = None if columns is None else checked_names(columns)
    rows = check_integer("games", games, 1, _MOST_GAMES)
    pieces = filter(len, _read(source, rows, on_error, threads, names, moves, progress))
    if names is None:
        return _with_first_columns(pieces, ["error"] if on_error == "keep" else [])
    return (Table._of(contents, names) for contents in pieces)


def _with_first_columns(pieces: Iterator[Contents], always: list[str]) -> Iterator[Table]:
    names: list[str] = []
    late: dict[str, None] = {}
    try:
        for contents in pieces:
            own = all_names(contents)
            names = names or [*own, *always]
            # Faults have their own warnings.
            if len(late) <= _MOST_NAMED:
                known = {*names, "error"}
                late |= dict.fromkeys(name for name in own if name not in known)
            yield Table._of(contents, names)
    finally:
        if late:
            listed = ", ".join(map(repr, [*late][:_MOST_NAMED]))
            more = " and more" if len(late) > _MOST_NAMED else ""
            warn(
                f"no table has the columns {listed}{more}, since the first had no such "
                "values: name all that you want in columns="
            )


def _read(
    source: Source,
    rows: int,
    on_error: OnError,
    threads: SupportsIndex | None,
    names: list[str] | None,
    moves: bool,
    progress: bool | None,
) -> Iterator[Contents]:
    """Pieces of so many rows, and then the rest, which may be none."""
    faults, workers, moves = Faults(on_error), thread_count(threads), checked_flag("moves", moves)
    needs = [tags for tags in map(tags_behind, names or []) if tags]
    wanted = None if names is None else [tag for tags in needs for tag in tags]
    builder = TableBuilder(wanted, moves, on_error == "keep", rows)
    errors: list[PgnError] = []
    unmet, games = set(needs), 0

    def piece(kept: dict[str, Any]) -> Contents:
        nonlocal errors, games
        tags = {name: DictionaryEncoded(*tag) for name, tag in kept.pop("tags").items()}
        contents, errors = Contents(tags, has_moves=moves, errors=errors, **kept), []
        unmet.difference_update([need for need in unmet if tags.keys() & need])
        games += len(contents)
        return contents

    def pieces() -> Iterator[Contents | None]:
        with opened(source) as text, Progress(text.size(), "B", progress) as bar:
            yield None
            try:
                for file in text.files():
                    builder.start(file.name)
                    for found in _feed(builder, file.chunks, workers):
                        for each in found:
                            if isinstance(each, dict):
                                yield piece(each)
                            else:
                                faults.admit(each)
                                errors.extend(each)
                        bar.report(text.done)
                    faults.end_file(builder, file.name)
            finally:
                faults.sum_up()
        last = piece(builder.take())
        if games and unmet:
            warn(f"no game has the tag {' or '.join(sorted({repr(need[0]) for need in unmet}))}")
        yield last

    return primed(pieces())


def _feed(
    builder: TableBuilder, text: Iterator[bytes], threads: int
) -> Iterator[list[list[PgnError] | dict[str, Any]]]:
    """Feed it all the text, and give what it finds in each batch."""
    if threads == 1:
        yield from (builder.feed(batch, 1) for batch in _batches(text, CHUNK_BYTES))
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


def _batches(chunks: Iterable[bytes], size: int) -> Iterator[list[bytes]]:
    batch, length = [], 0
    for chunk in chunks:
        batch.append(chunk)
        length += len(chunk)
        if length >= size or not chunk:
            yield batch
            batch, length = [], 0
