"""Judges the saved output of the funky demo."""

import itertools
import re
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from boardwright._paths import PathLike
from boardwright.errors import BoardwrightError

from .._files import decode
from .._findings import Fault, Finding, Findings, Sketch, failed, passed, unverified
from .._judging import report_of
from .._options import existing
from .._report import Report
from .._rubric import Item
from . import display
from .display import PrintedBoard
from .faults import TranscriptFaults as Faults
from .referee import Referee
from .rules import USUAL

MAX_BYTES = 16 << 20
MAX_RUNS = 100
_CHECKS = {
    "readable": Item(20, "The boards can be read"),
    "moves": Item(40, "Tokens move as they should"),
    "turns": Item(20, "Tokens take turns"),
    "winner": Item(20, "The last token is named as the winner"),
}
_SYMBOL = r"['\"(]?(?P<symbol>[^\s'\"]\ufe0f?)['\")]?"
_MOVE = re.compile(rf"\s*(?:token\s+|player\s+)?{_SYMBOL}(?:'s)?[\s:]*move[sd]?\b.*", re.IGNORECASE)
_ESCAPES = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|^\s*\[java\] ?", re.MULTILINE)


class _Step(NamedTuple):
    line: int
    """That of the announcement, or else of the board's first row."""
    mover: str | None
    picture: PrintedBoard


def check_transcript(path: PathLike) -> Report:
    """Judge the saved output of the funky demo: each move, the order of play and the winner."""
    began, file = time.monotonic(), existing(path)
    if file.is_dir():
        raise BoardwrightError(f"{str(path)!r} is a folder, and a transcript is a text file")
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        findings = {"readable": failed(Fault(Faults.FILE_TOO_LARGE, mebibytes=MAX_BYTES >> 20))}
    else:
        for run in _runs(_ESCAPES.sub("", decode(data)).split("\n")):
            findings = dict(_judge(run))
            if any(finding.status != "passed" for finding in findings.values()):
                break
    return report_of("transcript", file.name, _CHECKS, findings, time.monotonic() - began)


def _not_read(cause: str) -> Finding:
    return unverified(Fault(Faults.NOT_READ, cause=cause))


def _runs(lines: list[str]) -> Iterator[list[str]]:
    """The runs of the demo in one file, each with the lines before it made blank."""
    start = 0
    if (opening := next(_steps(lines), None)) and opening.picture.tokens:
        symbols = [symbol for symbol, _ in opening.picture.tokens]
        for end, _ in itertools.islice(_claims(lines, symbols), MAX_RUNS):
            following = next(_steps(lines[end : end + 100]), None)
            if following and following[1:] == opening[1:] and any(_steps(lines[start:end])):
                yield [""] * start + lines[start:end]
                start = end
    yield [""] * start + lines[start:]


def _judge(lines: list[str]) -> Findings:
    steps = list(_steps(lines))
    if not steps:
        yield "readable", _not_read("no board was found")
        return
    first = steps[0].picture
    symbols = [symbol for symbol, _ in first.tokens]
    if len(symbols) < 2:
        yield "readable", _not_read("the first board does not have two tokens or more")
        return
    yield "readable", passed(f"{len(steps)} boards of {first.rows} were read.")
    # Only in the demo's own cast is it known which token moves one square.
    jumper = next(kind for kind in USUAL.classes if kind.jumps)
    kinds = (
        USUAL.kinds if sorted(symbols) == sorted(USUAL.kinds) else dict.fromkeys(symbols, jumper)
    )
    try:
        referee = Referee(first.rows, first.tokens, kinds)
    except BoardwrightError as error:
        yield "readable", _not_read(f"the first board cannot be set up: {error}")
        return
    if len(set(symbols)) < len(symbols):
        yield "moves", failed(Fault(Faults.TOKEN_SHOWN_TWICE, line=steps[0].line))
        return
    turns, open_until = _Turns(symbols), 0
    for before, (line, named, seen) in itertools.pairwise(steps):
        mover = named or _mover(before.picture, seen)
        if mover is None:
            continue  # The same board, shown again.
        # With no announcement, a token that stayed cannot be told from one that was skipped.
        if (named or mover not in referee.squares) and (fault := turns.take(mover, referee, line)):
            yield "turns", failed(fault)
        if mover not in referee.squares:
            return
        if not referee.winner:
            # The winner may be named between the last move and the board that shows it.
            open_until = line if named else before.line
        if fault := referee.follow(mover, seen, f"At line {line}"):
            yield "moves", failed(fault)
            return
    yield "moves", passed("Every move was possible, and changed nothing else.")
    if not turns.broken:
        yield "turns", passed("The tokens in play took turns.")
    yield "winner", _winner(lines, open_until, symbols, referee)


