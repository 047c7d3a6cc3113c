"""Turns a submission's values into JSON. Objects stay here, in slots that the grader names."""

import enum
import numbers
from collections import deque
from typing import Any

MAX_TEXT = 2_000
MAX_ITEMS = 100
SEQUENCES = (list, tuple, deque)


def is_plain(value: object) -> bool:
    """Whether the value has no parts to look into."""
    return value is None or isinstance(value, str | int | float | enum.Enum | numbers.Integral)


def plain(value: Any) -> Any:
    """A plain value as JSON has it."""
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, str):
        return value[:MAX_TEXT]
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float) and not value.is_integer():
        return value
    return int(value) if abs(value) < 2**63 else "a huge number"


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


def export(value: Any, slots: dict[str | None, Any], depth: int = 2) -> Any:
    """The value, or for an object its class and the slots that hold it."""
    value = without_numpy(value)
    if is_plain(value):
        return plain(value)
    if isinstance(value, SEQUENCES) and depth:
        return [export(item, slots, depth - 1) for item in list(value)[:MAX_ITEMS]]
    holding = [slot for slot, held in slots.items() if held is value]
    return {"class": type(value).__name__, "slots": holding}
