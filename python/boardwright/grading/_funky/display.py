"""Reads a funky board as people print it."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

Square = tuple[int, int]
_BLANKS = frozenset("-._*0·□\0 ") | {"", "null", "None"}
_CELL = re.compile(r"null|None|[^\s|\[\],:](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*")
_LABEL = re.compile(r"\s*(?:[Rr]ow\s*)?\d+\s*[:)]?")
_FRAME = re.compile(r"[\s|]*[-+=_─┼┌┐└┘├┤┬┴]*[+=─][-+=_─┼┌┐└┘├┤┬┴]*[\s|]*")


class Picture(NamedTuple):
    """A printed board."""

    rows: int
    columns: int
    tokens: tuple[tuple[str, Square], ...]

    def squares_of(self, symbol: str) -> list[Square]:
        """Everywhere that the symbol is shown."""
        return [square for shown, square in self.tokens if shown == symbol]


@functools.lru_cache(4096)
def _read_row(line: str) -> list[str] | None:
    """The cells of a board's row, "" for an empty one. None for any other line."""
    line = line.replace("│", "|").strip()
    if len(line) > 1_000 or _FRAME.fullmatch(line) or re.fullmatch(r"[\d\s|]*[1-9][\d\s|]*", line):
        return None
    label = _LABEL.match(line)
    if label and (line[0] != "0" or line.count("0") == 1):  # Else 0 is an empty square.
        line = line[label.end() :].strip()
    if line.count("|") > 2 or (line.count("|") == 2 and line[0] != "|"):
        cells = [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
        if "||" in line and all(not cell for cell in line.strip("|").split("|")[1::2]):
            cells = cells[::2]  # Each cell has bars of its own.
    elif line.count("[") > 1:
        cells = [cell.strip() for cell in re.findall(r"\[([^\[\]]*)\]", line)]
    elif re.search(r"[^\W\d_]{2}", line.replace("null", "").replace("None", "")):
        return None  # Words.
    else:
        cells = _CELL.findall(line)
    if len(cells) < 2 or not all(cell in _BLANKS or _CELL.fullmatch(cell) for cell in cells):
        return None
    return ["" if cell in _BLANKS else cell for cell in cells]


def _is_rule(line: str) -> bool:
    """Whether the line is a bare stroke, which is a separator unless rows are written so too."""
    return re.fullmatch(r"-+|_+|\*+|\.+", line.strip()) is not None


class Layout(NamedTuple):
    """How the rows of one board look, by which they are told from headers and separators."""

    width: int
    bars: bool
    packed: bool
    """Whether cells are written with nothing between them."""

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Layout":
        """The commonest layout among rows that hold a token, or else among empty ones."""
        rows = [(line.strip(), cells) for line in lines if (cells := _read_row(line))]
        occupied = [row for row in rows if any(row[1]) and not all(row[1])]
        rows = occupied or [row for row in rows if not _is_rule(row[0])]
        layouts = Counter(
            cls(len(cells), "|" in line, len(line) == len(cells)) for line, cells in rows
        )
        return max(layouts, key=layouts.__getitem__, default=cls(0, bars=False, packed=False))

    def rows(self, lines: Iterable[str]) -> list[list[str]]:
        """The cells of each line that is a row."""
        return [
            cells
            for line in lines
            if (cells := _read_row(line))
            and len(cells) == self.width
            and ("|" in line) == self.bars
            and not _is_header(cells)
            and (self.packed or not _is_rule(line))
        ]


def read_board(text: str) -> Picture:
    """The one board in the text."""
    lines = text.splitlines()
    return picture(Layout.of(lines).rows(lines))


def _is_header(cells: list[str]) -> bool:
    letters = "".join(cells).lower()
    return len(letters) >= max(len(cells) - 1, 3) and letters in "abcdefghijklmnopqrstuvwxyz"


def picture(rows: list[list[str]]) -> Picture:
    """The board that these rows make. Whatever fills most of it is an empty square."""
    cells = list(itertools.chain(*rows))
    blank = next((cell for cell in cells[:9] if 2 * cells.count(cell) > len(cells) > 4), "")
    tokens = tuple(
        (cell, (row, column))
        for row, line in enumerate(rows)
        for column, cell in enumerate(line)
        if cell not in ("", blank)
    )
    return Picture(len(rows), len(rows[0]) if rows else 0, tokens)
