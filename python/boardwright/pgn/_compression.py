"""The compressed formats: told by their first bytes when read, and by a suffix when written."""

import re
import sys
import zlib
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from boardwright.errors import BoardwrightError, PgnError

CHUNK_BYTES = 256 << 10
ZIP_MAGIC = (b"PK\3\4", b"PK\5\6")


class Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...
    def flush(self) -> bytes: ...


class _Decompressor(Protocol):
    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...


class _GzipDecompressor:
    """zlib's, with the methods that the others have."""

    def __init__(self) -> None:
        self._zlib = zlib.decompressobj(wbits=31)
        self.eof, self.needs_input, self.unused_data = False, True, b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        chunk = self._zlib.decompress(self._zlib.unconsumed_tail + data, max_length)
        self.eof, self.unused_data = self._zlib.eof, self._zlib.unused_data
        self.needs_input = len(chunk) < max_length
        return chunk


def _zstd() -> Any:
    return import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")


def _zstd_decompressor() -> Any:
    # The widest window that `zstd --long` can be asked for.
    window = (zstd := _zstd()).DecompressionParameter.window_log_max
    return zstd.ZstdDecompressor(options={window: window.bounds()[1]})


def _zstd_compressor() -> Any:
    return (zstd := _zstd()).ZstdCompressor(options={zstd.CompressionParameter.checksum_flag: True})


class _Format(NamedTuple):
    name: str
    suffix: str
    magic: bytes
    decompressor: Callable[[], _Decompressor]
    compressor: Callable[[], Compressor]


# Python can be built without bz2, lzma and zstd, so they are imported when they are needed.
_FORMATS = (
    _Format("gzip", ".gz", rb"\x1f\x8b", _GzipDecompressor, lambda: zlib.compressobj(wbits=31)),
    _Format(
        "bzip2",
        ".bz2",
        rb"BZh[1-9]",
        lambda: import_module("bz2").BZ2Decompressor(),
        lambda: import_module("bz2").BZ2Compressor(),
    ),
    _Format(
        "xz",
        ".xz",
        rb"\xfd7zXZ\0",
        lambda: import_module("lzma").LZMADecompressor(),
        lambda: import_module("lzma").LZMACompressor(),
    ),
    # The second kind of frame is one to skip, with which `pzstd` starts its files.
    _Format(
        "zstd", ".zst", rb"\x28\xb5\x2f\xfd|[P-_]\x2a\x4d\x18", _zstd_decompressor, _zstd_compressor
    ),
)

_FOLDER_FORMATS = {b"7z\xbc\xaf": "7z", b"Rar!": "rar"}
_UNWRITTEN_SUFFIXES = (".zip", ".7z", ".rar", ".tar", ".tgz")


def archive_name(head: bytes) -> str | None:
    """The format of the archive that starts with these bytes, if one does."""
    if head.startswith(ZIP_MAGIC):
        return "zip"
    names = (kind.name for kind in _FORMATS if re.match(kind.magic, head))
    return next(names, _FOLDER_FORMATS.get(head[:4]))


def compressor_for(suffix: str) -> Compressor | None:
    """A compressor for a file with this suffix, if it asks for one."""
    if suffix.lower() in _UNWRITTEN_SUFFIXES:
        known = ", ".join(kind.suffix for kind in _FORMATS)
        raise BoardwrightError(f"a {suffix} archive cannot be written: use .pgn or one of {known}")
    return next((kind.compressor() for kind in _FORMATS if kind.suffix == suffix.lower()), None)


def unpacked(head: bytes, chunks: Iterator[bytes], file: str | None) -> Iterator[bytes]:
    """The contents of a file that starts with `head`, which is also the start of `chunks`."""
    if name := _FOLDER_FORMATS.get(head[:4]):
        raise PgnError(f"this is a {name} archive: unpack it first", file)
    kind = next((kind for kind in _FORMATS if re.match(kind.magic, head)), None)
    return chunks if kind is None else _members(kind, chunks, file)


def _members(kind: _Format, chunks: Iterator[bytes], file: str | None) -> Iterator[bytes]:
    """Python's own file classes take a damaged second member for the end of the file."""
    member = None
    for data in chunks:
        while data or (member and not member.needs_input):
            if member is None:
                # Tape archivers and xz pad members with zeros.
                if not (data := data.lstrip(b"\0")):
                    break
                member = kind.decompressor()
            try:
                chunk = member.decompress(data, CHUNK_BYTES)
            except MemoryError:
                raise
            except Exception as error:  # Each library has a class of its own.
                raise PgnError(f"the {kind.name} archive is damaged ({error})", file) from error
            data, member = (member.unused_data, None) if member.eof else (b"", member)
            if chunk:
                yield chunk
    if member is not None:
        raise PgnError(f"the {kind.name} archive is cut short", file)
