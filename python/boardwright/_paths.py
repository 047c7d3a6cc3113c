"""The check of an argument that names a file."""

import os
from pathlib import Path
from typing import TypeAlias

from boardwright._native import kind_of
from boardwright.errors import BoardwrightError

PathLike: TypeAlias = str | os.PathLike[str]


def checked_path(name: str, given: PathLike) -> Path:
    """The argument as a path. An empty one is refused, since it would mean the current folder."""
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f"{name} must be a str or a path, not {kind_of(given)}")
    text = os.fspath(given)
    try:
        is_possible = bool(text) and b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        is_possible = False
    if not is_possible:
        raise BoardwrightError(f"{name} must be a name that a file can have, not {text[:100]!r}")
    return Path(given)
