"""The render modes that both environments have."""

from boardwright.errors import BoardwrightError

MODES = ("human", "ansi")


class NoImagesError(BoardwrightError, TypeError):
    """Stable-Baselines3 asks for "rgb_array" unbidden, and does without only after a TypeError."""


def checked_mode(mode: str | None) -> str | None:
    if not isinstance(mode, str | None):
        raise TypeError(f"render_mode must be a str or None, not {type(mode).__name__}")
    if mode is not None and mode not in MODES:
        error = NoImagesError if mode == "rgb_array" else BoardwrightError
        raise error(f"render_mode must be {', '.join(map(repr, MODES))} or None, not {mode!r}")
    return mode


def render(game: object, mode: str | None) -> str | None:
    show(game, mode)
    return str(game) if mode == "ansi" else None


def show(game: object, mode: str | None) -> None:
    """Print the board in "human" mode, in which an environment renders without being asked."""
    if mode == "human":
        print(game, end="\n\n")
