"""What is found in a download."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from .._files import is_clutter, is_source, is_zip

UNOPENED = (".rar", ".7z", ".tar", ".gz", ".tgz", ".ipynb")
"""Such a file may well have code in it."""


@dataclass
class Student:
    """Somebody who gets a row."""

    key: str
    """The system, a colon, and what tells this student from all others there."""
    name: str
    paths: list[Path] = field(default_factory=list)
    """Later copies come last."""
    id: str = ""
    late: bool | None = None
    doubt: str = ""
    """Why only a person can grade it."""
    caution: str = ""
    """Why a person should look at the grade."""
    alias: str = ""
    """The name of their row, if it is likely to differ."""


@dataclass
class Download:
    """The students of a class, and why each other file is left out."""

    students: list[Student] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)


def doubt_about(paths: Iterable[Path]) -> str:
    """Why work that may well be there cannot be seen."""
    names = [
        file.name
        for path in paths
        for file in [path, *path.glob("**/*")]
        if not any(map(is_clutter, file.relative_to(path).parts))
    ]
    unopened = [name for name in names if name.lower().endswith(UNOPENED)]
    if not unopened or any(is_source(name) or is_zip(name) for name in names):
        return ""
    return f"it was handed in as a {Path(unopened[0]).suffix} file, which is not opened"
