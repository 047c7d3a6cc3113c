"""Small tables, as aligned text and as HTML that follows the notebook's theme."""

import html
import unicodedata
from collections.abc import Sequence
from typing import TypeAlias

TextTable: TypeAlias = Sequence[Sequence[str]]
"""A header row and then the body. The first column holds names, the others numbers."""


class Tabular:
    """Shows itself as a title over tables."""

    def _title(self) -> str:
        raise NotImplementedError

    def _tables(self) -> Sequence[TextTable]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join([self._title(), *map(_as_text, self._tables())])

    def _repr_html_(self) -> str:
        tables = "".join(map(_as_html, self._tables()))
        # The classes keep MathJax from reading a token such as `$` as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><strong>{html.escape(self._title())}</strong></p>{tables}</div>"
        )


def _width(text: str) -> int:
    """Columns in a terminal: emoji take two, and what joins or accents them takes none."""
    parts = text.split("\u200d")
    shown = parts[0] + "".join(part[1:] for part in parts[1:])
    spacing = (char for char in shown if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def _as_text(table: TextTable) -> str:
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        numbers = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("  ".join([row[0] + gaps[0], *numbers]).rstrip())
    return "\n".join(lines)


def _as_html(table: TextTable) -> str:
    def line(row: Sequence[str], tag: str) -> str:
        cells = (
            f'<{tag} style="text-align:{"right" if column else "left"}">{html.escape(cell)}</{tag}>'
            for column, cell in enumerate(row)
        )
        return f"<tr>{''.join(cells)}</tr>"

    header, *body = table
    rows = "".join(line(row, "td") for row in body)
    return (
        '<table style="margin:0 0 1em 0">'
        f"<thead>{line(header, 'th')}</thead><tbody>{rows}</tbody></table>"
    )
