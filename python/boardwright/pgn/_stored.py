"""A table's contents as plain values for a pickle, and back."""

from typing import Any

from boardwright._saved import from_bytes, insist, lies_within, to_bytes
from boardwright.errors import PgnError

_DTYPES = {
    "numbers": "u8",
    "plies": "u4",
    "results": "u1",
    "last_clocks": "f4",
    "moves": "u2",
    "clocks": "f4",
    "evaluations": "f4",
}
_CODE_DTYPE = "u4"

TYPES = {
    "columns": list[str] | None,
    "has_moves": bool,
    "errors": list[PgnError],
    "tags": dict[str, tuple[list[str], bytes]],
    "starts": list[tuple[int, str, str]],
    **dict.fromkeys(_DTYPES, bytes),
}


def stored(kept: dict[str, Any]) -> dict[str, Any]:
    """The contents with each array as bytes."""
    arrays = {name: to_bytes(kept[name], dtype) for name, dtype in _DTYPES.items()}
    tags = {
        tag: (texts, to_bytes(codes, _CODE_DTYPE)) for tag, (texts, codes) in kept["tags"].items()
    }
    return {**kept, **arrays, "tags": tags}


def restored(saved: dict[str, Any]) -> dict[str, Any]:
    """What `stored` was given, if its parts go together."""
    arrays = {name: from_bytes(saved[name], dtype) for name, dtype in _DTYPES.items()}
    tags = {
        tag: (texts, from_bytes(codes, _CODE_DTYPE))
        for tag, (texts, codes) in saved["tags"].items()
    }
    games, moves = len(arrays["plies"]), len(arrays["moves"])
    insist(
        len(arrays["numbers"]) == len(arrays["results"]) == len(arrays["last_clocks"]) / 2 == games
        and moves == (arrays["plies"].sum(dtype="u8") if saved["has_moves"] else 0)
        and max(len(arrays["clocks"]), len(arrays["evaluations"])) <= moves,
        "its columns differ in length",
    )
    for tag, (texts, codes) in tags.items():
        insist(len(codes) == games and lies_within(codes, 0, len(texts)), f"{tag} cannot be read")
    return {**saved, **arrays, "tags": tags}
