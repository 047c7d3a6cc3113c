"""A table's contents as plain values for a pickle, and back."""

from typing import Any

import numpy as np

from boardwright._native import MainLines
from boardwright._saved import insist
from boardwright._saved_arrays import from_bytes, lies_within, to_bytes
from boardwright.errors import PgnError
from boardwright.pgn._columns import SCORES
from boardwright.pgn._contents import UNKNOWN, Contents, DictionaryEncoded

_DTYPES = {
    "numbers": "u8",
    "plies": "u4",
    "results": "u1",
    "last_clocks": "f4",
    "moves": "u2",
    "clocks": "f4",
    "evaluations": "f4",
    "mates": "u2",
    "depths": "u2",
}
_TAG_DTYPE = "u4"

_PLAIN = {"has_moves": bool, "errors": list[PgnError], "starts": list[tuple[int, str, str]]}

TYPES = {
    **_PLAIN,
    "tags": dict[str, tuple[list[str], bytes]],
    "tag_rows": dict[str, bytes],
    **dict.fromkeys(_DTYPES, bytes),
}

# Format 1 had a code for every game in every tag, and no more of an evaluation than its pawns.
NEW_IN_FORMAT_2 = {"tag_rows": {}, "mates": b"", "depths": b""}


def stored(contents: Contents) -> dict[str, Any]:
    """The contents with each array as bytes."""
    tags = contents.tags.items()
    return {
        **{name: getattr(contents, name) for name in _PLAIN},
        **{name: to_bytes(getattr(contents, name), dtype) for name, dtype in _DTYPES.items()},
        "tags": {name: (tag.values, to_bytes(tag.codes, _TAG_DTYPE)) for name, tag in tags},
        "tag_rows": {
            name: to_bytes(tag.rows, _TAG_DTYPE) for name, tag in tags if tag.rows is not None
        },
    }


def restored(saved: dict[str, Any]) -> Contents:
    """What `stored` was given, if its parts go together."""
    arrays: dict[str, Any] = {name: from_bytes(saved[name], kind) for name, kind in _DTYPES.items()}
    games, moves = len(arrays["plies"]), len(arrays["moves"])
    insist(
        len(arrays["numbers"]) == len(arrays["results"]) == len(arrays["last_clocks"]) / 2 == games
        and moves == (arrays["plies"].sum(dtype="u8") if saved["has_moves"] else 0)
        and all(len(arrays[name]) <= moves for name in UNKNOWN),
        "its columns differ in length",
    )
    insist(lies_within(arrays["results"], 0, len(SCORES) - 1), "a result is unknown")
    MainLines(arrays["plies"], arrays["moves"], saved["starts"])
    for texts in saved["tags"], saved["columns"] or (), *(tag[0] for tag in saved["tags"].values()):
        "".join(texts).encode()  # Arrow takes only what UTF-8 can hold.
    tags = {name: _tag(name, saved, games) for name in saved["tags"]}
    return Contents(tags, **{name: saved[name] for name in _PLAIN}, **arrays, is_checked=False)


def _tag(name: str, saved: dict[str, Any], games: int) -> DictionaryEncoded:
    values, codes = saved["tags"][name]
    rows = from_bytes(saved["tag_rows"][name], _TAG_DTYPE) if name in saved["tag_rows"] else None
    tag = DictionaryEncoded(values, from_bytes(codes, _TAG_DTYPE), rows)
    if rows is None:
        is_sound = len(tag.codes) == games and lies_within(tag.codes, 0, len(values))
    else:
        is_sound = len(tag.codes) == len(rows) and lies_within(tag.codes, 1, len(values))
        is_sound &= lies_within(rows, 0, games - 1) and bool(np.all(rows[1:] > rows[:-1]))
    insist(is_sound, f"{name} cannot be read")
    return tag if tag.codes.all() else DictionaryEncoded.of(values, tag.codes)
