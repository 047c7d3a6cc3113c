"""Drawings as pixels: resvg renders them, and Pillow reads the result."""

import functools
import io
import re
import unicodedata
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from boardwright._extras import require
from boardwright.display._markup import SVG, escape, number
from boardwright.errors import BoardwrightError

if TYPE_CHECKING:
    from PIL.Image import Image

_PURPOSE = "a PNG, a GIF or an array of pixels"
_LIBRARIES = "resvg-py pillow matplotlib"
# A run of characters that may need another font, with the letter or digit that it may modify.
_RARE = re.compile("((?:[!-~](?=[\u0300-\u036f\ufe0f\u20e3]))?[^\x00-\u02ff…]+)")
_IN_NO_FONT = "\U0010fffd"
_SAMPLE_SIZE = 50
# Ctrl-C is not heard while resvg works, so a large image is made in bands.
_PIXELS_AT_ONCE = 2_000_000


def png(drawing: Element, background: str | None = None) -> bytes:
    """The drawing as a PNG file. The tree is changed: its lines of text are split up."""
    for parent in drawing.iter():
        for text in parent.findall(f"{SVG}text"):
            _typeset(text, float(text.get("font-size") or drawing.attrib["font-size"]))
    drawing.set("overflow", "visible")  # Or each band would pay to clip the whole of it.
    svg = ElementTree.tostring(drawing, encoding="unicode")
    width, height = int(drawing.attrib["width"]), int(drawing.attrib["height"])
    rows = _PIXELS_AT_ONCE // width
    if height <= rows:
        return _render(svg, background)
    image, file = pillow().new("RGBA", (width, height)), io.BytesIO()
    for top in range(0, height, rows):
        window = f'width="{width}" height="{rows}" viewBox="0 {top} {width} {rows}"'
        band = _render(f'<svg xmlns="{SVG[1:-1]}" {window}>{svg}</svg>', background)
        image.paste(opened(band), (0, top))
    image.save(file, "PNG")
    return file.getvalue()


def opened(data: bytes) -> "Image":
    """The image in a PNG file."""
    image: Image = pillow().open(io.BytesIO(data))
    return image


def pillow() -> ModuleType:
    """`PIL.Image`."""
    return require("PIL.Image", _PURPOSE, _LIBRARIES)


def _typeset(text: Element, size: float) -> None:
    """Gives each run of rare characters a place of its own.

    resvg looks for one other font for a whole line, and draws boxes if a line needs two, or has
    an emoji made of several characters among its words.
    """
    runs = _RARE.split(text.text or "")
    for character in "".join(runs[1::2]):
        _check_font(character)
    # Runs are placed from the left, so text that is read from the right stays whole.
    is_reversed = any(unicodedata.bidirectional(each) in ("R", "AL") for each in text.text or "")
    if len(runs) == 1 or len(text) or text.get("text-anchor") or is_reversed:
        return
    family, x = text.get("font-family", "sans-serif"), float(text.get("x", 0))
    text.text = None
    text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    for run in filter(None, runs):
        ElementTree.SubElement(text, f"{SVG}tspan", x=number(x)).text = run
        x += size * _advance(run, family)


@functools.lru_cache(maxsize=4096)
def _check_font(character: str) -> None:
    if unicodedata.category(character) in ("Cf", "Mn", "Me", "Zs"):  # No shape of their own.
        return
    drawn = _sample(character)
    if not drawn.getbbox() or drawn.tobytes() == _sample(_IN_NO_FONT).tobytes():
        raise BoardwrightError(
            f"no font on this machine has {character!r} (U+{ord(character):04X}): install one, "
            "such as Noto, and start Python again, or save as .svg or .html"
        )


@functools.lru_cache(maxsize=4096)
def _advance(run: str, family: str) -> float:
    """Its width in ems: how far it moves when it is aligned by its end, and not by its start."""
    start, end = (_sample(run, family, anchor).getbbox() for anchor in ("start", "end"))
    if start and end:
        return (start[0] - end[0]) / _SAMPLE_SIZE
    return _advance(f"|{run}", family) - _advance("|", family)


def _sample(text: str, family: str = "sans-serif", anchor: str = "start") -> "Image":
    room = 2 * _SAMPLE_SIZE * (len(text) + 1)
    svg = (
        f'<svg xmlns="{SVG[1:-1]}" width="{2 * room}" height="{2 * _SAMPLE_SIZE}">'
        f'<text x="{room}" y="{1.3 * _SAMPLE_SIZE}" font-size="{_SAMPLE_SIZE}" '
        f'xml:space="preserve" font-family="{family}" text-anchor="{anchor}">'
        f"{escape(text)}</text></svg>"
    )
    return opened(_render(svg))


def _render(svg: str, background: str | None = None) -> bytes:
    rendered: bytes = require("resvg_py", _PURPOSE, _LIBRARIES).svg_to_bytes(
        svg,
        background=background,
        font_files=_font_files(),
        sans_serif_family="DejaVu Sans",
        monospace_family="DejaVu Sans Mono",
    )
    return rendered


def _font_files() -> list[str]:
    """Matplotlib's copy of DejaVu: resvg drops text silently on a machine with no fonts."""
    folder = Path(require("matplotlib", _PURPOSE, _LIBRARIES).get_data_path(), "fonts", "ttf")
    return [str(folder / f"DejaVuSans{face}.ttf") for face in ("", "-Bold", "Mono")]
