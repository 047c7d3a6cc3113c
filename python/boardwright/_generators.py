"""Reads and sets where a generator is, by way of its pickled state."""

from typing import Any


def state_of(rng: Any) -> Any:
    """In plain values. A `ChaCha`'s is its seed, its stream and how much it has drawn."""
    _version, state, *_ = rng.__getstate__()
    return state


def set_state(rng: Any, state: object) -> None:
    """Put it where `state_of` found one of its class."""
    version, *_ = rng.__getstate__()
    rng.__setstate__((version, state, None))
