"""Reads the list of students in Gradescope's export."""

from collections.abc import Iterator
from pathlib import Path

from boardwright._extras import require
from boardwright.errors import BoardwrightError

from .._files import decode
from .students import Student, doubt_about


def students_of(roster: Path) -> Iterator[Student]:
    """Each member of a group gets a row."""
    yaml = require("yaml", "reading Gradescope's export", "PyYAML")
    # These loaders give only text, so an id keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    keys: set[str] = set()
    try:
        for submission, facts in yaml.load(decode(roster.read_bytes()), loader).items():
            places = (roster.with_name(name) for name in (f"{submission}.zip", submission))
            paths = [place for place in places if place.exists()]
            doubt = doubt_about(paths) if paths else f"the export has no folder {submission}"
            for person in facts.get(":submitters") or [{}]:
                known = str(person.get(":sid") or person.get(":email") or "")
                name = str(person.get(":name") or submission)
                key = f"gradescope:{known or name}"
                key += f" {submission}" if key in keys else ""
                keys.add(key)
                yield Student(key, name, paths, known, doubt=doubt)
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise BoardwrightError(f"{roster.name} is not as Gradescope writes it: {error}") from error
