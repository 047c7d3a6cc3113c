"""Tells a class from one student's work.

It is a class if a system has named code for several students. It is likely to be one if solutions
lie side by side, under names that are not those of copies, and none has the main class's own name.
"""

import os
import re
from collections import Counter
from pathlib import Path, PurePosixPath

from boardwright.errors import BoardwrightError

from ._files import is_source, is_zip, survey
from ._lists import listed
from ._selection import simplified, sources_of
from ._uploads import as_sent, as_written, uploads_among

GRADESCOPE_ROSTER = "submission_metadata.yml"
_PROJECT_FOLDERS = ("src", "bin", "out", "build", "target", "test", "tests")
_COPY_WORDS = (
    *_PROJECT_FOLDERS,
    *("old", "new", "backup", "bak", "copy of", "copy", "final", "draft", "fixed", "latest"),
    *("first", "second", "v", "version", "attempt", "try", "part", "starter", "template"),
    *("hw", "homework", "assignment", "project", "solution", "java", "python"),
    *("knight", "funky", "chess"),
)
# With one solution in it, such a folder is the handout or the work beside it.
_IMPERSONAL = re.compile(r"students|handout|skeleton|(my)?(work|code)|my(solution|project)|mine")


def owner(name: str, main_class: str | None) -> str:
    """What is left of a name without words such as "old" and "v2". Empty if it names nobody."""
    words = "|".join(map(re.escape, [*_COPY_WORDS, (main_class or "main").lower()]))
    marks = rf"(?<![^\W_])(?:(?:{words})[ _-]?\d{{0,2}})+(?![^\W_])|\(\d+\)"
    return re.sub(r"[\W_]", "", re.sub(marks, "", name.lower()[:80]))


class Contents:
    """What a folder or zip has, below any folders that merely wrap it."""

    def __init__(self, path: Path, main_class: str | None) -> None:
        files = survey(path)
        names = files.names
        depth = len(os.path.commonprefix([name.parts[:-1] for name in names]))  # noqa: RUF071
        tops = [name.parts[depth:] for name in names]
        self._main_class = main_class
        self._wrappers = {part for name in names[:1] for part in name.parts[:depth]}
        self._files = {parts[0] for parts in tops if len(parts) == 1 or is_zip(parts[0])}
        self._folders = {parts[0] for parts in tops} - self._files
        self._uploads = uploads_among(sorted(self._files), sorted(self._folders))
        self.has_code = bool(files)
        self._holders = Counter(
            sent.parts[depth]
            for source in sources_of(files)
            if main_class and source.declares(main_class)
            for sent in files.sent_as[source.path]
            if len(sent.parts) > depth
        )
        """The entries that have the main class, and how often."""
        self.solutions = {as_sent(n) if n in self._files else n for n in self._holders}
        """The same, without what a system put before their names."""

    def named_by_a_system(self) -> str | None:
        """What shows for certain that it is a class, if anything does."""
        if GRADESCOPE_ROSTER in self._files:
            return f"Gradescope's {GRADESCOPE_ROSTER}"
        is_project = any(map(is_source, self._files - self._uploads.keys()))
        # A project may have files such as test_1_2_moves.py, which Canvas has not named.
        students = {
            upload.key: upload.name
            for name, upload in self._uploads.items()
            if upload.system != "canvas"
            or name in self._holders
            or as_sent(name) in self.solutions - self._files
            or (not is_project and (upload.is_remark or is_source(name) or is_zip(name)))
        }
        return f"the uploads of {listed(students.values())}" if len(students) > 1 else None

    def side_by_side(self) -> str | None:
        """What makes it likely that it is a class, if anything does."""
        main_class = self._main_class
        files = [as_written(name) if name in self._uploads else name for name in self._files]
        if not main_class or simplified(main_class) in (simplified(_stem(n)) for n in files):
            return None
        # Where a name only looks like Canvas's, all of it tells whose it is.
        plain = [
            name for name in self._files - self._uploads.keys() if as_sent(name) in self.solutions
        ]
        names = sorted({*plain, *self.solutions.difference(map(as_sent, plain))})
        owners = {
            owner(_stem(name), main_class): _stem(name)
            for name in names
            if self._holders[name] > 1 or not _IMPERSONAL.fullmatch(_letters(name))
        }
        owners.pop("", None)
        if len(owners) < 2 or self._wrappers.intersection(_PROJECT_FOLDERS):
            return None
        return f"a class {main_class} in each of {listed(owners.values())}"

    def is_only_folders(self) -> bool:
        """Whether it is laid out as a class, where the main class gives no clue."""
        packs = [*self._folders, *filter(is_zip, self._files)]
        is_plain = not self.solutions and not any(map(is_source, self._files))
        return is_plain and len(packs) > 1 and all(owner(_stem(name), None) for name in packs)


def has_duplicate_classes(path: Path) -> bool:
    """Whether some class is there twice. If not, it makes no odds which is the main one."""
    files = survey(path)
    names = [
        simplified(name)
        for source in sources_of(files)
        for name in [*source.classes] * len(files.sent_as[source.path])
    ]
    return len(set(names)) < len(names)


def sign_of_a_class(path: Path, main_class: str | None, *, upload: bool = False) -> str | None:
    """What shows that it is a class. One student's `upload` may have any number of solutions."""
    contents = Contents(path, main_class)
    return contents.named_by_a_system() or (None if upload else contents.side_by_side())


def refuse_a_class(path: Path, main_class: str | None, *, upload: bool = False) -> None:
    """Raise if a call for one student has been handed several."""
    if sign := sign_of_a_class(path, main_class, upload=upload):
        raise BoardwrightError(
            f"{str(path)!r} seems to be a whole class, as it has {sign}. Grade it on its own "
            "with grade_class or --out, or name one student's folder or file"
        )


def _letters(name: str) -> str:
    return re.sub(r"[ _-]", "", _stem(name).lower())


def _stem(name: str) -> str:
    return PurePosixPath(name).stem if is_zip(name) or is_source(name) else name
