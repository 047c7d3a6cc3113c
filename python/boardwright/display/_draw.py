"""What the games' methods `picture` and `replay` call."""

import numbers
import pkgutil

from boardwright._arguments import checked_flag
from boardwright._playable import Drawable
from boardwright.display._output import Picture, Replay
from boardwright.display._scene import Scene, View
from boardwright.display._themes import PALETTES, Palette, Theme
from boardwright.errors import BoardwrightError

_MAX_REPLAYED_MOVES = 1000
_FASTEST, _SLOWEST = 0.01, 60


def picture(game: Drawable, *, flipped: bool = False, theme: Theme = "auto") -> Picture:
    """Draws a game or a chess position as it stands.

    `flipped` turns the board round, which in chess puts Black at the bottom. `theme` is "light",
    "dark", or "auto", which has no background and reads on both.
    """
    palette = _palette(theme)
    return Picture._of(scene_of(game, View(palette, checked_flag("flipped", flipped))), palette)


def replay(
    game: Drawable,
    *,
    flipped: bool = False,
    theme: Theme = "auto",
    seconds_per_move: float = 0.6,
) -> Replay:
    """Animates the moves made so far, or the last 1,000 of a longer game.

    `flipped` and `theme` are as for `picture`. `seconds_per_move` is from 0.01 to 60.
    """
    palette = _palette(theme)
    if isinstance(seconds_per_move, bool) or not isinstance(seconds_per_move, numbers.Real):
        raise TypeError(f"seconds_per_move must be a number, not {type(seconds_per_move).__name__}")
    if not _FASTEST <= seconds_per_move <= _SLOWEST:
        raise BoardwrightError(
            f"seconds_per_move must be from {_FASTEST} to {_SLOWEST}, not {seconds_per_move}"
        )
    scene = scene_of(game, View(palette, checked_flag("flipped", flipped), _MAX_REPLAYED_MOVES))
    return Replay._of(scene, palette, round(float(seconds_per_move), 4))


def _palette(theme: Theme) -> Palette:
    if not isinstance(theme, str):
        raise TypeError(f"theme must be a str, not {type(theme).__name__}")
    if theme not in PALETTES:
        raise BoardwrightError(f"theme must be 'auto', 'light' or 'dark', not {theme!r}")
    return PALETTES[theme]


def scene_of(game: Drawable, view: View) -> Scene:
    """The game, by its own drawing."""
    scene: Scene = pkgutil.resolve_name(game._drawing_)(game, view)
    return scene
