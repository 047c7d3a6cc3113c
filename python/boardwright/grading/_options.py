"""The instructor's choices: one set for every way of grading."""

import hashlib
import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from boardwright._paths import PathLike, checked_path
from boardwright.errors import BoardwrightError

from ._selection import Source

Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]


class Given(NamedTuple):
    """The files that the course supplies."""

    sources: Sequence[Source] = ()
    jars: Sequence[Path] = ()
    data: Mapping[str, Path] = {}
    """By the name that each has in the working folder."""
    files: Sequence[Path] = ()
    """All of them, by the way that they were named."""


@dataclass(frozen=True)
class Options:
    """The options of `grade`, checked and filled in."""

    seeds: Sequence[int] | None
    rules: str
    names: Mapping[str, str]
    points: Mapping[str, float]
    timeout: float
    given: Given
    """With the adapter among its sources."""
    adapter: Source | None
    without: frozenset[str]
    hints: bool
    visibility: Mapping[str, Visibility]
    setup: str
    """The fingerprint of the changed rules, which the assignment itself holds. Else empty."""
    main_class: str | None
    """The submission's name of the class by which a solution is recognised."""
    cancelled: threading.Event = field(default_factory=threading.Event)
    """Set on Ctrl-C, which only the main thread hears."""

    @property
    def terms(self) -> dict[str, str]:
        """Each option as text, which is equal where they grade alike, wherever their files are."""
        given = self.given
        files = [*((jar.name, jar) for jar in given.jars), *given.data.items()]
        contents = [(name, hashlib.sha256(path.read_bytes()).hexdigest()) for name, path in files]
        values = {
            "adapter": self.adapter,
            "given": ([source for source in given.sources if source != self.adapter], contents),
            "hints": self.hints,
            "names": sorted(self.names.items()),
            "points": sorted(self.points.items()),
            "rules": self.rules,
            "seeds": self.seeds,
            "setup": self.setup,
            "timeout": float(self.timeout),
            "visibility": sorted(self.visibility.items()),
            "without": sorted(self.without),
        }
        return {name: ascii(value) for name, value in values.items()}


def existing(path: PathLike, what: str = "path") -> Path:
    """The path, which must be there."""
    found = checked_path(what, path)
    if not os.path.exists(found):  # noqa: PTH110  Path.exists raises for a name that is too long.
        raise BoardwrightError(f"there is no file or folder {str(path)[:200]!r}")
    return found
