"""Reads a funky board as people print it."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple, TypeVar

Square = tuple[int, int]
_BLANKS = frozenset("-._*0·□\0 ") | {"", "null", "None"}
_CELL = re.compile(r"null|None|[^\s|\[\],:](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*")
_LABEL = re.compile(r"\s*(?:[Rr]ow\s*)?\d+\s*[:)]?")
_FRAME = re.compile(r"[\s|]*[-+=_─┼┌┐└┘├┤┬┴]*[+=─][-+=_─┼┌┐└┘├┤┬┴]*[\s|]*")
_NOT_SYMBOLS = re.compile(r"[\d._·□\[\],:\u2500-\u257f]")
_LONGEST_CACHED = 2000
_Read = TypeVar("_Read")
_STAND_INS = 0xE000
"""Private characters from here on take the place of symbols while a row is taken apart."""


class PrintedBoard(NamedTuple):
    """A printed board."""

    rows: int
    columns: int
    tokens: tuple[tuple[str, Square], ...]

    def squares_of(self, symbol: str) -> list[Square]:
        """Everywhere that the symbol is shown."""
        return [square for shown, square in self.tokens if shown == symbol]


def is_readable(symbol: str) -> bool:
    """Whether the symbol can be told from the rest of a printed board."""
    return not _NOT_SYMBOLS.match(symbol)


def mentions(text: str, symbols: Collection[str]) -> list[str]:
    """The symbols in a sentence. A letter counts only where it is not part of a word."""
    if not text:
        return []
    alone = (rf"(?<!\w){s}(?!\w)" if s.isalpha() else re.escape(s) for s in _longest_first(symbols))
    return re.findall("|".join(alone), text)


def _longest_first(symbols: Iterable[str]) -> list[str]:
    return sorted(symbols, key=len, reverse=True)


def _cached_if_short(read: Callable[..., _Read]) -> Callable[..., _Read]:
    """Cached for short texts only: a submission may print a megabyte at every call."""
    cached = functools.lru_cache(4096)(read)
    return lambda text, *rest: (cached if len(text) <= _LONGEST_CACHED else read)(text, *rest)


@_cached_if_short
def _read_row(line: str, symbols: tuple[str, ...] = ()) -> list[str] | None:
    """The cells of a board's row, "" for an empty one. None for any other line."""
    if not symbols or (
        (_FRAME.fullmatch(line) or _is_rule(line)) and max(map(line.count, symbols)) > 1
    ):
        return _cells(line)
    stand_ins = {symbol: chr(_STAND_INS + number) for number, symbol in enumerate(symbols)}
    symbol = "|".join(map(re.escape, _longest_first(symbols)))
    letters = {symbol for symbol in symbols if symbol.isalpha()}

    def hidden(part: re.Match[str]) -> str:
        is_word = part[0].isalpha() and not (part[0] in letters or letters >= set(part[0]))
        return part[0] if is_word else re.sub(symbol, lambda found: stand_ins[found[0]], part[0])

    others = [re.escape(each) for each in _longest_first(symbols) if each not in letters]
    start = label.end() if (label := _LABEL.match(line)) else 0
    parts = "|".join([*others, r"[^\W\d_]+"])
    cells = _cells(line[:start] + re.sub(parts, hidden, line[start:]))
    shown = dict(zip(stand_ins.values(), symbols, strict=True))
    return cells and [shown.get(cell, cell) for cell in cells]


def _cells(line: str) -> list[str] | None:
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
    symbols: tuple[str, ...] = ()
    """The tokens, where they are known."""

    @classmethod
    def of(cls, lines: Iterable[str], symbols: tuple[str, ...] = ()) -> "Layout":
        """The commonest layout among rows that hold a token, or else among empty ones."""
        rows = [(line.strip(), cells) for line in lines if (cells := _read_row(line, symbols))]
        occupied = [row for row in rows if any(row[1]) and not all(row[1])]
        rows = occupied or [row for row in rows if not _is_rule(row[0])]
        layouts = Counter(
            cls(
                len(cells), "|" in line, len(line) == sum(len(cell) or 1 for cell in cells), symbols
            )
            for line, cells in rows
        )
        return max(layouts, key=layouts.__getitem__, default=cls(0, bars=False, packed=False))

    def rows(self, lines: Iterable[str]) -> list[list[str]]:
        """The cells of each line that is a row."""
        return [cells for _, cells in self.numbered_rows(lines)]

    def numbered_rows(self, lines: Iterable[str], first: int = 1) -> list[tuple[int, list[str]]]:
        """The same, each with the number of its line."""
        rows = [
            (number, cells)
            for number, line in enumerate(lines, first)
            if (cells := _read_row(line, self.symbols))
            and len(cells) == self.width
            and ("|" in line) == self.bars
            and not (_is_header(cells) and set(cells) - {"", *self.symbols})
            and (self.packed or not _is_rule(line))
        ]
        # Tokens may spell a header, which is then known by being a row too many.
        for end in (0, -1):
            if len(rows) > self.width and _is_header(rows[end][1]):
                del rows[end]
        return rows


@_cached_if_short
def read_board(text: str, symbols: tuple[str, ...]) -> PrintedBoard:
    """The one board in the text, on which these tokens may stand."""
    lines = text.splitlines()
    return picture(Layout.of(lines, symbols).rows(lines), symbols)


def _is_header(cells: list[str]) -> bool:
    letters = "".join(cells).lower()
    return len(letters) >= max(len(cells) - 1, 3) and letters in "abcdefghijklmnopqrstuvwxyz"


def picture(rows: list[list[str]], symbols: Collection[str] = ()) -> PrintedBoard:
    """The board that these rows make. Whatever else fills most of it is an empty square."""
    cells = [cell for cell in itertools.chain(*rows) if cell not in symbols]
    least = 0 if symbols else 4
    blank = next((cell for cell in cells[:9] if 2 * cells.count(cell) > len(cells) > least), "")
    tokens = tuple(
        (cell, (row, column))
        for row, line in enumerate(rows)
        for column, cell in enumerate(line)
        if cell not in ("", blank)
    )
    return PrintedBoard(len(rows), len(rows[0]) if rows else 0, tokens)
