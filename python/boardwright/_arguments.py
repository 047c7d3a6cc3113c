"""The checks of a flag and of a time. Integers are checked in Rust."""

from boardwright._native import kind_of
from boardwright.errors import BoardwrightError

_SHORTEST, _LONGEST = 0.001, 86_400


def is_flag(value: object) -> bool:
    """Whether it is Python's bool or numpy's."""
    # By name, so that numpy is not imported. Before version 2 it calls its own `bool_`.
    return type(value).__name__ in ("bool", "bool_")


def checked_flag(name: str, value: bool) -> bool:
    """The argument as Python's own bool."""
    if not is_flag(value):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


def checked_seconds(name: str, value: float) -> float:
    """A time to think in."""
    from numbers import Real

    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {kind_of(value)}")
    if not _SHORTEST <= value <= _LONGEST:
        raise BoardwrightError(f"{name} must be from {_SHORTEST} to {_LONGEST} seconds")
    return float(value)
