"""The built-in players, which run in Rust.

A player is any callable `player(game, rng) -> move`, where `rng` has `next_int` and `choice`.
"""

from boardwright._native import Scripted, Search, perfect, random
from boardwright._public import publish as _publish

__all__ = ["Scripted", "Search", "perfect", "random"]

_publish(globals())
