"""Text and numbers as they are written into SVG and HTML."""

import html
import re
import unicodedata

from boardwright.display._themes import SEATS

SVG = "{http://www.w3.org/2000/svg}"
TEXT_SIZE = 13
# In ems. Fonts differ between readers, so this is a generous guess.
_CHARACTER_WIDTH = 0.555
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """`text` as element content or an attribute value that shows it literally."""
    return html.escape(_NOT_XML.sub("\ufffd", text))


def number(value: float, decimals: int = 2) -> str:
    """`value` rounded, with no trailing zeros."""
    return f"{round(value, decimals):g}"


def text_width(text: str, size: float = TEXT_SIZE) -> float:
    """About how many pixels a line takes."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) == "W" for c in text)
    return (len(text) + wide) * _CHARACTER_WIDTH * size


def disc(label: str, seat: int, size: float = 20) -> str:
    """A label on a disc of a seat's colour. The colours repeat."""
    return (
        f'<circle r="17" fill="{SEATS[seat % len(SEATS)]}" stroke="#fff" stroke-width="2"/>'
        f'<text y="{number(size * 0.35)}" font-size="{number(size)}" font-weight="600" '
        f'text-anchor="middle" fill="#fff">{escape(label)}</text>'
    )
