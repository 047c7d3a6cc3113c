"""A picture for feedback: a game with the move that went wrong marked on it."""

from collections.abc import Sequence

from boardwright._playable import Drawable
from boardwright.display._draw import scene_of
from boardwright.display._grid import Square
from boardwright.display._marks import add_arrows
from boardwright.display._markup import text_width
from boardwright.display._output import Picture
from boardwright.display._scene import View
from boardwright.display._themes import DANGER, PALETTES


def marked(game: Drawable, squares: Sequence[Square], caption: str, *, hints: bool) -> Picture:
    """The game, with a ring on one square or an arrow between two. `hints` shows its solution."""
    palette = PALETTES["auto"]
    scene = scene_of(game, View(palette, hints=hints))
    if caption:
        scene.captions[-1] = caption
        # It stands alone on its page, so it may grow to keep a long sentence readable.
        scene.width = max(scene.width, text_width(caption))
    if squares and scene.squares:
        start, end = squares[0], squares[-1]
        add_arrows(scene, scene.squares.grid, [(start, start), (start, end)], DANGER)
    return Picture._of(scene, palette)
