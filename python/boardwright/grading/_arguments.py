"""Checks of the kinds of value that options and markers take."""

import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from boardwright._paths import PathLike, checked_path
from boardwright.errors import BoardwrightError

MAX_POINTS = 1_000_000
MAX_GIVEN = 2_000


def paths_in(what: str, given: PathLike | Iterable[PathLike] | None) -> list[Path]:
    """One path or several, as a list."""
    return [checked_path(what, path) for path in several(what, given)]


def several(what: str, given: Any) -> list[Any]:
    """One name or path, or a collection of them, as a list."""
    if given is None or isinstance(given, str | os.PathLike):
        return [] if given is None else [given]
    if not isinstance(given, Iterable):
        raise TypeError(f"{what} must be a collection, not {type(given).__name__}")
    found = [item for item, _ in zip(given, range(MAX_GIVEN + 1), strict=False)]
    if len(found) > MAX_GIVEN:
        raise BoardwrightError(f"{what} may have at most {MAX_GIVEN} items")
    return found


def items(what: str, mapping: Mapping[str, object] | None) -> Iterable[tuple[str, object]]:
    """The items of an option that is a mapping."""
    if mapping is not None and not isinstance(mapping, Mapping):
        raise TypeError(f"{what} must be a mapping, not {type(mapping).__name__}")
    return (mapping or {}).items()


def one_of(what: str, given: object, allowed: Sequence[str]) -> str:
    """The text, which must be one of these."""
    if not isinstance(given, str):
        raise TypeError(f"{what} must be a str, not {type(given).__name__}")
    if given not in allowed:
        choices = f"one of {', '.join(allowed)}" if allowed else "left out for this assignment"
        raise BoardwrightError(f"{what} must be {choices}, not {given[:200]!r}")
    return given


def amount(what: str, given: object, most: int = MAX_POINTS) -> float:
    """A number from 0 to `most`."""
    if isinstance(given, bool) or not isinstance(given, numbers.Real):
        raise TypeError(f"{what} must be a number, not {type(given).__name__}")
    if given < 0 or not given <= most:
        raise BoardwrightError(f"{what} must be at most {most} and not negative, not {given}")
    return int(given) if isinstance(given, numbers.Integral) else float(given)
