"""The ways to choose a table's rows."""

from collections.abc import Sequence
from numbers import Integral
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from boardwright._arguments import is_flag
from boardwright._native import kind_of
from boardwright.errors import BoardwrightError
from boardwright.pgn._contents import Rows

Choice: TypeAlias = slice | Sequence[int] | ArrayLike

_WAYS = "a column's name, or for rows a mask, a list of indices or a slice"


def chosen_rows(choice: Choice, games: int) -> Rows:
    """The rows that a mask, indices or a slice name."""
    if isinstance(choice, slice):
        return np.arange(*choice.indices(games))
    if isinstance(choice, Integral):
        raise TypeError(f"a table takes {_WAYS}: for one game, use table.game(row)")
    if isinstance(choice, range):
        # No more than this many can all be rows, so a vast one is refused as soon.
        choice = choice[: 2 * games + 1]
    is_listed = isinstance(choice, list | range) or hasattr(choice, "__array__")
    given = np.asarray(choice if is_listed else None)
    if given.ndim != 1:
        shape = f" of shape {given.shape}" if is_listed else ""
        raise TypeError(f"a table takes {_WAYS}, not {kind_of(choice)}{shape}")
    if given.dtype == object and all(map(_suits_a_mask, given)):
        # As in SQL, a comparison with a missing value chooses nothing.
        given = np.array([is_flag(each) and each for each in given], bool)
    if given.dtype == bool:
        if len(given) != games:
            raise BoardwrightError(f"this mask has {len(given):,} entries, for {games:,} games")
        labels = getattr(choice, "index", None)
        if hasattr(labels, "__array__") and not np.array_equal(np.asarray(labels), range(games)):
            raise BoardwrightError(
                "this mask's index is not the table's rows in order: use sort_index(), or "
                "to_numpy() to go by position"
            )
        return np.flatnonzero(given)
    if len(given) and given.dtype.kind not in "iu":
        raise TypeError(
            f"a mask holds only True and False, and indices only whole numbers, not {given.dtype}: "
            "choose columns with table(..., columns=)"
        )
    if len(outside := given[(given < -games) | (given >= games)]):
        raise BoardwrightError(f"there is no row {outside[0]} in a table of {games:,} games")
    return given.astype(np.int64) % max(games, 1)


def _suits_a_mask(value: object) -> bool:
    return value is None or is_flag(value) or type(value).__name__ == "NAType"
