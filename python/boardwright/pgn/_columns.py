"""A table's columns: their types, and how each is worked out from what the table keeps."""

import math
import re
from collections.abc import Callable, Iterable
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from boardwright._arrow import pyarrow
from boardwright._native import kind_of
from boardwright.errors import BoardwrightError
from boardwright.pgn._contents import ABSENT, Array, Contents, widened

# White's, for a win, a loss, a draw and an unknown result.
SCORES = np.array([1.0, 0.0, 0.5, np.nan])

_MOST_COLUMNS = 1000


class Type(NamedTuple):
    """What numpy, pandas and Arrow call it. None leaves it to pandas."""

    numpy: str
    pandas: str | None
    arrow: str

    def to_arrow(self, column: Array) -> Any:
        """A numpy column of this type for Arrow, with nulls for NaN, NaT and None."""
        arrow = pyarrow()
        values = arrow.array(
            column, arrow.string() if column.dtype == object else None, from_pandas=True
        )
        if self.arrow == "dictionary":
            return values.dictionary_encode()
        if self.arrow == "time64[us]":
            values = values.cast("duration[us]").cast("int64")
        return values.cast(self.arrow)


_TEXT = Type("object", None, "string")
_CATEGORY = Type("object", "category", "dictionary")
_COUNT = Type("int64", None, "int64")
_INTEGER = Type("float64", "Int64", "int64")
_REAL = Type("float64", None, "float64")
_DAY = Type("datetime64[D]", None, "date32")
_TIME_OF_DAY = Type("timedelta64[s]", None, "time64[us]")


class Kind(NamedTuple):
    """How a tag's text becomes a value, which is None where there is none."""

    type: Type
    parse: Callable[[str], object] | None = None

    def column(self, contents: Contents, name: str) -> Array:
        """A tag's value in each row. Each different text is parsed once."""
        tag = contents.tags.get(name, ABSENT)
        values = tag.values if self.parse is None else map(self.parse, tag.values)
        return np.array([None, *values], dtype=self.type.numpy)[tag.every_code(len(contents))]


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


TEXT = Kind(_TEXT)

_KINDS = {
    **dict.fromkeys(["WhiteElo", "BlackElo", "WhiteUSCF", "BlackUSCF"], Kind(_INTEGER, _rating)),
    **dict.fromkeys(
        ["WhiteRatingDiff", "BlackRatingDiff", "PlyCount", "EventRounds"], Kind(_INTEGER, _integer)
    ),
    **dict.fromkeys(["Date", "UTCDate", "EventDate", "EndDate", "SourceDate"], Kind(_DAY, _date)),
    **dict.fromkeys(["Time", "UTCTime"], Kind(_TIME_OF_DAY, _time)),
    **dict.fromkeys(["Termination", "TimeControl", "Variant"], Kind(_CATEGORY)),
    **dict.fromkeys(["ECO", "Opening", "Variation", "WhiteTitle", "BlackTitle"], Kind(_CATEGORY)),
}

# The tags that each is worked out from, of which a game's first with a value counts.
_FROM_TAGS = {
    "Result": (("Result", "result", "RESULT"), Kind(_CATEGORY)),
    "year": (("Date", "UTCDate"), Kind(_INTEGER, _year)),
    "base_seconds": (("TimeControl",), Kind(_REAL, lambda text: _time_control(text)[0])),
    "increment_seconds": (("TimeControl",), Kind(_REAL, lambda text: _time_control(text)[1])),
}

FROM_GAMES = {
    "number": _COUNT,
    "plies": _COUNT,
    "score": _REAL,
    "white_clock": _REAL,
    "black_clock": _REAL,
    "error": _TEXT,
}


def _recipe(name: str) -> tuple[tuple[str, ...], Kind]:
    return _FROM_TAGS.get(name) or ((name,), _KINDS.get(name, TEXT))


def tags_behind(name: str) -> tuple[str, ...]:
    """The tags that a column is worked out from."""
    return () if name in FROM_GAMES else _recipe(name)[0]


def type_of(name: str) -> Type:
    """A column's type."""
    return FROM_GAMES.get(name) or _recipe(name)[1].type


def all_names(contents: Contents) -> list[str]:
    """The columns that these games give rise to."""
    derived = [name for name, (tags, _) in _FROM_TAGS.items() if contents.tags.keys() & tags]
    clocks = [] if np.isnan(contents.last_clocks).all() else ["white_clock", "black_clock"]
    error = ["error"] if contents.errors else []
    return ["number", *contents.tags, "plies", "score", *derived, *clocks, *error]


def column(contents: Contents, name: str) -> Array:
    """A new array with a column's value for each game."""
    match name:
        case "number":
            return contents.numbers.astype(np.int64)
        case "plies":
            return contents.plies.astype(np.int64)
        case "score":
            return np.asarray(SCORES[contents.results])
        case "white_clock" | "black_clock":
            return widened(contents.last_clocks[int(name == "black_clock") :: 2])
        case "error":
            messages = {error.game: str(error) for error in contents.errors}
            return np.array([*map(messages.get, contents.numbers.tolist())], object)
    (first, *others), kind = _recipe(name)
    values = kind.column(contents, first)
    for tag in others:
        if tag in contents.tags:
            is_missing = (
                np.equal(values, np.array(None)) if values.dtype == object else np.isnan(values)
            )
            values = np.where(is_missing, kind.column(contents, tag), values)
    return values


def checked_names(columns: Iterable[str]) -> list[str]:
    """The argument `columns`."""
    if not isinstance(columns, Iterable):
        raise TypeError(f"columns must be a collection of names, not {kind_of(columns)}")
    # One too many is enough to refuse an endless iterator.
    names = [columns] if isinstance(columns, str) else list(islice(columns, _MOST_COLUMNS + 1))
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"each of columns must be a str, not {kind_of(name)}")
        if name.encode(errors="replace").decode() != name:
            raise BoardwrightError(f"a column's name must be valid Unicode, and {name!r} is not")
    if len(names) > _MOST_COLUMNS:
        raise BoardwrightError(f"at most {_MOST_COLUMNS} columns can be chosen")
    return names
