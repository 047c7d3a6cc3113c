"""Cuts a disagreement down to a short list of moves, and words it."""

import itertools
from collections.abc import Iterator, Sequence

from boardwright._native import ChessBoard

from .._rubric import Finding, failed
from .match import Disagreement, Match

MAX_REPLAYS = 250


def confirm(match: Match, found: Disagreement) -> Disagreement | None:
    """The disagreement as it shows on a new board, with nothing taken back.

    One that needs refused moves before it is the fault of a refusal.
    """
    legal = _legal(found.attempts[:-1], match.rules)
    if clean := match.replay([*legal, *found.attempts[-1:]]):
        return clean
    again = match.replay(found.attempts)
    return again and again._replace(check="refusal_changes_nothing")


def shrink(match: Match, found: Disagreement) -> Disagreement:
    """Leave out moves for as long as the submission stays wrong in the same way."""
    by_refusal = found.check == "refusal_changes_nothing"
    replays = 0
    while not match.stopped:
        last_is_legal = _ends_legally(found.attempts, match.rules)
        for attempts in _shorter(found.attempts, match.rules, refusals=by_refusal):
            if _ends_legally(attempts, match.rules) != last_is_legal:
                continue
            if (replays := replays + 1) > MAX_REPLAYS:
                return found
            smaller = match.replay(attempts)
            if smaller and by_refusal:
                smaller = confirm(match, smaller)
            if smaller and smaller.check == found.check:
                found = smaller
                break
        else:
            break
    return found


def finding(found: Disagreement, rules: str) -> Finding:
    """The failure, with the moves as a player would write them and the board they lead to."""
    board, words = ChessBoard(rules=rules), []
    about_ending = found.check in ("checkmate", "winner")
    for attempt in found.attempts if about_ending else found.attempts[:-1]:
        before = board.position
        if board.make_move(attempt):
            plies = len(board.history)
            words.append((f"{(plies + 1) // 2}. " if plies % 2 else "") + before.san(attempt))
        else:
            words.append(f"({attempt[:2]}-{attempt[2:]} is tried and refused)")
    when = f"After {' '.join(words)}" if words else "In the opening position"
    return failed(f"{when}, {found.what} ({rules} rules).", board)


def _legal(attempts: Sequence[str], rules: str) -> list[str]:
    return list(filter(ChessBoard(rules=rules).make_move, attempts))


def _ends_legally(attempts: Sequence[str], rules: str) -> bool:
    return list(map(ChessBoard(rules=rules).make_move, attempts))[-1:] == [True]


def _shorter(attempts: Sequence[str], rules: str, *, refusals: bool) -> Iterator[list[str]]:
    """Shorter lists that end in the same attempt, the boldest cuts first."""
    before, last = list(attempts[:-1]), list(attempts[-1:])
    if refusals:
        played = list(map(ChessBoard(rules=rules).make_move, before))
        refused = [index for index, legal in enumerate(played) if not legal]
        for cut in _windows(len(refused)):
            dropped = set(refused[cut])
            yield [attempt for index, attempt in enumerate(before) if index not in dropped] + last
    for cut in _windows(len(before)):
        kept = before[: cut.start] + before[cut.stop :]
        yield (kept if refusals else _legal(kept, rules)) + last
    if not refusals and len(before) <= 40:  # Any move of White's with any of Black's.
        white, black = before[::2], before[1::2]
        for w, b in itertools.product(range(len(white)), range(len(black))):
            turns = itertools.zip_longest(white[:w] + white[w + 1 :], black[:b] + black[b + 1 :])
            kept = [move for turn in turns for move in turn if move]
            if _legal(kept, rules) == kept:
                yield kept + last


def _windows(length: int) -> Iterator[slice]:
    """The whole, its halves, its quarters and so on."""
    width = 1 << length.bit_length()
    while length and (width := width // 2):
        for start in range(0, length, width):
            yield slice(start, start + width)
