"""Reads the source files out of whatever was handed in: a file, a folder, a zip, zips in zips."""

import codecs
import io
import os
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import IO

MAX_BYTES = 64 << 20
MAX_FILE_BYTES = 2 << 20
MAX_FILES = 2_000
MAX_NESTING = 3
SOURCE_SUFFIXES = (".java", ".py")
_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}
_CANVAS_NAME = re.compile(r"(?P<student>.+?)(?:_LATE|_late)?_\d+_\d+_(?P<file>.+)")
_COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))(?=\.\w+$)")

Files = dict[PurePosixPath, str]


class UnreadableError(Exception):
    """What was handed in cannot be opened, or is past a limit."""


def decode(data: bytes) -> str:
    """Text as editors and shells save it: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    head = data[:200]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif head.count(0) * 4 > len(head):
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8-sig" else encoding, errors="replace")
    return re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "").rstrip("\x1a\0")


def canvas_student(name: str) -> str | None:
    """The student in a name such as ``doejane_LATE_123_456_Game-1.java``."""
    match = _CANVAS_NAME.fullmatch(name)
    return match["student"] if match else None


def is_clutter(name: str) -> bool:
    """Whether a file or folder was left by a tool, not written by the student."""
    return name in _CLUTTER or name.startswith(".")


def read_sources(paths: Iterable[Path]) -> Files:
    """Every source file under the paths, by a relative name that is safe to write to."""
    reader = _Reader()
    for path in paths:
        try:
            if path.is_dir():
                reader.folder(path)
            else:
                reader.file(path, PurePosixPath(path.name))
        except OSError as error:
            raise UnreadableError(f"{path.name} cannot be read: {error.strerror}") from error
    return reader.files


def _source_name(name: PurePosixPath) -> PurePosixPath | None:
    """The name that a source file had before it was uploaded; None for any other file."""
    plain = name.name
    if match := _CANVAS_NAME.fullmatch(plain):
        plain = _COPY_NUMBER.sub("", match["file"])
    stem, suffix = os.path.splitext(plain.removesuffix(".txt"))  # noqa: PTH122
    return name.with_name(stem + suffix.lower()) if suffix.lower() in SOURCE_SUFFIXES else None


class _Reader:
    def __init__(self) -> None:
        self.files: Files = {}
        self._room = MAX_BYTES

    def folder(self, root: Path) -> None:
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
            for path in (Path(folder, name) for name in sorted(names) if not is_clutter(name)):
                if path.is_file() and path.resolve().is_relative_to(root.resolve()):
                    self.file(path, PurePosixPath(path.relative_to(root).as_posix()))

    def file(self, path: Path, name: PurePosixPath) -> None:
        if name.suffix.lower() == ".zip":
            with path.open("rb") as stream:
                self._zip(stream, name, 1)
        elif source := _source_name(name):
            with path.open("rb") as stream:
                self._source(stream, source)

    def _zip(self, stream: IO[bytes], name: PurePosixPath, nesting: int) -> None:
        if nesting > MAX_NESTING:
            raise UnreadableError(f"{name.name} has zips nested more than {MAX_NESTING} deep")
        try:
            with zipfile.ZipFile(stream) as archive:
                for entry in archive.infolist():
                    self._entry(archive, entry, name.with_suffix(""), nesting)
        except UnreadableError:
            raise
        except Exception as error:  # A damaged zip raises a dozen kinds, by compression method.
            raise UnreadableError(f"{name.name} is not a zip that can be read: {error}") from error

    def _entry(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: PurePosixPath, nesting: int
    ) -> None:
        parts = [part for part in re.split(r"[/\\:]", entry.filename) if part not in ("", ".")]
        if entry.is_dir() or any(map(is_clutter, parts)):  # ".." is clutter too.
            return
        name = folder.joinpath(*parts)
        if name.suffix.lower() == ".zip":
            with archive.open(entry) as stream:
                self._zip(io.BytesIO(self._read(stream, name, MAX_BYTES)), name, nesting + 1)
        elif source := _source_name(name):
            with archive.open(entry) as stream:
                self._source(stream, source)

    def _source(self, stream: IO[bytes], name: PurePosixPath) -> None:
        self.files[name] = decode(self._read(stream, name, MAX_FILE_BYTES))
        if len(self.files) > MAX_FILES:
            raise UnreadableError(f"it has more than the limit of {MAX_FILES} source files")

    def _read(self, stream: IO[bytes], name: PurePosixPath, limit: int) -> bytes:
        data = stream.read(limit + 1)
        self._room -= len(data)
        if len(data) > limit:
            raise UnreadableError(f"{name.name} is larger than the limit of {limit >> 20} MiB")
        if self._room < 0:
            raise UnreadableError(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
        return data
