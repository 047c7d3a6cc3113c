"""The render modes that both environments have."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from boardwright._native import kind_of
from boardwright._playable import Drawable
from boardwright.errors import BoardwrightError

MODES = ("human", "ansi", "rgb_array")

Rendered: TypeAlias = str | NDArray[np.uint8] | None


def checked_mode(mode: str | None) -> str | None:
    if not isinstance(mode, str | None):
        raise TypeError(f"render_mode must be a str or None, not {kind_of(mode)}")
    if mode is not None and mode not in MODES:
        allowed = ", ".join(map(repr, MODES))
        raise BoardwrightError(f"render_mode must be {allowed} or None, not {mode!r}")
    return mode


def render(game: Drawable, mode: str | None) -> Rendered:
    if mode == "rgb_array":
        # Stable-Baselines3 asks for this mode unbidden, so only rendering may need the extra.
        from boardwright.display import _draw, _raster

        png = _raster.png(_draw.picture(game, theme="light")._still(), "white")
        return np.array(_raster.opened(png).convert("RGB"))
    show(game, mode)
    return str(game) if mode == "ansi" else None


def show(game: object, mode: str | None) -> None:
    """Print the board in "human" mode, in which an environment renders without being asked."""
    if mode == "human":
        print(game, end="\n\n")
