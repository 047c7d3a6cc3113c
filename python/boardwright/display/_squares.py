"""How a game names the squares of its board."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from boardwright._native import check_integer, kind_of
from boardwright.display._grid import Grid, Square
from boardwright.errors import BoardwrightError


class Squares:
    """A drawn board whose squares are `(row, column)`, counted from 0 at the top left."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    def name(self, square: Square) -> str:
        """What a reader would call it."""
        return str(square)

    def find(self, name: Any) -> Square:
        """The square that a user means."""
        row, column = pair_of("a square", "(row, column)", name)
        return (
            check_integer("a square's row", row, 0, self.grid.rows - 1),
            check_integer("a square's column", column, 0, self.grid.columns - 1),
        )

    def where(self, mask: Any) -> Iterator[Square]:
        """The squares at which an array of the board's shape is true."""
        if (given := mask.shape) != (shape := (self.grid.rows, self.grid.columns)):
            raise BoardwrightError(f"a mask must have the board's shape, {shape}, not {given}")
        return ((int(row), int(column)) for row, column in zip(*mask.nonzero(), strict=True))

    def ends(self, arrow: Any) -> tuple[Square, Square]:
        """Where the arrow that a user means begins and ends."""
        start, end = pair_of("an arrow", "a pair of squares", arrow)
        return self.find(start), self.find(end)


def is_collection(value: object) -> bool:
    """Whether it has items, and is not text."""
    # An array with no dimensions passes for an iterable, and is none.
    has_items = isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0
    return has_items and not isinstance(value, str | bytes)


def pair_of(what: str, form: str, value: Any) -> tuple[Any, Any]:
    """The two items of an ordered pair."""
    if not is_collection(value) or isinstance(value, set | frozenset | dict):
        raise TypeError(f"{what} must be {form}, not {kind_of(value)}: even one goes in a list")
    items = tuple(islice(value, 3))
    if len(items) != 2:
        given = "more" if len(items) > 2 else len(items)
        raise BoardwrightError(f"{what} must be {form}, which is 2 items, not {given}")
    return items[0], items[1]
