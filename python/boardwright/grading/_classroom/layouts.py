"""Finds the students in a download. Every file belongs to one of them, or is listed as left out."""

import contextlib
import os
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from boardwright._extras import require
from boardwright.errors import BoardwrightError

from .._copies import GRADESCOPE_ROSTER, owner, sign_of_a_class
from .._files import MAX_FILE_BYTES, decode, is_clutter, is_source, is_zip, parts_of
from .._scratch import Scratch
from .._uploads import Upload, uploads_among

MAX_ENTRIES = 200_000
MAX_BYTES = 4 << 30
_MAX_WRAPPERS = 5
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
_NOBODYS = "it is no folder, zip or source file, and its name is no student's"


@dataclass
class Student:
    """Somebody who gets a row."""

    key: str
    """The system, a colon, and what tells this student from all others there."""
    name: str
    paths: list[Path]
    """Later copies come last."""
    id: str = ""
    late: bool | None = None
    doubt: str = ""
    """Why only a person can grade it."""
    alias: str = ""
    """Another name that a saved row may have for this student."""


@dataclass
class Download:
    """The students of a class, and why each other file is left out."""

    students: list[Student] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)


@contextlib.contextmanager
def opened(path: Path, main_class: str | None, out: Path | None) -> Iterator[Download]:
    """The class in a folder or zip. What had to be unpacked lasts as long as the block."""
    download, folder = Download(), path
    if not (path.is_dir() or zipfile.is_zipfile(path)):
        raise BoardwrightError(f"{str(path)!r} is neither a folder nor a zip that can be read")
    if out and out.resolve() == path.resolve():
        raise BoardwrightError(f"out must be another folder than the class's, {str(path)!r}")
    with contextlib.ExitStack() as stack:
        for _ in range(_MAX_WRAPPERS):
            if not folder.is_dir():
                folder = _unpacked(folder, stack.enter_context(Scratch()).path)
            entries = _entries(folder, out, download)
            inner = [entry for entry in entries if _may_hold_code(entry)]
            if len(inner) != 1 or not _wraps_a_class(inner[0], main_class):
                break
            download.left_out |= {e.name: "it lies beside the class" for e in entries}
            del download.left_out[(folder := inner[0]).name]
        _share_out(entries, download)
        if not download.students:
            raise BoardwrightError(f"there are no folders, zips or source files in {str(path)!r}")
        yield download


def named(paths: Sequence[Path], main_class: str | None) -> Download:
    """The students whose files or folders have been named one by one."""
    download = Download()
    _share_out(list(dict.fromkeys(paths)), download, chosen=True)
    for student in download.students:
        place = student.paths[0].resolve()
        if not student.id and not owner(student.name, main_class):
            # One student's Game.java or src is not another's, though the names are the same.
            student.key = f"path:{place}"
            student.alias = next((p.name for p in place.parents if owner(p.name, main_class)), "")
    return download


def _entries(folder: Path, out: Path | None, download: Download) -> list[Path]:
    entries = []
    for entry in sorted(folder.iterdir()):
        if is_clutter(entry.name):
            download.left_out[entry.name] = "it is hidden, or was left by a tool"
        elif _is_output(entry, out):
            download.left_out[entry.name] = "it is a folder of grades"
        else:
            entries.append(entry)
    return entries


def _is_output(entry: Path, out: Path | None) -> bool:
    """Whether a folder is a gradebook's, or has nothing but such folders."""
    if not entry.is_dir():
        return False
    is_ours = out is not None and entry.resolve() == out.resolve()
    if is_ours or ((entry / "gradebook.csv").is_file() and any(entry.glob("*/feedback.html"))):
        return True
    inside = list(entry.glob("*"))
    if not inside:
        return out is not None and out.resolve().is_relative_to(entry.resolve())
    return (entry / "_grades").is_dir() or all(_is_output(each, out) for each in inside)


def _may_hold_code(entry: Path) -> bool:
    return entry.is_dir() or is_zip(entry.name) or is_source(entry.name)


def _wraps_a_class(entry: Path, main_class: str | None) -> bool:
    """Whether the only folder or zip is the class, and not its only student."""
    if sign_of_a_class(entry, main_class):
        return True
    inside = _inside(entry)
    folders = [e for e in inside if (e.is_dir() or is_zip(e.name)) and owner(e.stem, main_class)]
    return len(folders) == len(list(filter(_may_hold_code, inside))) > 1


