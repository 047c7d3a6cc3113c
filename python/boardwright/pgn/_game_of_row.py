"""Makes a `PgnGame` again from a row of a table."""

import math

from boardwright._native import ChessBoard, PgnGame
from boardwright.pgn._contents import Contents, widened
from boardwright.pgn._read import parse

_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_USUAL_TAGS = 7


def game_of_row(contents: Contents, row: int, board: ChessBoard) -> PgnGame:
    """The game of a row, whose moves the board has made."""
    tags = {name: text for name, tag in contents.tags.items() if (text := tag.at(row)) is not None}
    start, stop = contents.bounds[row : row + 2].tolist()
    clocks, pawns, mates, depths = (
        contents.readings(name, start, stop)
        for name in ("clocks", "evaluations", "mates", "depths")
    )
    comments = map(_comment, widened(clocks), widened(pawns), mates.tolist(), depths.tolist())
    words = [f"{move} {comment}" for move, comment in zip(board.history, comments, strict=True)]
    # The tags that give the first position may be among those that the table left out.
    header = list(PgnGame(board.at(0)).tags.items())[_USUAL_TAGS:]
    results = (tag for tag in tags.items() if tag[0].lower() == "result")
    header += [(name, text.replace("\\", "\\\\").replace('"', '\\"')) for name, text in results]
    lines = [f'[{name} "{value}"]' for name, value in header]
    (game,) = parse("\n".join([*lines, *words, _RESULTS[contents.results[row]]]))
    game.tags.clear()
    game.tags.update(tags)
    return game


def _comment(clock: float, pawns: float, mate: int, depth: int) -> str:
    """`mate` and `depth` are one too many, or 0 for none."""
    commands = []
    if mate or math.isfinite(pawns):
        verdict = f"#{'-' * int(pawns < 0)}{mate - 1}" if math.isinf(pawns) else _decimal(pawns, 2)
        commands.append(f"[%eval {verdict},{depth - 1}]" if depth else f"[%eval {verdict}]")
    if math.isfinite(clock):
        minutes, seconds = divmod(clock, 60)
        hours, minutes = divmod(int(minutes), 60)
        commands.append(
            f"[%clk {hours}:{minutes:02}:{'0' * int(seconds < 10)}{_decimal(seconds, 0)}]"
        )
    return f"{{{' '.join(commands)}}}" if commands else ""


def _decimal(number: float, least_places: int) -> str:
    whole, _, places = f"{number:.3f}".partition(".")
    return f"{whole}.{places.rstrip('0').ljust(least_places, '0')}".rstrip(".")
