"""Arrows and highlighted squares.

Each is dark with a white edge, so that it stands out from any square by lightness and not by hue.
"""

import math
from collections.abc import Iterable

from boardwright.display._grid import FULL_SQUARE, Grid, Square
from boardwright.display._markup import number
from boardwright.display._scene import Scene
from boardwright.display._sprites import Sprite
from boardwright.display._themes import MARK

# For a full-size square. An arrow stops short of both middles, to leave symbols there readable.
_TAIL_GAP, _TIP_GAP = 10, 6
_SHAFT, _HEAD_WIDTH, _HEAD_LENGTH = 3.5, 10, 15
_FRAME = '<rect x="-19.5" y="-19.5" width="39" height="39" rx="3"/>'
_RING = '<circle r="19.5"/>'


def add_highlights(scene: Scene, grid: Grid, squares: Iterable[Square]) -> None:
    """Frames the squares, under whatever stands on them."""
    frame = grid.fitted(_outlined(grid, _FRAME, MARK))
    behind = sum(sprite.is_tint for sprite in scene.sprites)
    scene.sprites[behind:behind] = [_at(grid, square, frame) for square in dict.fromkeys(squares)]


def add_arrows(
    scene: Scene, grid: Grid, arrows: Iterable[tuple[Square, Square]], colour: str = MARK
) -> None:
    """Draws them over everything. One that ends where it begins is a ring."""
    for start, end in dict.fromkeys(arrows):
        is_ring = start == end
        shape = _outlined(grid, _RING, colour) if is_ring else _arrow(grid, start, end, colour)
        scene.sprites.append(_at(grid, start, grid.fitted(shape)))


def _at(grid: Grid, square: Square, markup: str) -> Sprite:
    sprite = Sprite(markup)
    sprite.put(0, grid.centre(square))
    return sprite


def _weight(grid: Grid) -> float:
    """Lines shrink less than squares do, or they would be lost on a large board."""
    return math.sqrt(FULL_SQUARE / grid.sprite_size)


def _outlined(grid: Grid, shape: str, colour: str) -> str:
    return "".join(
        f'<g fill="none" stroke="{stroke}" stroke-width="{number(width * _weight(grid))}">'
        f"{shape}</g>"
        for stroke, width in (("#fff", 5), (colour, 3))
    )


def _arrow(grid: Grid, start: Square, end: Square, colour: str) -> str:
    """From the origin, in the units of a full-size square."""
    tail, head = grid.centre(start), grid.centre(end)
    x, y = head.x - tail.x, head.y - tail.y
    length = math.hypot(x, y) * FULL_SQUARE / grid.sprite_size
    # On an overview, neighbours are too close for gaps, and even for the head.
    begin, tip = (_TAIL_GAP, length - _TIP_GAP) if grid.detailed else (0, length)
    weight = _weight(grid)
    neck = tip - _HEAD_LENGTH * weight
    shaft, barb = number(_SHAFT * weight), number(_HEAD_WIDTH * weight)
    outline = (
        f"M{number(min(begin, neck))} -{shaft}H{number(neck)}V-{barb}L{number(tip)} 0"
        f"L{number(neck)} {barb}V{shaft}H{number(min(begin, neck))}z"
    )
    return (
        f'<path transform="rotate({number(math.degrees(math.atan2(y, x)))})" d="{outline}" '
        f'fill="{colour}" stroke="#fff" stroke-width="{number(1.5 * weight)}" '
        'stroke-linejoin="round" opacity=".9"/>'
    )
