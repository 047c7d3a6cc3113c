"""Finds the students in a download. Every file belongs to one of them, or is listed as left out."""

import contextlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from zipfile import is_zipfile

from boardwright.errors import BoardwrightError

from .._class_signs import GRADESCOPE_ROSTER, Contents, owner
from .._files import is_clutter, is_source, is_zip
from .._scratch import Scratch
from .._uploads import Upload, parse, uploads_among
from . import gradescope
from .students import UNOPENED, Download, Student, doubt_about
from .unpacking import unpacked

_MAX_DEPTH = 5
_NOBODYS = "it is no folder, zip or source file, and its name is no student's"


@contextlib.contextmanager
def opened(path: Path, main_class: str | None, out: Path | None) -> Iterator[Download]:
    """The class in a folder or zip. What had to be unpacked lasts as long as the block."""
    if not (path.is_dir() or is_zipfile(path)):
        raise BoardwrightError(f"{str(path)!r} is neither a folder nor a zip that can be read")
    is_inside = out is not None and out.resolve().is_relative_to(path.resolve())
    if out and is_inside and (out.resolve() == path.resolve() or Contents(out, None).has_code):
        raise BoardwrightError(
            f"out must be another folder than {str(out)!r}, which has work in it"
        )
    with _Finder(main_class, out) as finder:
        finder.share_out(finder.entries(path))
        if not finder.download.students:
            raise BoardwrightError(f"there are no folders, zips or source files in {str(path)!r}")
        yield finder.download


def named(paths: Sequence[Path], main_class: str | None) -> Download:
    """The students whose files or folders have been named one by one."""
    finder = _Finder(main_class, None)
    finder.share_out(list(dict.fromkeys(paths)), chosen=True)
    for student in finder.download.students:
        if student.key.startswith("folder:"):
            # One student's Game.java or src is not another's, though the names are the same.
            place = student.paths[0].resolve()
            names = [student.name, *(folder.name for folder in place.parents)]
            student.key = f"path:{place}"
            student.alias = next((name for name in names if owner(name, main_class)), "")
    return finder.download


