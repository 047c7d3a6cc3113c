"""Whose fault it is when a game for two breaks off, and what to say about it."""

from collections.abc import Callable, Iterable
from typing import Any

_LONGEST_REASON = 500


class Referee:
    """Notes who was last asked to move.

    The game's own `turn` cannot say whose fault an error is: the fault may be to have moved on it.
    """

    seat: int | None = None
    moves_made: int = 0

    def watch(self, players: Iterable[Callable[[Any, Any], Any]]) -> list[Callable[..., Any]]:
        return [self._watched(seat, player) for seat, player in enumerate(players, 1)]

    def _watched(self, seat: int, player: Callable[[Any, Any], Any]) -> Callable[..., Any]:
        def watched(game: Any, rng: Any) -> Any:
            self.seat, self.moves_made = seat, game._moves_made_
            return player(game, rng)

        watched.__name__ = name_of(player)
        return watched


def name_of(player: object) -> str:
    """A function's name, else a `repr` that its class has written, else that class's name."""
    if isinstance(name := getattr(player, "__name__", None), str):
        return name
    # A memory address would make the name differ from run to run.
    return type(player).__name__ if " at 0x" in repr(player) else repr(player)


def reason_for(error: BaseException) -> str:
    """An error's type and message, on one line."""
    try:
        message = " ".join(str(error).split())
    except Exception:
        message = ""
    return shortened(type(error).__name__ + (message and f": {message}"), _LONGEST_REASON)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
