"""A subclass's own attributes, in its `__dict__` or in slots, apart from `TurnGame`'s."""

from typing import Any

# They are looked at for every move of `perfect`.
_MOST_ITEMS_WATCHED = 1000


class _Unset:
    def __get__(self, game: object, owner: type) -> "_Unset":
        if game is None:
            return self
        raise TypeError(f"{owner.__name__}.__init__ must call super().__init__(rng)")


def unset() -> Any:
    """Stands in the class for an attribute that `TurnGame.__init__` sets."""
    return _Unset()


def of(game: object) -> dict[str, Any]:
    state: Any = object.__getstate__(game)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, {})
    found = {**(in_dict or {}), **in_slots}
    return {name: value for name, value in found.items() if not name.startswith("_TurnGame__")}


def put(game: object, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        object.__setattr__(game, name, value)


def read_by_rules(game: object) -> list[object]:
    """Its attributes and its classes', and their items. If one is replaced, so may the rules be."""
    values = list(of(game).values())
    for owner in type(game).__mro__:
        if owner.__module__ not in ("boardwright", "abc", "builtins"):
            values += [value for name, value in vars(owner).items() if not name.startswith("__")]
    for value in values.copy():
        if isinstance(value, list | set | dict) and len(value) <= _MOST_ITEMS_WATCHED:
            values += [*value, *value.values()] if isinstance(value, dict) else value
    return values
