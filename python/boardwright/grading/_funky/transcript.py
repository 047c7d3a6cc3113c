"""Judges the saved output of the funky demo."""

import itertools
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from boardwright.errors import BoardwrightError

from .._files import decode
from .._report import Report
from .._rubric import Finding, Findings, Rubric, failed, passed, unverified
from . import display
from .display import Picture
from .referee import DEMO, STEPPER, Referee

MAX_BYTES = 16 << 20
MAX_RUNS = 100
RUBRIC = Rubric("transcript", {"readable": 20, "moves": 40, "turns": 20, "winner": 20})
_SYMBOL = r"['\"(]?(?P<symbol>[^\s'\"]\ufe0f?)['\")]?"
_MOVE = re.compile(rf"\s*(?:token\s+|player\s+)?{_SYMBOL}(?:'s)?[\s:]*move[sd]?\b.*", re.IGNORECASE)
_ESCAPES = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|^\s*\[java\] ?", re.MULTILINE)


class _Step(NamedTuple):
    line: int
    mover: str | None
    picture: Picture


def check(path: Path) -> Report:
    """The report on one transcript."""
    began = time.monotonic()
    with path.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        findings = {
            "readable": failed(f"the file is larger than the limit of {MAX_BYTES >> 20} MiB")
        }
    else:
        for run in _runs(_ESCAPES.sub("", decode(data)).split("\n")):
            findings = dict(_judge(run))
            if any(finding.status != "passed" for finding in findings.values()):
                break
    rest = dict.fromkeys(RUBRIC.points, unverified("not reached, because of an earlier problem"))
    return RUBRIC.report(path.name, rest | findings, {}, time.monotonic() - began)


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
        yield "readable", unverified("no board could be found in the file")
        return
    first = steps[0].picture
    symbols = [symbol for symbol, _ in first.tokens]
    if len(symbols) < 2:
        yield "readable", unverified("the first board does not have two tokens or more")
        return
    yield "readable", passed(f"{len(steps)} boards of {first.rows} were read")
    # Only in the demo's own cast is it known which token moves one square.
    stepper = STEPPER if sorted(symbols) == sorted(DEMO) else None
    try:
        referee = Referee(first.rows, first.tokens, stepper)
    except BoardwrightError as error:
        yield "readable", unverified(f"the first board cannot be set up: {error}")
        return
    if len(set(symbols)) < len(symbols):
        yield "moves", failed(f"Line {steps[0].line}: a token is on the first board twice.")
        return
    turns = _Turns(symbols)
    for before, (line, named, seen) in itertools.pairwise(steps):
        mover = named or _mover(before.picture, seen)
        if mover is None:
            continue  # The same board, shown again.
        # With no announcement, a token that stayed cannot be told from one that was skipped.
        if (named or mover not in referee.squares) and (problem := turns.take(mover, referee)):
            yield "turns", failed(f"Line {line}: {problem}.", referee.board.copy())
        if mover not in referee.squares:
            return
        if fault := referee.follow(mover, seen):
            yield "moves", failed(f"Line {line}: {fault.message}.", referee.board)
            return
    yield "moves", passed("every move was possible, and changed nothing else")
    if not turns.broken:
        yield "turns", passed("the tokens in play took turns")
    yield "winner", _winner(lines, steps[-1].line, symbols, referee)


class _Turns:
    """The order of play, which is learnt from the first round."""

    def __init__(self, symbols: list[str]) -> None:
        self._last_moved = dict.fromkeys(symbols, 0)
        self._clock = itertools.count(1)
        self.broken = False

    def take(self, mover: str, referee: Referee) -> str | None:
        """Take note of a move, and say what is wrong with it if it is the first to be wrong."""
        problem = None
        due = min(referee.squares, key=self._last_moved.__getitem__)
        if mover not in referee.squares:
            problem = f"{mover} moves, though it is not on the board: a captured token stays active"
        elif self._last_moved[mover] > self._last_moved[due] and not referee.winner:
            problem = f"{mover} moves again, though it is {due}'s turn"
        self._last_moved[mover] = next(self._clock)
        first, self.broken = not self.broken, self.broken or bool(problem)
        return problem if first else None


def _mover(before: Picture, after: Picture) -> str | None:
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


def _winner(lines: list[str], last_board: int, symbols: list[str], referee: Referee) -> Finding:
    claims = list(_claims(lines, symbols))
    left = " and ".join(referee.squares)
    for number, symbol in claims:
        if symbol != referee.winner:
            return failed(
                f"Line {number}: {symbol} is said to win, with {left} left.", referee.board
            )
    if not referee.winner:
        return failed(f"The output stops with {left} still on the board.", referee.board)
    if not claims:
        return failed(f"Only {left} is left, but it is not named as the winner.", referee.board)
    if claims[0][0] < last_board:
        return failed(f"Line {claims[0][0]}: {left} is said to win before the game is over.")
    return passed(f"{left} is the last token standing, and is named as the winner")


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
        rows = layout.rows(lines[start:end])
        boards = [rows[i : i + size] for i in range(0, len(rows), size)]
        if mover is None:  # Stray lines come first, and tokens may be shown as they are placed.
            boards = [rows[i : i + size] for i in range(len(rows) % size, len(rows), size)]
            counts = [len(display.picture(board).tokens) for board in boards]
            del boards[: counts.index(max(counts)) if counts else 0]
        elif len(boards) > 1 and len(boards[-1]) < size:
            boards.pop()
        for index, board in enumerate(boards):
            yield _Step(start + 1, None if index else mover, display.picture(board))
