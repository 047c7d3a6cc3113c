"""Reads the names that Canvas, Moodle and Blackboard give to the files of a download."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_CANVAS_FILE = r"_(?:(?P<number>\d+)_(?P<file>.+)|(?P<remark>text|link)\.html)"
# The first that fits counts: Canvas's is the loosest.
_NAMES = {
    "blackboard": r"(?P<id>(?P<name>.+))_attempt_(?P<attempt>\d{4}(?:-\d\d){5})"
    r"(?:_(?P<file>.+)|(?P<remark>\.txt))",
    "moodle": r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|(?P<remark>[a-z]+))"
    r"(?:_(?P<file>.*))?",
    "anonymous": r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]+))" + _CANVAS_FILE,
    "canvas": r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+)" + _CANVAS_FILE,
}
_SENT_AGAIN = re.compile(r"(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+| ?\(\d+\))(?=\.\w+$)")


class Upload(NamedTuple):
    """What a name tells."""

    system: str
    name: str
    id: str
    late: bool | None
    """None where the system does not say."""
    attempt: str
    number: int
    """Canvas's id of the file. A later upload has a greater one."""
    file: str
    """The student's own name for it."""
    is_remark: bool
    """Whether it is typed text, a link or a receipt, and not a file of the student's."""

    @property
    def key(self) -> str:
        """Equal for the uploads of one student."""
        return f"{self.system}:{self.id}"


def parse(name: str) -> Upload | None:
    """What the name of a file or folder tells, if a system gave it."""
    for system, pattern in _NAMES.items():
        if match := re.fullmatch(pattern, name, re.DOTALL):
            found = match.groupdict("")
            return Upload(
                system,
                found["name"] or found["id"],
                found["id"],
                bool(found["late"]) if "late" in found else None,
                found.get("attempt", ""),
                int(found.get("number", "")[:30] or 0),
                found["file"],
                bool(found["remark"]),
            )
    return None


def uploads_among(files: Iterable[str], folders: Iterable[str]) -> dict[str, Upload]:
    """Those of a folder's entries that a system named, and that do not merely look so."""
    found = {name: upload for name in files if (upload := parse(name))}
    # Canvas never uses an id twice, as cs_101_2026_ada.zip and cs_101_2026_bob.zip do.
    meanings: dict[object, set[str]] = {}
    canvas = {name: upload for name, upload in found.items() if upload.system == "canvas"}
    for upload in canvas.values():
        meanings.setdefault(upload.id, set()).add(upload.name)
        meanings.setdefault((upload.id, upload.number), set()).add(upload.file.rpartition(".")[0])
    for name, upload in canvas.items():
        if len(meanings[upload.id]) > 1 or len(meanings[upload.id, upload.number]) > 1:
            del found[name]
    zips = {name[:-4] for name in found if name.lower().endswith(".zip")}
    for name in folders:
        # Canvas makes no folders, but a person may have unpacked a student's zip.
        if (upload := parse(name)) and (upload.system != "canvas" or name in zips):
            found[name] = upload
    return found


def as_sent(name: str) -> str:
    """A file's name without what a system put before it."""
    upload = parse(name)
    return upload.file if upload and upload.file else name


def as_written(name: str) -> str:
    """The same, and without the mark that a file gets when it is sent again."""
    sent = as_sent(name)
    return name if sent == name else _SENT_AGAIN.sub("", sent)
