"""What is said of a player that has broken a game off."""

_LONGEST_REASON = 500


class ForfeitError(Exception):
    """What went wrong in a player's own process. Its message is the whole reason."""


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
    if not isinstance(error, ForfeitError):
        message = type(error).__name__ + (message and f": {message}")
    return shortened(message, _LONGEST_REASON)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
