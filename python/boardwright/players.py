"""The built-in players, and chess engines as players.

A player is any callable `player(game, rng) -> move`, where `rng` has `next_int` and `choice`.
"""

from boardwright._native import Scripted, Search, perfect, random

__all__ = ["Engine", "Scripted", "Search", "perfect", "random"]

perfect.__module__ = random.__module__ = __name__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boardwright._uci import Engine
else:

    def __getattr__(name: str) -> object:
        # It loads on first use, so that `import boardwright` stays quick.
        if name != "Engine":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from boardwright._uci import Engine

        return Engine

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


del TYPE_CHECKING
