"""How a player breaks a game off, and what is said of it."""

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
    """An error's type and message, on one line, with the last line of code that is not ours."""
    try:
        message = " ".join(str(error).split())
    except Exception:
        message = ""
    if isinstance(error, ForfeitError):
        return shortened(message, 2 * _LONGEST_REASON)
    message = type(error).__name__ + (message and f": {message}")
    steps = traceback.walk_tb(error.__traceback__)
    places = [(Path(frame.f_code.co_filename), line) for frame, line in steps]
    own = [f" ({file.name}, line {line})" for file, line in places if _PACKAGE not in file.parents]
    return shortened(message, _LONGEST_REASON) + "".join(own[-1:])


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
