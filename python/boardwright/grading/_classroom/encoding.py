"""Saved states as JSON. Unlike a pickle, it can name only the classes that a report is made of."""

from typing import Any

from boardwright import (
    ChaCha,
    ChessBoard,
    FunkyBoard,
    Game,
    JavaRandom,
    MoveOneToken,
    RandomToken,
    StepToken,
)
from boardwright.display import Picture

from .._check import Check
from .._report import Report

_GAMES = (Game, FunkyBoard, ChessBoard)
_TOKENS = (MoveOneToken, RandomToken, StepToken)
_PARTS = (Report, Check, Picture, *_GAMES, *_TOKENS, ChaCha, JavaRandom)
_CLASSES = {part.__name__: part for part in _PARTS}


def encoded(value: Any, seen: dict[int, tuple[int, object]]) -> Any:
    """The value in JSON's types. `seen` numbers the objects, as a token refers to its board."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case list():
            return [encoded(item, seen) for item in value]
        case tuple():
            return {"tuple": encoded(list(value), seen)}
        case bytes():
            return {"bytes": value.hex()}
        case dict():
            return {"dict": {name: encoded(item, seen) for name, item in value.items()}}
    if id(value) in seen:
        return {"object": seen[id(value)][0]}
    if type(value) not in _PARTS:
        raise TypeError(f"a {type(value).__name__} cannot be saved")
    seen[id(value)] = len(seen), value
    if isinstance(value, Check) and value.game is not None:
        try:
            encoded(value.game, dict(seen))
        except TypeError:  # A game with classes of the user's own is kept as its picture.
            value = value._with(game=None, picture=value._picture or value.game.picture())
    return {"class": type(value).__name__, "state": encoded(value.__getstate__(), seen)}


def decoded(value: Any, objects: list[Any]) -> Any:
    """What `encoded` was given. Each class checks its own state."""
    match value:
        case list():
            return [decoded(item, objects) for item in value]
        case {"tuple": list(items)}:
            return tuple(decoded(items, objects))
        case {"bytes": str(digits)}:
            return bytes.fromhex(digits)
        case {"dict": dict(fields)}:
            return {name: decoded(item, objects) for name, item in fields.items()}
        case {"object": int(number)}:
            return objects[number]
        case {"class": str(name), "state": state}:
            kind: Any = _CLASSES[name]
            objects.append(made := kind.__new__(kind))
            if hasattr(made, "__setstate__"):
                made.__setstate__(decoded(state, objects))
            else:
                vars(made).update(decoded(state, objects))
            return made
    return value
