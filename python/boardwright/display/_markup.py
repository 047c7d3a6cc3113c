"""Text and numbers as they are written into SVG and HTML."""

import html
import re

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """`text` as element content or an attribute value that shows it literally."""
    return html.escape(_NOT_XML.sub("\ufffd", text))


def number(value: float, decimals: int = 2) -> str:
    """`value` rounded, with no trailing zeros."""
    return f"{round(value, decimals):g}"
