"""Reads the source files out of whatever was handed in: a file, a folder, a zip, zips in zips."""

import contextlib
import functools
import io
import os
import re
import site
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from importlib.machinery import PathFinder
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from boardwright._encoding import wide_encoding

from ._uploads import as_sent, as_written, parse

MAX_BYTES = 64 << 20
MAX_FILE_BYTES = 2 << 20
MAX_FILES = 2_000
MAX_NESTING = 3
SOURCE_SUFFIXES = (".java", ".py")
_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}
_IMPORT = re.compile(r"^[ \t]*(?:from|import)\b[^#\n]*", re.MULTILINE)


class Files(dict[PurePosixPath, str]):
    """The text of source files, by a relative name that is safe to write to."""

    def __init__(self) -> None:
        super().__init__()
        self.sent_as: dict[PurePosixPath, list[PurePosixPath]] = {}
        """The names under which the student sent each. The last has replaced the others."""
        self.replaced: list[tuple[PurePosixPath, str]] = []
        """The text of each file that a later one of its name has replaced."""
        self.unread: dict[PurePosixPath, UnreadableError] = {}
        """The sources and zips that could not be read, or not to the end."""
        self.names: list[PurePosixPath] = []
        """Those of all the files that were found, sources or not."""


class UnreadableError(Exception):
    """What was handed in cannot be opened, or is past a limit."""

    def __init__(self, cause: str, *, briefly: str = "") -> None:
        super().__init__(cause)  # Gradebooks hold digests of it, so its words must stay.
        self._told = briefly or cause

    def __str__(self) -> str:
        return self._told


def decode(data: bytes) -> str:
    """Text as editors and shells save it: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = wide_encoding(data) or "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8-sig" else encoding, errors="replace")
    text = re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text
    return text.replace("\ufeff", "").rstrip("\x1a\0")


def is_clutter(name: str) -> bool:
    """Whether a file or folder was left by a tool, not written by the student."""
    return name in _CLUTTER or name.startswith(".")


def files_in(folder: Path) -> Iterator[Path]:
    """The files at any depth of an instructor's folder, in order and without clutter."""
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not any(map(is_clutter, path.relative_to(folder).parts)):
            yield path


def is_zip(name: str) -> bool:
    """Whether a file's name is a zip's."""
    return name.lower().endswith(".zip")


def is_source(name: str) -> bool:
    """Whether a file's name is a source file's, even with the ``.txt`` that Notepad adds."""
    return name.removesuffix(".txt").lower().endswith(SOURCE_SUFFIXES)


def imported_words(text: str) -> set[str]:
    """The words of a Python file's import statements."""
    return {word for line in _IMPORT.findall(text) for word in re.findall(r"\w+", line)}


def parts_of(entry: zipfile.ZipInfo) -> list[str]:
    """The folders and the name of a zip's entry, whichever system made it."""
    name = entry.filename.replace(":", "_")  # On Windows it would name a drive.
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]


def read_sources(paths: Iterable[Path]) -> Files:
    """Every source file under the paths. One that cannot be read raises only if none can."""
    reader = _Reader(stripping=True)
    for path in paths:
        reader.path(path)
    if reader.files.unread and not reader.files:
        raise next(iter(reader.files.unread.values()))
    _rename_as_imported(reader.files)
    return reader.files


def survey(path: Path) -> Files:
    """The names of all files under a path, and its sources, as far as they can be read.

    It may be a whole class, so names keep what a system put before them.
    """
    reader = _Reader(stripping=False)
    with contextlib.suppress(UnreadableError):
        reader.path(path)
    return reader.files


def _files_under(root: Path) -> Iterator[tuple[PurePosixPath, Path]]:
    if not root.is_dir():
        yield PurePosixPath(root.name), root
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
        for path in (Path(folder, name) for name in sorted(names) if not is_clutter(name)):
            if os.path.isfile(path) and path.resolve().is_relative_to(root.resolve()):  # noqa: PTH113
                yield PurePosixPath(path.relative_to(root).as_posix()), path


def _uploads_in(names: Iterable[PurePosixPath]) -> set[PurePosixPath]:
    """Those of one student's files that a system has named."""
    code = {name: parse(name.name) for name in names if is_source(name.name) or is_zip(name.name)}
    uploads = {name: upload for name, upload in code.items() if upload}
    # test_1_2_game.py fits Canvas's pattern too. Beside plain names, it takes several of one id.
    sent: dict[tuple[str, str], set[str]] = {}
    for upload in uploads.values():
        if not _is_test(upload.name):
            sent.setdefault((upload.name, upload.id), set()).add(upload.file)
    return {
        name
        for name, upload in uploads.items()
        if len(uploads) == len(code)
        or upload.system != "canvas"
        or len(sent.get((upload.name, upload.id), ())) > 1
        if name.parent / as_written(name.name) not in code
    }


def _rename_as_imported(files: Files) -> None:
    """One upload beside plain names is told by an import that would fail for its prefix."""
    uploads = [name for name in files if name.suffix == ".py" and parse(name.name)]
    imported = imported_words("\n".join(files.values())) if uploads else set()
    for name in uploads:
        written = name.with_name(as_written(name.name))
        if (
            written.stem in imported
            and name.stem not in imported
            and _is_missing(written.stem, files)
        ):
            files[written] = files.pop(name)
            files.sent_as[written] = files.sent_as.pop(name)
            files.replaced = [(written if n == name else n, text) for n, text in files.replaced]


