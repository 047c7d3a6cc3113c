"""Turns a submission's values into JSON. Objects stay here, in slots that the grader names."""

import enum
import functools
import numbers
from collections import deque
from typing import Any

MAX_TEXT = 2_000
MAX_ITEMS = 100
GLANCE_DEPTH = 2
WHOLE_DEPTH = 8
SEQUENCES = (list, tuple, deque)
SCALARS: frozenset[type] = frozenset((int, str, bool, type(None)))
"""The commonest plain values, which are quick to tell."""
_PLAIN = (*SCALARS, float, enum.Enum, numbers.Integral)


def is_plain(value: object) -> bool:
    """Whether the value has no parts to look into."""
    return _is_plain_type(type(value))  # type: ignore[arg-type]


@functools.lru_cache(1024)  # An abstract class is slow to ask.
def _is_plain_type(kind: type) -> bool:
    return issubclass(kind, _PLAIN)


def plain(value: Any) -> Any:
    """A plain value as JSON has it."""
    if value is None or value is True or value is False:
        return value
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, str):
        return value[:MAX_TEXT]
    if isinstance(value, float) and not value.is_integer():
        return value
    return int(value) if int(value).bit_length() < MAX_TEXT else "a huge number"


def without_numpy(value: Any) -> Any:
    """An array as nested lists, and anything else as it is."""
    return (
        value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "shape") else value
    )


def attributes(value: object) -> dict[str, Any]:
    """What an object holds, in its ``__dict__`` or its ``__slots__``."""
    found = dict(getattr(value, "__dict__", ()))
    for owner in type(value).__mro__[:-1]:
        for name in vars(owner).get("__slots__", ()):
            if not name.startswith("__") and hasattr(value, name):
                found[name] = getattr(value, name)
    return found


def export(value: Any, slots: dict[str | None, Any], depth: int = GLANCE_DEPTH) -> Any:
    """A glance at the value: long text and lists are cut short."""
    if type(value) in SCALARS:  # Most answers are.
        return plain(value)
    value = without_numpy(value)
    if is_plain(value):
        return plain(value)
    if isinstance(value, SEQUENCES) and depth:
        return [export(item, slots, depth - 1) for item in list(value)[:MAX_ITEMS]]
    return _reference(value, slots)


def export_whole(value: Any, slots: dict[str | None, Any], depth: int = WHOLE_DEPTH) -> Any:
    """All of the value. Each object in it is given a slot."""
    value = without_numpy(value)
    if is_plain(value):
        return value if type(value) is str else plain(value)
    if isinstance(value, (*SEQUENCES, set, frozenset)) and depth:
        return [export_whole(item, slots, depth - 1) for item in value]
    if isinstance(value, dict) and depth:
        return {"map": [export_whole(item, slots, depth) for item in value.items()]}
    if not _reference(value, slots)["slots"]:
        slots[f"part of a value {id(value)}"] = value
    return _reference(value, slots)


def _reference(value: object, slots: dict[str | None, Any]) -> dict[str, Any]:
    holding = [slot for slot, held in slots.items() if held is value]
    return {"class": type(value).__name__, "slots": holding}