class _Finder(contextlib.ExitStack):
    def __init__(self, main_class: str | None, out: Path | None) -> None:
        super().__init__()
        self.download = Download()
        self._main_class = main_class
        self._out = out and out.resolve()
        self._cautions: dict[Path, str] = {}

    def entries(self, path: Path, depth: int = 0) -> list[Path]:
        """What a class's folder or zip has, with each section's entries in place of the section."""
        if not path.is_dir():
            path = unpacked(
                path, self.enter_context(Scratch()).path / (path.stem.strip(".") or "_")
            )
        entries = []
        for entry in sorted(path.iterdir()):
            if is_clutter(entry.name):
                self.download.left_out[entry.name] = "it is hidden, or was left by a tool"
            elif self._is_output(entry):
                self.download.left_out[entry.name] = "it is a folder of grades"
            else:
                entries.append(entry)
        sections = self._sections(entries) if depth < _MAX_DEPTH else []
        found = [entry for entry in entries if entry not in sections]
        for section in sections:
            if section.is_file() and section.with_suffix("") in sections:
                self.download.left_out[section.name] = "the folder of that name is graded"
            else:
                found += self.entries(section, depth + 1)
        return found

    def _sections(self, entries: Sequence[Path]) -> list[Path]:
        """The folders and zips that hold several students."""
        if any(entry.name == GRADESCOPE_ROSTER for entry in entries):
            return []
        with_code = [entry for entry in entries if _may_hold_code(entry)]
        packs = [e for e in with_code if (e.is_dir() or is_zip(e.name)) and not parse(e.name)]
        contents = {pack: Contents(pack, self._main_class) for pack in packs}
        sure = [pack for pack in packs if contents[pack].named_by_a_system()]
        signs = {p: sign for p in packs if p not in sure and (sign := contents[p].side_by_side())}
        if len(with_code) == len(packs) == 1 and contents[packs[0]].is_only_folders():
            return packs
        if len(sure) + len(signs) == len(with_code):
            return packs
        # Among single students, it may as well be one who has kept several copies.
        for pack, sign in signs.items():
            self._cautions[pack] = f"This may be several students' work, as it has {sign}."
        return sure

    def _is_output(self, entry: Path) -> bool:
        """Whether a folder is a gradebook's, or has nothing but such folders."""
        if not entry.is_dir():
            return False
        has_grades = (entry / "gradebook.csv").is_file() and any(entry.glob("*/feedback.html"))
        if has_grades or entry.resolve() == self._out or (entry / "_grades").is_dir():
            return True
        if inside := list(entry.glob("*")):
            return all(map(self._is_output, inside))
        return self._out is not None and self._out.is_relative_to(entry.resolve())

    def share_out(self, entries: Sequence[Path], *, chosen: bool = False) -> None:
        """Give each entry to its student. One that was `chosen` by name is never left out."""
        rest = self._from_gradescope(entries)
        rest = self._from_uploads(rest)
        by_hand: dict[tuple[Path, str], list[Path]] = {}
        for entry in rest:
            if chosen or _may_hold_code(entry) or entry.suffix.lower() in UNOPENED:
                place = Path(os.path.abspath(entry))  # noqa: PTH100  A link keeps its own name.
                name = place.name if entry.is_dir() else place.stem.removesuffix(".tar")
                by_hand.setdefault((place.parent, name), []).append(entry)
            else:
                self.download.left_out[entry.name] = _NOBODYS
        uses = Counter(name for _, name in by_hand)
        for (folder, name), paths in by_hand.items():
            if uses[name] > 1:
                name = str(paths[0]) if chosen else f"{name} ({folder.name})"
            paths.sort(key=Path.is_dir)  # A folder counts for more than the zip that it came from.
            student = Student(f"folder:{name}", name, paths, doubt=doubt_about(paths))
            student.caution = self._cautions.get(paths[-1], "")
            self.download.students.append(student)

    def _from_gradescope(self, entries: Sequence[Path]) -> list[Path]:
        """Add the students whom an export lists. Gives the entries that are none of theirs."""
        claimed, given = set(), set(entries)
        for roster in sorted({entry.parent / GRADESCOPE_ROSTER for entry in entries}):
            for student in gradescope.students_of(roster) if roster.is_file() else ():
                if roster in given or given.intersection(student.paths):
                    self.download.students.append(student)
                    claimed |= {roster, *student.paths}
        return [entry for entry in entries if entry not in claimed]

    def _from_uploads(self, entries: Sequence[Path]) -> list[Path]:
        """Add the students for whom a system has named files. Gives the other entries."""
        uploads = uploads_among(
            [entry.name for entry in entries if not entry.is_dir()],
            [entry.name for entry in entries if entry.is_dir()],
        )
        owned: dict[str, dict[Path, Upload]] = {}
        for entry in entries:
            if upload := uploads.get(entry.name):
                owned.setdefault(upload.key, {})[entry] = upload
        if len(owned) == 1 and self._only_look_alike(*owned.values()):
            return list(entries)
        # Blackboard puts the assignment's name before the user's, and either may have underscores.
        titled = [upload.name for upload in uploads.values() if upload.system == "blackboard"]
        title = "".join(os.path.commonprefix(titled).rpartition("_")[:2])  # noqa: RUF071
        for own in owned.values():
            self._add_uploader(own, title)
        return [entry for entry in entries if entry.name not in uploads]

    def _only_look_alike(self, own: dict[Path, Upload]) -> bool:
        """Whether these are a class's solutions, named like hw_3_20261234_ada.zip."""
        owners = {
            owner(Path(upload.file).stem, self._main_class)
            for path, upload in own.items()
            if upload.system == "canvas" and Contents(path, self._main_class).solutions
        }
        return len(owners - {""}) > 1

    def _add_uploader(self, own: dict[Path, Upload], title: str) -> None:
        """Add the student of these uploads, with the latest attempt that has any code."""
        with_code = [path for path in own if _may_hold_code(path) and not own[path].is_remark]
        upload = max((own[p] for p in with_code or own), key=lambda u: (u.attempt, u.number))
        paths = [path for path in own if own[path].attempt == upload.attempt]
        paths.sort(key=lambda path: (own[path].number, path.is_dir(), len(path.name)))
        student = Student(
            upload.key, upload.name, paths, upload.id, upload.late, doubt_about(paths)
        )
        for path in own.keys() - paths:
            self.download.left_out[path.name] = f"the attempt of {upload.attempt} is graded instead"
            if own[path].attempt > upload.attempt:
                student.caution = (
                    "The latest attempt has no source files, so an earlier was graded."
                )
        if upload.system == "blackboard":
            student.name = student.id = upload.name.removeprefix(title)
        # Blackboard's receipt is always there, so it has typed text only if nothing else is.
        remarks = [own[path].is_remark for path in paths]
        if not with_code and (all(remarks) if upload.attempt else any(remarks)):
            student.doubt = "it was handed in as text or as a link, and not as source files"
        self.download.students.append(student)


def _may_hold_code(entry: Path) -> bool:
    return entry.is_dir() or is_zip(entry.name) or is_source(entry.name)
