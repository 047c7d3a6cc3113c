"""Writes games to a file."""

import errno
import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Protocol

from boardwright._native import ChessBoard, PgnGame, kind_of
from boardwright._paths import checked_path
from boardwright._replacing import replacing
from boardwright.pgn._compression import compressor_for
from boardwright.pgn._table import Table


class Writable(Protocol):
    def write(self, data: Any, /) -> object: ...


def write(
    games: Iterable[PgnGame | ChessBoard] | PgnGame | ChessBoard,
    target: str | os.PathLike[str] | Writable,
) -> int:
    """Write games or boards as standard PGN to a path or a file object, and say how many.

    A path gets UTF-8, compressed if it ends in .gz, .bz2, .xz or .zst. It is replaced only when
    every game is written, so `games` may be read from it meanwhile.
    """
    if isinstance(games, PgnGame | ChessBoard):
        games = [games]
    if isinstance(games, Table):
        raise TypeError("games must not be a Table: use map(table.game, range(len(table)))")
    if not isinstance(games, Iterable) and callable(getattr(games, "games", None)):
        raise TypeError(f"games must not be a {kind_of(games)}: use its games()")
    # Another library's game may iterate as nothing, which would empty the file.
    is_foreign = hasattr(games, "headers") or kind_of(games).startswith("chess.")
    if is_foreign or isinstance(games, str | bytes | os.PathLike):
        raise TypeError(f"games must be boardwright's games or boards, not {kind_of(games)}")
    texts = map(_text, games)
    if isinstance(target, str | os.PathLike):
        return _write_path(texts, checked_path("target", target))
    if not callable(getattr(target, "write", None)):
        raise TypeError(f"target must be a path or a file object, not {kind_of(target)}")
    takes_text, count = _takes_text(target), 0
    for text in texts:
        _write_whole(target, text if takes_text else text.encode())
        count += 1
    return count


def _text(game: object) -> str:
    if isinstance(game, ChessBoard):
        game = PgnGame(game)
    if not isinstance(game, PgnGame):
        raise TypeError(f"each game must be a PgnGame or a ChessBoard, not {kind_of(game)}")
    return f"{game}\n"


def _write_whole(file: Writable, data: str | bytes) -> None:
    """A raw file may take only a part, and raises nothing when it does."""
    taken = file.write(data)
    if taken is None and isinstance(file, io.RawIOBase):
        raise BlockingIOError(errno.EAGAIN, "the file took nothing, since it does not block")
    if type(taken) is int and taken < len(data):
        unit = "characters" if isinstance(data, str) else "bytes"
        raise OSError(f"a short write: the file took {taken:,} of a game's {len(data):,} {unit}")


def _takes_text(file: Writable) -> bool:
    if isinstance(file, io.RawIOBase | io.BufferedIOBase):
        return False
    try:
        file.write("")
    except TypeError:
        return False
    return True


def _write_path(texts: Iterator[str], path: Path) -> int:
    compressor, count = compressor_for(path.suffix), 0
    with replacing(path) as file:
        for text in texts:
            file.write(compressor.compress(text.encode()) if compressor else text.encode())
            count += 1
        if compressor:
            file.write(compressor.flush())
    return count