def _share_out(entries: Sequence[Path], download: Download, *, chosen: bool = False) -> None:
    """Give each entry to its student. One that was `chosen` by name is never left out."""
    uploads = uploads_among(
        [entry.name for entry in entries if not entry.is_dir()],
        [entry.name for entry in entries if entry.is_dir()],
    )
    rest = [entry for entry in entries if entry.name not in uploads]
    if roster := next((entry for entry in rest if entry.name == GRADESCOPE_ROSTER), None):
        download.students += (found := list(_gradescopes(roster)))
        claimed = {roster, *(path for student in found for path in student.paths)}
        rest = [entry for entry in rest if entry not in claimed]

    owned: dict[str, dict[Path, Upload]] = {}
    for entry in entries:
        if upload := uploads.get(entry.name):
            owned.setdefault(upload.key, {})[entry] = upload
    # Blackboard puts the assignment's name before the user's, and either may have underscores.
    titled = [upload.name for upload in uploads.values() if upload.system == "blackboard"]
    title = "".join(os.path.commonprefix(titled).rpartition("_")[:2])  # noqa: RUF071
    download.students += (_uploader(own, title, download) for own in owned.values())

    by_hand: dict[tuple[Path, str], list[Path]] = {}
    for entry in rest:
        if chosen or _may_hold_code(entry) or entry.suffix.lower() in _OTHER_ARCHIVES:
            place = Path(os.path.abspath(entry))  # noqa: PTH100  A link keeps its own name.
            name = place.name if entry.is_dir() else place.stem
            by_hand.setdefault((place.parent, name), []).append(entry)
        else:
            download.left_out[entry.name] = _NOBODYS
    uses = Counter(name for _, name in by_hand)
    for (_, name), paths in by_hand.items():
        name = name if uses[name] == 1 else str(paths[0])
        paths.sort(key=Path.is_dir)  # A folder counts for more than the zip that it came from.
        download.students.append(Student(f"folder:{name}", name, paths, doubt=_doubt(paths)))


def _uploader(own: dict[Path, Upload], title: str, download: Download) -> Student:
    """The student of these uploads, with the latest attempt that has any code."""
    best = max(own, key=lambda path: (_may_hold_code(path), own[path].attempt, own[path].number))
    upload = own[best]
    paths = [path for path in own if own[path].attempt == upload.attempt]
    paths.sort(key=lambda path: (own[path].number, path.is_dir(), len(path.name)))
    for path in own.keys() - paths:
        download.left_out[path.name] = f"the attempt of {upload.attempt} is graded in its place"
    student = Student(upload.key, upload.name, paths, upload.id, upload.late, _doubt(paths))
    if upload.system == "blackboard":
        student.name = student.id = upload.name.removeprefix(title)
    # Blackboard's receipt is always there, so it may have typed text only if nothing else is.
    remarks = [own[path].is_remark for path in paths]
    typed = all(remarks) if upload.attempt else any(remarks)
    if typed and not any(_may_hold_code(path) and not own[path].is_remark for path in paths):
        student.doubt = "it was handed in as text or as a link, and not as source files"
    return student


def _doubt(paths: Iterable[Path]) -> str:
    """Why work that may well be there cannot be seen."""
    inside = [entry for path in paths for entry in _inside(path)]
    archives = [entry for entry in inside if entry.suffix.lower() in _OTHER_ARCHIVES]
    if not archives or any(map(_may_hold_code, inside)):
        return ""
    return f"it is in a {archives[0].suffix} archive, and only zips are opened"


def _inside(path: Path) -> list[Path]:
    """What a folder has, or else the file itself."""
    return [entry for entry in path.glob("*") if not is_clutter(entry.name)] or [path]


def _gradescopes(roster: Path) -> Iterator[Student]:
    """Each member of a group gets a row."""
    yaml = require("yaml", "reading Gradescope's export", "PyYAML")
    # These loaders give only text, so an id keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    keys: set[str] = set()
    try:
        for submission, facts in yaml.load(decode(roster.read_bytes()), loader).items():
            places = (roster.with_name(name) for name in (f"{submission}.zip", submission))
            paths = [place for place in places if place.exists()]
            doubt = _doubt(paths) if paths else f"the export has no folder {submission}"
            for person in facts.get(":submitters") or [{}]:
                known = str(person.get(":sid") or person.get(":email") or "")
                name = str(person.get(":name") or submission)
                key = f"gradescope:{known or name}"
                key += f" {submission}" if key in keys else ""
                keys.add(key)
                yield Student(key, name, paths, known, doubt=doubt)
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise BoardwrightError(f"{roster.name} is not as Gradescope writes it: {error}") from error


def _unpacked(path: Path, folder: Path) -> Path:
    """Unpack a class's zip. A file whose contents do not matter is left empty."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            if len(entries) > MAX_ENTRIES:
                raise ValueError(f"it has more than the limit of {MAX_ENTRIES:,} files")
            if sum(map(_wanted_bytes, entries)) > MAX_BYTES:
                raise ValueError(f"it unpacks to more than the limit of {MAX_BYTES >> 30} GiB")
            for entry in entries:
                _unpack(archive, entry, folder)
    except Exception as error:  # A damaged zip raises a dozen kinds, by compression method.
        raise BoardwrightError(f"{path.name} cannot be unpacked: {error}") from error
    return folder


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
        target /= "..." if part == ".." else part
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