class _Turns:
    """The order of play, which is learnt from the first round."""

    def __init__(self, symbols: list[str]) -> None:
        self._last_moved = dict.fromkeys(symbols, 0)
        self._clock = itertools.count(1)
        self.broken = False

    def take(self, mover: str, referee: Referee, line: int) -> Fault | None:
        """Take note of a move, and say what is wrong with it if it is the first to be wrong."""
        problem = None
        due = min(referee.squares, key=self._last_moved.__getitem__)
        if mover not in referee.squares:
            problem = Faults.CAPTURED_TOKEN_MOVES
        elif self._last_moved[mover] > self._last_moved[due] and not referee.winner:
            problem = Faults.TURN_SKIPPED
        self._last_moved[mover] = next(self._clock)
        first, self.broken = not self.broken, self.broken or bool(problem)
        if not (problem and first):
            return None
        return Fault(problem, sketch=Sketch(referee.board.copy()), line=line, mover=mover, due=due)


def _mover(before: PrintedBoard, after: PrintedBoard) -> str | None:
    """Who moved, in a transcript that does not say."""
    arrived = (symbol for symbol, square in after.tokens if (symbol, square) not in before.tokens)
    left = (symbol for symbol, square in before.tokens if (symbol, square) not in after.tokens)
    return next(itertools.chain(arrived, left), None)


def _claims(lines: list[str], symbols: list[str]) -> Iterator[tuple[int, str]]:
    """Each line that names a winner, by its number, and whom it names."""
    symbol = "|".join(rf"\b{s}\b" if s.isalnum() else re.escape(s) for s in symbols)
    before = rf"({symbol})\W*(?i:(?:token|has|is|the)\W+)*(?i:won|wins|winner)"
    gap = r"[\s:=!,.'\"(-]+"
    after = rf"(?i:winner|winning token|won)(?i:{gap}(?:is|was|by|the|token))*{gap}({symbol})"
    for number, line in enumerate(lines, start=1):
        if len(line) < 200 and (match := re.search(f"{before}|{after}", line)):
            yield number, match[1] or match[2]


def _winner(lines: list[str], open_until: int, symbols: list[str], referee: Referee) -> Finding:
    claims = list(_claims(lines, symbols))
    left = " and ".join(referee.squares)

    def fault(kind: Faults, **evidence: Any) -> Finding:
        return failed(Fault(kind, sketch=Sketch(referee.board), left=left, **evidence))

    for number, symbol in claims:
        if symbol != referee.winner:
            return fault(Faults.WRONG_WINNER, line=number, named=symbol)
    if not referee.winner:
        return fault(Faults.GAME_NOT_FINISHED)
    if not claims:
        return fault(Faults.WINNER_NOT_NAMED)
    if claims[0][0] < open_until:
        return fault(Faults.WINNER_TOO_SOON, line=claims[0][0], named=left)
    return passed(f"{left} is the last token standing, and is named as the winner.")


def _steps(lines: list[str]) -> Iterator[_Step]:
    """Each board, with the move announced before it."""
    announced = [
        (n, match["symbol"]) for n, line in enumerate(lines) if (match := _MOVE.fullmatch(line))
    ]
    starts: list[tuple[int, str | None]] = [(0, None), *announced]
    layout = display.Layout.of(lines)
    if not (size := layout.width):
        return
    for (start, mover), (end, _) in itertools.pairwise([*starts, (len(lines), None)]):
        rows = layout.numbered_rows(lines[start:end], start + 1)
        boards = [rows[i : i + size] for i in range(0, len(rows), size)]
        if mover is None:  # Stray lines come first, and tokens may be shown as they are placed.
            boards = [rows[i : i + size] for i in range(len(rows) % size, len(rows), size)]
            counts = [len(_picture(board).tokens) for board in boards]
            del boards[: counts.index(max(counts)) if counts else 0]
        elif len(boards) > 1 and len(boards[-1]) < size:
            boards.pop()
        for index, board in enumerate(boards):
            named = None if index else mover
            yield _Step(start + 1 if named else board[0][0], named, _picture(board))


def _picture(rows: list[tuple[int, list[str]]]) -> PrintedBoard:
    return display.picture([cells for _, cells in rows])
