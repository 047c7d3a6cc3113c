"""Unpacks a class's zip, as far as grading needs it."""

import hashlib
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from boardwright.errors import BoardwrightError

from .._class_signs import GRADESCOPE_ROSTER
from .._files import MAX_FILE_BYTES, is_clutter, is_source, is_zip, parts_of

MAX_ENTRIES = 200_000
MAX_BYTES = 4 << 30
_LONGEST_NAME = 255


def unpacked(path: Path, folder: Path) -> Path:
    """Unpack a class's zip. A file whose contents do not matter is left empty."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            if len(entries) > MAX_ENTRIES:
                raise ValueError(f"it has more than the limit of {MAX_ENTRIES} files")
            if sum(map(_wanted_bytes, entries)) > MAX_BYTES:
                raise ValueError(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
            folder.mkdir(exist_ok=True)
            for entry in _without_repeated_clutter(entries):
                _unpack(archive, entry, folder)
    except Exception as error:  # A damaged zip raises a dozen kinds, by compression method.
        raise BoardwrightError(f"{path.name} cannot be unpacked: {error}") from error
    return folder


def _without_repeated_clutter(entries: Iterable[zipfile.ZipInfo]) -> Iterator[zipfile.ZipInfo]:
    """One empty file stands for a whole folder such as .git, so its first entry is enough."""
    seen: set[tuple[str, ...]] = set()
    for entry in entries:
        parts = parts_of(entry)
        end = next((n for n, part in enumerate(parts, 1) if is_clutter(part)), 0)
        clutter = tuple(parts[:end])
        if not clutter or clutter not in seen:
            seen.add(clutter)
            yield entry


def _wanted_bytes(entry: zipfile.ZipInfo) -> int:
    parts = parts_of(entry)
    if not parts or entry.is_dir() or any(map(is_clutter, parts)):
        return 0
    if is_zip(parts[-1]) or parts[-1] == GRADESCOPE_ROSTER:
        return entry.file_size
    return min(entry.file_size, MAX_FILE_BYTES + 1) if is_source(parts[-1]) else 0


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path) -> None:
    target = folder
    for part in parts_of(entry):
        target /= _possible(part)
        if is_clutter(part):
            break
    if target == folder or (entry.is_dir() and not is_clutter(target.name)):
        target.mkdir(parents=True, exist_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as copy:
        if left := _wanted_bytes(entry):
            with archive.open(entry) as stream:
                while chunk := stream.read(min(left, 1 << 20)):
                    left -= copy.write(chunk)


def _possible(name: str) -> str:
    """A name that a file can have, and that leads nowhere else."""
    data = name.encode(errors="replace")
    if len(data) > _LONGEST_NAME:
        data = data[:180] + hashlib.sha256(data).hexdigest()[:8].encode() + data[-40:]
    return "..." if name == ".." else data.decode(errors="ignore")
