"""A replay as a GIF."""

import io
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from boardwright.display._frames import frames
from boardwright.display._raster import opened, pillow, png
from boardwright.display._render import FINAL_PAUSE

if TYPE_CHECKING:
    from PIL.Image import Image

# Browsers slow a frame that is shorter than this down to a tenth of a second.
_SHORTEST_FRAME_MS = 20
_COLOURS, _EXACT_COLOURS = 256, 64
# A pixel's four bytes as one number.
_PACKED = np.dtype("<u4")


def gif(svg: str, moves: int, seconds_per_move: float, paper: str) -> bytes:
    """A file with a frame a move. It loops, and rests on its last frame as the SVG does."""
    # A GIF has no half-clear pixels, which text needs. PNGs keep a thousand frames small.
    stills = [png(frame, paper) for frame in frames(svg, moves)]
    colours, indices, palette = _palette(map(_pixels, stills))
    lookup = np.zeros(2**24, np.uint8)
    lookup[colours] = indices
    pace = max(_SHORTEST_FRAME_MS, round(seconds_per_move * 100) * 10)

    def indexed(still: bytes) -> "Image":
        image: Image = pillow().fromarray(lookup[_pixels(still)])
        image.putpalette(palette)
        return image

    images = map(indexed, stills)
    file = io.BytesIO()
    next(images).save(
        file,
        "GIF",
        save_all=True,
        append_images=images,
        duration=[pace] * moves + [pace * (1 + FINAL_PAUSE)],
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def _pixels(still: bytes) -> NDArray[Any]:
    return np.asarray(opened(still).convert("RGBA")).view(_PACKED)[..., 0] & 0xFFFFFF


def _palette(stills: Iterable[NDArray[Any]]) -> tuple[list[int], list[int], bytes]:
    """Every colour in use, each one's index, and the palette.

    One palette for all frames keeps them from flickering, and lets each hold only what changed.
    The commonest colours, those of flat areas, are kept exactly.
    """
    counts: Counter[int] = Counter()
    for pixels in stills:
        found, times = np.unique(pixels, return_counts=True)
        counts.update(dict(zip(found.tolist(), times.tolist(), strict=True)))
    colours = [colour for colour, _ in counts.most_common()]
    rgb = np.array(colours, _PACKED).view(np.uint8).reshape(1, -1, 4)[..., :3]
    if len(colours) <= _COLOURS:
        return colours, list(range(len(colours))), rgb.tobytes()
    rest = pillow().fromarray(rgb[:, _EXACT_COLOURS:]).quantize(_COLOURS - _EXACT_COLOURS)
    indices = [*range(_EXACT_COLOURS), *(_EXACT_COLOURS + index for index in rest.tobytes())]
    return colours, indices, rgb[:, :_EXACT_COLOURS].tobytes() + bytes(rest.getpalette())
