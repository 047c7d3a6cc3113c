"""The types of a table's columns, and the columns that are worked out from its tags."""

import math
import re
from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


class Coded(NamedTuple):
    """A tag of every game: its different values, and for each row 0 or a value's place from 1."""

    values: list[str]
    codes: NDArray[np.uint32]


class Kind(NamedTuple):
    """How a tag's text becomes a value, which is None where there is none."""

    parse: Callable[[str], object] | None
    dtype: str
    pandas_dtype: str | None = None

    def column(self, tag: Coded) -> Array:
        """The tag's value in each row. Each different text is parsed once."""
        values = tag.values if self.parse is None else map(self.parse, tag.values)
        return np.array([None, *values], dtype=self.dtype)[tag.codes]


def _integer(text: str) -> int | None:
    try:
        return int(text) if len(text) < 16 else None
    except ValueError:
        return None


def _rating(text: str) -> int | None:
    """Databases give an unrated player 0."""
    return _integer(text) or None


_DATE = re.compile(r" *(\d{4})[./-](\d\d?)[./-](\d\d?) *")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_TIME = re.compile(r" *([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))? *")
_SECONDS = r"(\d{1,9}(?:\.\d+)?)"
_TIME_CONTROL = re.compile(rf" *(?:\d+/)?{_SECONDS}(?:\+{_SECONDS})?(?::\d+[/+].*|:\d{{3,}})? *")


def _date(text: str) -> date | None:
    parts = _DATE.fullmatch(text)
    try:
        return date(*map(int, parts.groups())) if parts else None
    except ValueError:
        return None


def _year(text: str) -> int | None:
    year = _YEAR.search(text)
    return (int(year[0]) or None) if year else None


def _time(text: str) -> int | None:
    parts = _TIME.fullmatch(text)
    return 3600 * int(parts[1]) + 60 * int(parts[2]) + int(parts[3] or 0) if parts else None


def _time_control(text: str) -> tuple[float, float]:
    """The seconds for the first period, and those added for each move in it."""
    parts = _TIME_CONTROL.fullmatch(text)
    return (float(parts[1]), float(parts[2] or 0)) if parts else (math.nan, math.nan)


TEXT = Kind(None, "object")
_CATEGORY = Kind(None, "object", "category")
_INTEGER = Kind(_integer, "float64", "Int64")
_RATING = Kind(_rating, "float64", "Int64")

_KINDS = {
    **dict.fromkeys(["WhiteElo", "BlackElo", "WhiteUSCF", "BlackUSCF"], _RATING),
    **dict.fromkeys(["WhiteRatingDiff", "BlackRatingDiff", "PlyCount", "EventRounds"], _INTEGER),
    **dict.fromkeys(
        ["Date", "UTCDate", "EventDate", "EndDate", "SourceDate"], Kind(_date, "datetime64[D]")
    ),
    **dict.fromkeys(["Time", "UTCTime"], Kind(_time, "timedelta64[s]")),
    **dict.fromkeys(["Result", "Termination", "TimeControl", "Variant"], _CATEGORY),
    **dict.fromkeys(["ECO", "Opening", "Variation", "WhiteTitle", "BlackTitle"], _CATEGORY),
}

# The tag that each is worked out from, and how.
FROM_TAGS = {
    "year": ("Date", Kind(_year, "float64", "Int64")),
    "base_seconds": ("TimeControl", Kind(lambda text: _time_control(text)[0], "float64")),
    "increment_seconds": ("TimeControl", Kind(lambda text: _time_control(text)[1], "float64")),
}

FROM_GAMES = ("number", "plies", "score", "white_clock", "black_clock", "error")


def recipe(column: str) -> tuple[str, Kind]:
    """The tag behind a column that is not among `FROM_GAMES`, and its kind."""
    return FROM_TAGS.get(column) or (column, _KINDS.get(column, TEXT))
