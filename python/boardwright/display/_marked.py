"""A picture for feedback: a game with the move that went wrong marked on it."""

import math
from collections.abc import Sequence

from boardwright._playable import Drawable
from boardwright.display._draw import scene_of
from boardwright.display._grid import Grid, Square
from boardwright.display._markup import number
from boardwright.display._output import Picture
from boardwright.display._scene import Place, Sprite, View
from boardwright.display._themes import DANGER, PALETTES

_HEAD = 11


def marked(game: Drawable, squares: Sequence[Square], caption: str, *, hints: bool) -> Picture:
    """The game, with a ring on one square or an arrow between two. `hints` shows its solution."""
    palette = PALETTES["auto"]
    scene = scene_of(game, View(palette, hints=hints))
    scene.captions[-1] = caption or scene.captions[-1]
    if squares:
        rows, columns = game.to_numpy().shape
        grid = Grid(rows, columns, palette, flipped=False)
        start, end = grid.centre(squares[0]), grid.centre(squares[-1])
        ring = f'<circle r="{grid.sprite_size / 2 - 2:g}"/>'
        shape = ring if start == end else ring + _arrow(start, end, grid.sprite_size / 2)
        # The pale stroke under the red one sets it off from any square, for any eyes.
        mark = Sprite(
            f'<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
            f'<g stroke="#fff" stroke-width="6.5">{shape}</g>'
            f'<g stroke="{DANGER}" stroke-width="3.5">{shape}</g></g>'
        )
        mark.put(0, start)
        scene.sprites.append(mark)
    return Picture._of(scene, palette)


def _arrow(start: Place, end: Place, radius: float) -> str:
    """From the ring round the origin to the middle of the square at `end`."""
    x, y = end.x - start.x, end.y - start.y
    tip, angle = math.hypot(x, y), math.degrees(math.atan2(y, x))
    head = f"m{-_HEAD} {-_HEAD * 0.7:g}l{_HEAD} {_HEAD * 0.7:g}l{-_HEAD} {_HEAD * 0.7:g}"
    return f'<path transform="rotate({number(angle)})" d="M{radius - 2:g} 0H{number(tip)}{head}"/>'
