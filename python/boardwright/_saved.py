"""What the Python classes pickle: a format version, and plain values that are checked when read."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from types import UnionType
from typing import Any, ClassVar, Literal, get_args, get_origin

from boardwright._native import check_format
from boardwright.errors import BoardwrightError

FORMAT_VERSION = 1


def pack(version: int = FORMAT_VERSION, /, **fields: object) -> tuple[int, dict[str, object]]:
    """A state for `__getstate__` to return."""
    return version, fields


def fields_of_format(version: int, state: object) -> dict[str, Any]:
    """The fields of a state that has this earlier format, to be migrated. Else it is empty."""
    match state:
        case tuple((int(found), dict(fields))) if found == version:
            return fields
    return {}


@contextmanager
def unpack(owner: type, state: object, /, **types: object) -> Iterator[dict[str, Any]]:
    """The named fields of a state that `pack` made, which must have these types.

    Whatever goes wrong in the block means that the state is damaged.
    """
    kind = owner.__name__
    if isinstance(state, tuple) and state:
        check_format(kind, state[0], getattr(owner, "_FORMAT_VERSION", FORMAT_VERSION))
    match state:
        case tuple((_, dict(fields))):
            pass
        case _:
            fields = {}
    try:
        for name, expected in types.items():
            insist(name in fields and _fits(fields[name], expected), f"{name} cannot be read")
        yield {name: fields[name] for name in types}
    except MemoryError:
        raise
    except Exception as error:
        raise BoardwrightError(f"the saved state of this {kind} is damaged: {error}") from error


def insist(holds: object, otherwise: str) -> None:
    """A check for the block of `unpack`."""
    if not holds:
        raise ValueError(otherwise)


def _fits(value: Any, expected: Any) -> bool:
    origin, parts = get_origin(expected), get_args(expected)
    if origin is None:
        if expected is Any:
            return True
        if hasattr(expected, "_fields"):
            fields = expected.__annotations__.values()
            return isinstance(value, expected) and all(map(_fits, value, fields))
        return isinstance(value, (int, float) if expected is float else expected)
    if origin is Literal:
        return isinstance(value, str) and value in parts
    if origin is UnionType:
        return any(_fits(value, part) for part in parts)
    if not isinstance(value, origin):
        return False
    if origin is dict:
        return all(all(map(_fits, item, parts)) for item in value.items())
    if origin is list or parts[-1] is ...:
        # Saves a call for each of the millions of names that a table may hold.
        items = {type(item): item for item in value}.values() if parts[0] is str else value
        return all(_fits(item, parts[0]) for item in items)
    return len(value) == len(parts) and all(map(_fits, value, parts))


class Record:
    """Gives a frozen dataclass a pickled state with a format version."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _FORMAT_VERSION: ClassVar[int] = FORMAT_VERSION
    _SAVED_TOO: ClassVar[dict[str, Any]] = {}
    """The types of attributes that are not fields."""

    def __getstate__(self) -> object:
        names = [*(field.name for field in dataclasses.fields(self)), *self._SAVED_TOO]
        return pack(self._FORMAT_VERSION, **{name: getattr(self, name) for name in names})

    def __setstate__(self, state: object) -> None:
        types = {field.name: field.type for field in dataclasses.fields(self)} | self._SAVED_TOO
        with unpack(type(self), state, **types) as fields:
            self._adopt(fields)

    def _adopt(self, fields: dict[str, Any]) -> None:
        # Values that do not go together fail to print.
        trial = object.__new__(type(self))
        vars(trial).update(fields)
        str(trial), repr(trial)
        vars(self).update(fields)
