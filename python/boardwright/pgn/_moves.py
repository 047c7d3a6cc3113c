"""The columns of a table that have a row for each half-move."""

from collections.abc import Callable, Sequence

import numpy as np

from boardwright._machine import check_room, thread_count
from boardwright._native import MainLines
from boardwright.pgn._contents import Array, Contents, places, widened

USUAL = ("game", "ply", "uci", "clock", "evaluation")

# About how many bytes a row of each takes while it is made. Any other takes `_USUAL_BYTES`.
_BYTES = {"planes": 12 * 64, "fen": 256}
_USUAL_BYTES = 16

OF_THE_MOVE = ("san", "piece", "captured", "from_index", "to_index", "castling", "check", "action")
OF_THE_POSITION = ("fen", "key", "turn", "material", "planes")
NAMES = (*USUAL, *OF_THE_MOVE, *OF_THE_POSITION)


def move_columns(
    contents: Contents, names: Sequence[str], game_column: Callable[[str], Array]
) -> dict[str, Array]:
    """The columns named. Those not among `NAMES` are the game's, repeated for each of its moves."""
    lines, count = contents.lines, len(contents.moves)
    of_games = {name: game_column(name) for name in names if name not in NAMES}
    check_room(count, "half-moves", sum(_BYTES.get(name, _USUAL_BYTES) for name in names))

    def column(name: str) -> Array:
        match name:
            case "game":
                return np.repeat(np.arange(len(contents)), contents.plies)
            case "ply":
                return places(contents.plies)[1] + 1
            case "uci":
                return _uci(contents.moves)
            case "clock" | "evaluation":
                return widened(contents.readings(f"{name}s", 0, count))
            case _ if name in of_games:
                return np.repeat(of_games[name], contents.plies)
        return lines.column(name, thread_count(None))

    return {name: column(name) for name in names}


def _uci(codes: Array) -> Array:
    counts = np.bincount(codes)
    texts = np.empty(len(counts), object)
    for code in np.flatnonzero(counts).tolist():
        texts[code] = MainLines.uci(code)
    return np.asarray(texts[codes])
