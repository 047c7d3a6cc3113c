"""A subclass's own attributes, in its `__dict__` or in slots, apart from `TurnGame`'s."""

from typing import Any


def of(game: object) -> dict[str, Any]:
    state: Any = object.__getstate__(game)
    in_dict, in_slots = state
    found = {**(in_dict or {}), **in_slots}
    return {name: value for name, value in found.items() if not name.startswith("_TurnGame__")}


def put(game: object, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        object.__setattr__(game, name, value)


def read_by_rules(game: object) -> list[object]:
    """The values of its attributes and its classes'. When one is replaced, so may the rules be."""
    values = list(of(game).values())
    for owner in type(game).__mro__:
        if owner.__module__ not in ("boardwright", "abc", "builtins"):
            values += [value for name, value in vars(owner).items() if not name.startswith("__")]
    return values
