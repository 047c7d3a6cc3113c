"""Turns a path or a file object into chunks of text, in UTF-8 or an 8-bit encoding."""

import codecs
import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain
from typing import IO, NamedTuple, Protocol, TypeAlias, TypeVar, cast

from boardwright._encoding import wide_encoding
from boardwright._native import kind_of
from boardwright._paths import checked_path
from boardwright.errors import BoardwrightError, PgnError
from boardwright.pgn._compression import CHUNK_BYTES, ZIP_MAGIC, archive_name, unpacked


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Source: TypeAlias = str | os.PathLike[str] | Readable
T = TypeVar("T")


class File(NamedTuple):
    """A whole source, or one member of a zip archive."""

    name: str | None
    chunks: Iterator[bytes]
    """Of limited size, and then an empty one."""


class Text:
    """The text of an open file. `done` counts the bytes read of it, as they are stored."""

    def __init__(self, file: Readable) -> None:
        self._file = file
        name = getattr(file, "name", None)
        self.name = printable(name) if isinstance(name, str | bytes | os.PathLike) else None
        self.done = 0

    def size(self) -> int | None:
        """How many bytes there are to read, if that is known."""
        with suppress(AttributeError, OSError, ValueError):
            stored = getattr(self._file, "buffer", self._file).raw  # type: ignore[union-attr]
            status = os.fstat(stored.fileno())
            if stat.S_ISREG(status.st_mode):
                return status.st_size - int(stored.tell())
        return None

    def files(self, suffix: str = ".pgn") -> Iterator[File]:
        """The source itself, or each member with this suffix if it is a zip archive."""
        head, chunks = _peek(self._stored())
        if not head.startswith(ZIP_MAGIC):
            yield File(self.name, _transcoded(unpacked(head, chunks, self.name), self.name))
            return
        from boardwright.pgn._zip import members, spooled

        own = cast("IO[bytes]", self._file)
        can_seek = isinstance(own, io.BufferedIOBase) and own.seekable()
        with nullcontext(own) if can_seek else spooled(chunks) as archive:
            for name, contents in members(archive, self.name, suffix):
                yield File(name, _transcoded(self._counted(contents, archive), name))

    def _counted(self, chunks: Iterator[bytes], archive: IO[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.done = max(self.done, archive.tell())
            yield chunk

    def _stored(self) -> Iterator[bytes]:
        while True:
            try:
                chunk = self._file.read(CHUNK_BYTES)
            except UnicodeError as error:
                reason = f"open the file in binary mode, or give its path, since {error}"
                raise PgnError(reason, self.name) from error
            except EOFError as error:
                raise PgnError(f"the archive is cut short ({error})", self.name) from error
            if not isinstance(chunk, str | bytes | bytearray | memoryview):
                raise TypeError(f"source.read must give bytes or a str, not {kind_of(chunk)}")
            if not chunk:
                return
            self.done += len(chunk)
            yield encoded(chunk) if isinstance(chunk, str) else bytes(chunk)


def _transcoded(chunks: Iterator[bytes], name: str | None) -> Iterator[bytes]:
    """The chunks, as UTF-8 if they are in a wider encoding, and then an empty one."""
    head, chunks = _peek(chunks)
    if inner := archive_name(head):
        raise PgnError(f"this is a {inner} archive within another: unpack it first", name)
    wide = wide_encoding(head)
    if wide is None:
        yield from chunks
    else:
        try:
            yield from (text.encode() for text in codecs.iterdecode(chunks, wide))
        except UnicodeDecodeError as error:
            reason = f"the text starts as {wide.upper()}, but has {error.reason}"
            raise PgnError(reason, name) from error
    yield b""


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell a format by, and all the chunks again."""
    head = b""
    while len(head) < 6 and (chunk := next(chunks, b"")):
        head += chunk
    return head, chain(filter(None, [head]), chunks)


def encoded(text: str) -> bytes:
    """As UTF-8. Bytes that Python could not decode become those bytes again."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="replace")


def printable(path: str | bytes | os.PathLike[str]) -> str:
    """A file's name as valid Unicode."""
    return os.fsdecode(path).encode(errors="replace").decode()


@contextmanager
def opened(source: Source) -> Iterator[Text]:
    """The text of a source. A file that is opened here is also closed here."""
    if isinstance(source, str | os.PathLike):
        if isinstance(source, str) and re.search(r'\n|^\[\w+ "|^1\. ?\w+ .*(-[01]|/2|\*)$', source):
            raise BoardwrightError("source must be a path or a file, not PGN text: use parse")
        with checked_path("source", source).open("rb") as file:
            yield Text(file)
    elif callable(getattr(source, "read", None)):
        yield Text(source)
    else:
        raise TypeError(f"source must be a path or a file object, not {kind_of(source)}")


def primed(reader: Iterator[T | None]) -> Iterator[T]:
    """Run a generator up to the None that it yields once its source is open.

    A missing file is then the call's own error, and not that of the first item.
    """
    next(reader)
    return cast("Iterator[T]", reader)
