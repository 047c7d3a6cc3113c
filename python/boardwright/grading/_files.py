"""Reads the source files out of whatever was handed in: a file, a folder, a zip, zips in zips."""

import contextlib
import functools
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from typing import IO

from boardwright._encoding import wide_encoding

from ._uploads import as_sent, as_written

MAX_BYTES = 64 << 20
MAX_FILE_BYTES = 2 << 20
MAX_FILES = 2_000
MAX_NESTING = 3
SOURCE_SUFFIXES = (".java", ".py")
_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}


class Files(dict[PurePosixPath, str]):
    """The text of source files, by a relative name that is safe to write to."""

    def __init__(self) -> None:
        super().__init__()
        self.sent_as: dict[PurePosixPath, list[PurePosixPath]] = {}
        """The names under which the student sent each. The last has replaced the others."""


class UnreadableError(Exception):
    """What was handed in cannot be opened, or is past a limit."""


def decode(data: bytes) -> str:
    """Text as editors and shells save it: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = wide_encoding(data) or "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8-sig" else encoding, errors="replace")
    return re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "").rstrip("\x1a\0")


def is_clutter(name: str) -> bool:
    """Whether a file or folder was left by a tool, not written by the student."""
    return name in _CLUTTER or name.startswith(".")


def is_zip(name: str) -> bool:
    """Whether a file's name is a zip's."""
    return name.lower().endswith(".zip")


def is_source(name: str) -> bool:
    """Whether a file's name is a source file's, even with the ``.txt`` that Notepad adds."""
    return name.removesuffix(".txt").lower().endswith(SOURCE_SUFFIXES)


def parts_of(entry: zipfile.ZipInfo) -> list[str]:
    """The folders and the name of a zip's entry, whichever system made it."""
    name = entry.filename.replace(":", "_")  # On Windows it would name a drive.
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]


def read_sources(paths: Iterable[Path]) -> Files:
    """Every source file under the paths."""
    reader = _Reader(skipping=())
    for path in paths:
        try:
            reader.path(path)
        except OSError as error:
            raise UnreadableError(f"{path.name} cannot be read: {error.strerror}") from error
    return reader.files


def survey(path: Path) -> tuple[list[PurePosixPath], Files]:
    """The names of all files under a path, and its sources, as far as they can be read."""
    reader = _Reader(skipping=(UnreadableError, OSError))
    with contextlib.suppress(UnreadableError):
        reader.path(path)
    return reader.names, reader.files


def _renamed(name: PurePosixPath, rename: Callable[[str], str]) -> list[str]:
    """The parts of a name. What a system has named is a file or a zip, and never a folder."""
    return [*(rename(p) if is_zip(p) else p for p in name.parts[:-1]), rename(name.name)]


def _source_name(name: PurePosixPath) -> PurePosixPath:
    """The name that a source file had before it was uploaded, with a folder for each zip."""
    *folders, file = _renamed(name, as_written)
    stem, _, suffix = file.removesuffix(".txt").rpartition(".")
    folders = [folder[:-4].strip(".") if is_zip(folder) else folder for folder in folders]
    return PurePosixPath(*folders, f"{stem}.{suffix.lower()}")


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


class _Reader:
    def __init__(self, skipping: tuple[type[Exception], ...]) -> None:
        self.files = Files()
        self.names: list[PurePosixPath] = []
        self._skipping = skipping
        self._room = MAX_BYTES

    def path(self, root: Path) -> None:
        if not root.is_dir():
            self._take(PurePosixPath(root.name), functools.partial(_open, root))
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
            for path in (Path(folder, name) for name in sorted(names) if not is_clutter(name)):
                if path.is_file() and path.resolve().is_relative_to(root.resolve()):
                    name = PurePosixPath(path.relative_to(root).as_posix())
                    self._take(name, functools.partial(_open, path))

    def _take(self, name: PurePosixPath, opener: Callable[[], IO[bytes]], nesting: int = 0) -> None:
        count = len(self.names)
        with contextlib.suppress(*self._skipping):
            if is_zip(name.name):
                with opener() as stream:
                    data = io.BytesIO(self._read(stream, name, MAX_BYTES)) if nesting else stream
                    self._zip(data, name, nesting + 1)
            elif is_source(name.name):
                with opener() as stream:
                    text = decode(self._read(stream, name, MAX_FILE_BYTES))
                self.files[source := _source_name(name)] = text
                sent = PurePosixPath(*_renamed(name, as_sent))
                self.files.sent_as.setdefault(source, []).append(sent)
        if len(self.names) == count:
            self.names.append(name)
        if len(self.files) > MAX_FILES:
            raise UnreadableError(f"it has more than the limit of {MAX_FILES} source files")
        self._check_room()

    def _zip(self, stream: IO[bytes], name: PurePosixPath, nesting: int) -> None:
        shown = as_sent(name.name)
        if nesting > MAX_NESTING:
            raise UnreadableError(f"{shown} has zips nested more than {MAX_NESTING} deep")
        try:
            with zipfile.ZipFile(stream) as archive:
                for entry in archive.infolist():
                    parts = parts_of(entry)
                    if parts and not (entry.is_dir() or any(map(is_clutter, parts))):  # Or "..".
                        opener = functools.partial(archive.open, entry)
                        self._take(name.joinpath(*parts), opener, nesting)
        except UnreadableError:
            raise
        except Exception as error:  # A damaged zip raises a dozen kinds, by compression method.
            raise UnreadableError(f"{shown} is not a zip that can be read: {error}") from error

    def _read(self, stream: IO[bytes], name: PurePosixPath, limit: int) -> bytes:
        data = stream.read(limit + 1)
        self._room -= len(data)
        if len(data) > limit:
            raise UnreadableError(
                f"{as_sent(name.name)} is larger than the limit of {limit >> 20} MiB"
            )
        self._check_room()
        return data

    def _check_room(self) -> None:
        if self._room < 0:
            raise UnreadableError(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
