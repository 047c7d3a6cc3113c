"""A run's columns as they are saved."""

from array import array
from typing import Any

import numpy as np

from boardwright._saved import insist
from boardwright._saved_arrays import from_bytes, lies_within, to_bytes
from boardwright.analysis._columns import Columns
from boardwright.analysis._transcripts import Transcripts
from boardwright.constants import Termination

_DTYPES = {"winner": "i2", "length": "i4", "termination": "i1"}
TYPES = {
    "first": int,
    "forfeits": dict[int, str],
    **dict.fromkeys(_DTYPES, bytes),
    "transcripts": tuple[bytes, bytes] | None,
    "numbers": bytes | None,
}


def fields(columns: Columns) -> dict[str, object]:
    kept = columns.transcripts
    return {
        "first": columns.first,
        "forfeits": columns.forfeits,
        **{name: to_bytes(getattr(columns, name), dtype) for name, dtype in _DTYPES.items()},
        "transcripts": kept and (to_bytes(kept.starts, "i8"), to_bytes(np.array(kept.codes), "u2")),
        "numbers": None if columns.numbers is None else to_bytes(columns.numbers, "i8"),
    }


def columns(saved: dict[str, Any], seats: int) -> Columns:
    """What `fields` was given. It is for the block of `unpack`."""
    winner, length, ending = (from_bytes(saved[name], dtype) for name, dtype in _DTYPES.items())
    opened = Columns(saved["first"], winner, length, ending, saved["forfeits"])
    lengths = {len(winner), len(length), len(ending)}
    if saved["numbers"] is not None:
        opened.numbers = from_bytes(saved["numbers"], "i8")
        lengths.add(len(opened.numbers))
    if saved["transcripts"] is not None:
        starts, codes = saved["transcripts"]
        codes = array("H", from_bytes(codes, "u2").tobytes())
        opened.transcripts = Transcripts(from_bytes(starts, "i8"), codes)
        lengths.add(len(opened.transcripts.starts))
    insist(lengths == {len(opened)} != {0}, "its columns differ in length")
    insist(
        0 <= opened.first < 2**63 - len(opened)
        and (opened.numbers is None or bool((np.diff(opened.numbers, prepend=-1) > 0).all())),
        "its games are numbered as no run's are",
    )
    insist(not opened.transcripts or opened.transcripts.is_sound, "its moves are cut short")
    insist(
        lies_within(winner, 0, seats)
        and length.min() >= 0
        and lies_within(ending, 1, len(Termination))
        and not winner[ending == Termination.MOVE_LIMIT].any()
        and all(0 <= row < len(winner) and winner[row] for row in map(opened.row, opened.forfeits)),
        "a game has a result that none can have",
    )
    return opened