def _is_missing(module: str, files: Files) -> bool:
    """Whether neither the submission nor this Python has it."""
    own = {part.removesuffix(".py") for name in files for part in name.parts}
    is_installed = PathFinder.find_spec(module, site.getsitepackages())
    return not (module in own or module in sys.stdlib_module_names or is_installed)


def _is_test(name: str) -> bool:
    return name.lower().startswith("test")


def _source_name(name: PurePosixPath) -> PurePosixPath:
    """The name under which a source file is saved, with a folder for each zip."""
    *folders, file = name.parts
    stem, _, suffix = file.removesuffix(".txt").rpartition(".")
    folders = [folder[:-4].strip(".") if is_zip(folder) else folder for folder in folders]
    return PurePosixPath(*folders, f"{stem}.{suffix.lower()}")


class _Name(NamedTuple):
    """What a file is called at each stage. They differ only for an upload and what is in it."""

    found: PurePosixPath
    sent: PurePosixPath
    written: PurePosixPath

    @classmethod
    def of(cls, found: PurePosixPath, *, is_upload: bool) -> "_Name":
        if not is_upload:
            return cls(found, found, found)
        return cls(found, found.parent / as_sent(found.name), found.parent / as_written(found.name))

    def joined(self, inner: "_Name") -> "_Name":
        return _Name(self.found / inner.found, self.sent / inner.sent, self.written / inner.written)


def _entries(archive: zipfile.ZipFile) -> Iterator[tuple[PurePosixPath, zipfile.ZipInfo]]:
    for entry in archive.infolist():
        parts = parts_of(entry)
        if parts and not (entry.is_dir() or any(map(is_clutter, parts))):  # Or "..".
            yield PurePosixPath(*parts), entry


def _damage(error: Exception, archive: str, entry: str = "") -> UnreadableError:
    cause = f"{archive} is not a zip that can be read"
    told = f"{entry} cannot be read from {archive}" if entry else cause
    briefly = told if isinstance(error, zipfile.BadZipFile) else f"{told}: {error}"
    return UnreadableError(f"{cause}: {error}", briefly=briefly)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


class _Reader:
    def __init__(self, *, stripping: bool) -> None:
        self.files = Files()
        self._stripping = stripping
        self._room = MAX_BYTES

    def path(self, root: Path) -> None:
        paths = dict(_files_under(root))
        uploads = _uploads_in(paths) if self._stripping else set()
        for found, path in paths.items():
            self._take(_Name.of(found, is_upload=found in uploads), functools.partial(_open, path))

    def _take(self, name: _Name, opener: Callable[[], IO[bytes]], nesting: int = 0) -> None:
        count = len(self.files.names)
        try:
            self._unpack(name, opener, nesting)
        except UnreadableError as error:
            self.files.unread[name.written] = error
        except OSError as error:
            cause = f"{name.sent.name} cannot be read: {error.strerror or error}"
            self.files.unread[name.written] = UnreadableError(cause)
        if len(self.files.names) == count:
            self.files.names.append(name.found)
        # The limits on the whole end the reading, whichever file has passed them.
        if len(self.files) > MAX_FILES:
            raise UnreadableError(f"it has more than the limit of {MAX_FILES} source files")
        self._check_room()

    def _unpack(self, name: _Name, opener: Callable[[], IO[bytes]], nesting: int) -> None:
        if is_zip(name.found.name):
            with opener() as stream:
                data = io.BytesIO(self._read(stream, name, MAX_BYTES)) if nesting else stream
                self._zip(data, name, nesting + 1)
        elif is_source(name.found.name):
            with opener() as stream:
                text = decode(self._read(stream, name, MAX_FILE_BYTES))
            if (source := _source_name(name.written)) in self.files:
                self.files.replaced.append((source, self.files[source]))
            self.files[source] = text
            self.files.sent_as.setdefault(source, []).append(name.sent)

    def _zip(self, stream: IO[bytes], name: _Name, nesting: int) -> None:
        shown = name.sent.name
        if nesting > MAX_NESTING:
            raise UnreadableError(f"{shown} has zips nested more than {MAX_NESTING} deep")
        try:
            with zipfile.ZipFile(stream) as archive:
                entries = list(_entries(archive))
                # What is in an upload has the student's own names.
                may_be_download = self._stripping and name.found == name.sent
                uploads = _uploads_in(dict(entries)) if may_be_download else set()
                for found, entry in entries:
                    inner = name.joined(_Name.of(found, is_upload=found in uploads))
                    opener = functools.partial(archive.open, entry)
                    try:
                        self._take(inner, opener, nesting)
                    except UnreadableError:
                        raise
                    except Exception as error:
                        self.files.unread[inner.written] = _damage(error, shown, inner.sent.name)
                        self.files.names.append(inner.found)
        except UnreadableError:
            raise
        except Exception as error:  # A damaged zip raises a dozen kinds, by compression method.
            raise _damage(error, shown) from error

    def _read(self, stream: IO[bytes], name: _Name, limit: int) -> bytes:
        data = stream.read(limit + 1)
        self._room -= len(data)
        if len(data) > limit:
            raise UnreadableError(f"{name.sent.name} is larger than the limit of {limit >> 20} MiB")
        self._check_room()
        return data

    def _check_room(self) -> None:
        if self._room < 0:
            raise UnreadableError(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
