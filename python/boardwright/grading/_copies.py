"""Tells several students' solutions from one student's copies, and says which copy counts."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from boardwright.errors import BoardwrightError

from ._files import Files, is_zip, survey
from ._selection import Source, simplified, sources_of
from ._uploads import uploads_among

GRADESCOPE_ROSTER = "submission_metadata.yml"
_PROJECT_FOLDERS = ("src", "bin", "out", "build", "target", "test", "tests")
_COPY_WORDS = (
    *_PROJECT_FOLDERS,
    *("old", "new", "backup", "bak", "copy of", "copy", "final", "draft", "fixed", "latest"),
    *("first", "second", "v", "version", "attempt", "try", "part", "starter", "template"),
    *("hw", "homework", "assignment", "project", "solution", "java", "python"),
)
_COPIES_NAMED = 3


def owner(name: str, main_class: str | None) -> str:
    """What is left of a name without words such as "old" and "v2". Empty if it names nobody."""
    words = "|".join(map(re.escape, [*_COPY_WORDS, (main_class or "main").lower()]))
    marks = rf"(?<![^\W_])(?:(?:{words})[ _-]?\d{{0,2}})+(?![^\W_])|\(\d+\)"
    return re.sub(r"[\W_]", "", re.sub(marks, "", name.lower()[:80]))


def sign_of_a_class(path: Path, main_class: str | None) -> str | None:
    """What shows that a folder or zip has several students' work, if anything does."""
    names, files = survey(path)
    depth = len(os.path.commonprefix([name.parts[:-1] for name in names]))  # noqa: RUF071
    top = [name.parts[depth:] for name in names]
    loose = {parts[0] for parts in top if len(parts) == 1 or is_zip(parts[0])}
    uploads = uploads_among(sorted(loose), sorted({parts[0] for parts in top} - loose))
    if len(students := {upload.key: upload.name for upload in uploads.values()}) > 1:
        return f"the uploads of {_several(students.values())}"
    if (GRADESCOPE_ROSTER,) in top:
        return f"Gradescope's {GRADESCOPE_ROSTER}"
    if main_class is None or set(_PROJECT_FOLDERS) & set(names[0].parts[:depth] if names else ()):
        return None
    entries = {
        _stem(sent.parts[depth]) if sent.parts[depth] in loose else sent.parts[depth]
        for source in sources_of(files)
        if source.declares(main_class)
        for sent in files.sent_as[source.path]
        if len(sent.parts) > depth
    }
    has_its_own = any(simplified(_stem(n)) == simplified(main_class) for n in loose)
    owners = {owner(entry, main_class): entry for entry in sorted(entries)}
    owners.pop("", None)
    if len(owners) > 1 and not has_its_own and not uploads:
        return f"a class {main_class} in each of {_several(owners.values())}"
    return None


def refuse_a_class(path: Path, main_class: str | None) -> None:
    """Raise if a call for one student has been handed several."""
    if sign := sign_of_a_class(path, main_class):
        raise BoardwrightError(
            f"{str(path)!r} seems to be a whole class, as it has {sign}. Grade it with "
            "grade_class, or name one student's folder or file"
        )


def which_copy(files: Files, sources: Sequence[Source], leader: Source, main_class: str) -> str:
    """Says which file was graded, if there was a choice."""
    *spare, graded = files.sent_as[leader.path]
    for source in sources:
        if source.path != leader.path and source.declares(main_class):
            spare += files.sent_as[source.path]
    if not spare:
        return ""
    others = _several(str(name) if name != graded else f"an earlier {name}" for name in spare)
    return f"There are {len(spare) + 1} copies. {graded} was graded, and not {others}."


def _stem(name: str) -> str:
    return PurePosixPath(name).stem


def _several(names: Iterable[str]) -> str:
    *first, last = listed = list(names)
    if len(listed) > _COPIES_NAMED + 1:
        first, last = listed[:_COPIES_NAMED], f"{len(listed) - _COPIES_NAMED} more"
    return f"{', '.join(first)} and {last}" if first else last
