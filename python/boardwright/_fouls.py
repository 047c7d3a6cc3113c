"""How a player breaks a game off, and what is said of it."""

import sys
import traceback
from pathlib import Path
from typing import Any

from boardwright._native import kind_of
from boardwright._playable import Playable, Player
from boardwright.errors import IllegalMoveError

_LONGEST_REASON = 500
_PACKAGE = Path(__file__).parent


class ForfeitError(Exception):
    """What went wrong in a player's own process. Its message is the whole reason."""


def asked_move(player: Player, game: Playable, rng: object, kinds: tuple[type, ...]) -> Any:
    """The player's answer, if it is of one of these types and the game is as it was."""
    before = game._moves_made_
    move = player(game, rng)
    if game._moves_made_ != before:
        raise IllegalMoveError("a player must return its move, and not change the game itself")
    if not isinstance(move, kinds):
        allowed = " or ".join(f"a {kind.__name__}" for kind in kinds)
        raise IllegalMoveError(f"a move must be {allowed}, not {kind_of(move)}")
    return move


def name_of(player: object) -> str:
    """A function's name, else a `repr` that its class has written, else that class's name."""
    if isinstance(name := getattr(player, "__name__", None), str):
        return name
    # A memory address would make the name differ from run to run.
    return type(player).__name__ if " at 0x" in repr(player) else repr(player)


def reason_for(error: BaseException) -> str:
    """An error's type and message, on one line, and where it was raised."""
    try:
        message = " ".join(str(error).split())
    except Exception:
        message = ""
    if isinstance(error, ForfeitError):
        return shortened(message, 2 * _LONGEST_REASON)
    message = type(error).__name__ + (message and f": {message}")
    return shortened(message, _LONGEST_REASON) + _place_of(error)


def _place_of(error: BaseException) -> str:
    """The last line that is the user's own, or failing that a library's."""
    own = other = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if _PACKAGE not in (file := Path(frame.f_code.co_filename)).parents:
            other = f" ({file.name}, line {line})"
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if package not in sys.stdlib_module_names and "site-packages" not in file.parts:
                own = other
    return own or other


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
