"""The checks of a flag, a time and a player. Integers are checked in Rust."""

from boardwright._native import kind_of
from boardwright.errors import BoardwrightError

_SHORTEST, _LONGEST = 0.001, 86_400
# An int may have more digits than Python will print.
_LARGEST_SHOWN = 1e15


def is_flag(value: object) -> bool:
    """Whether it is Python's bool or numpy's."""
    # By name, so that numpy is not imported. Before version 2 it calls its own `bool_`.
    return type(value).__name__ in ("bool", "bool_")


def checked_flag(name: str, value: bool) -> bool:
    """The argument as Python's own bool."""
    if not is_flag(value):
        raise TypeError(f"{name} must be True or False, not {kind_of(value)}")
    return bool(value)


def checked_seconds(
    name: str, value: float, shortest: float = _SHORTEST, longest: float = _LONGEST
) -> float:
    """A time. The default limits are those of a time to think in."""
    from numbers import Real

    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {kind_of(value)}")
    if not shortest <= value <= longest:
        given = "" if abs(value) > _LARGEST_SHOWN else f", not {float(value):.15g}"
        raise BoardwrightError(f"{name} must be from {shortest} to {longest} seconds{given}")
    return float(value)


def check_player(name: str, player: object) -> None:
    """Refuse what cannot be called."""
    if not callable(player):
        raise TypeError(f"{name} must be a callable player(game, rng), not {kind_of(player)}")
