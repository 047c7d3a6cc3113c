"""Games one after another."""

import io
from collections.abc import Iterator

from boardwright._native import PgnGame, PgnStream, kind_of
from boardwright.pgn._faults import Faults, OnError
from boardwright.pgn._source import Source, encoded, opened, primed


def read(source: Source, *, on_error: OnError = "raise") -> Iterator[PgnGame]:
    """The games of a path or a file object, one at a time and in constant memory.

    The file may be compressed with gzip, bzip2, xz or zstd, or be a zip archive of .pgn files, and
    its encoding need not be named. Text that is no game is passed over with a warning.
    A fault in a main line raises `PgnError`. With `on_error="keep"` the game is given up to the
    fault, with its `errors` filled, and with "skip" it is left out and counted in a warning.
    A fault in a side line only fills `errors` and warns.
    """
    return primed(_games(source, Faults(on_error)))


def parse(text: str, *, on_error: OnError = "raise") -> Iterator[PgnGame]:
    """The games of a string, as `read` gives those of a file."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {kind_of(text)}")
    return read(io.BytesIO(encoded(text)), on_error=on_error)


def _games(source: Source, faults: Faults) -> Iterator[PgnGame | None]:
    with opened(source) as text:
        stream = PgnStream()
        yield None
        try:
            for name, chunks in text.files():
                stream.start(name)
                for chunk in chunks:
                    stream.feed(chunk)
                    for game in stream:
                        is_kept = not (errors := game.errors) or faults.admit(errors)
                        if stream.slips:
                            faults.note_slips(stream, name)
                        if is_kept:
                            yield game
                faults.end_file(stream, name)
        finally:
            faults.sum_up()
