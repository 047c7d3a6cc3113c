"""Reads an engine's "info" lines."""

import math
from collections.abc import Iterable
from contextlib import suppress

from boardwright._native import Move, Position
from boardwright.constants import WHITE
from boardwright.records import Evaluation, PrincipalVariation


def variations(answer: Iterable[list[str]], position: Position) -> list[PrincipalVariation]:
    """The last word on each of the engine's lines, best first. What is unreadable is skipped."""
    latest: dict[int, PrincipalVariation] = {}
    for words in answer:
        # "string" starts free text, which may hold any word.
        if words[0] != "info" or "string" in words or "pv" not in words:
            continue
        with suppress(ValueError, IndexError):
            rank, moves = _number(words, "multipv") or 1, _legal_moves(words, position)
            # A bound says only that the search of that depth was not finished.
            is_bound = "lowerbound" in words or "upperbound" in words
            if moves and not (is_bound and rank in latest):
                latest[rank] = PrincipalVariation(moves, _evaluation(words, position))
    by_move: dict[Move, PrincipalVariation] = {}
    for rank in sorted(latest):
        by_move.setdefault(latest[rank].moves[0], latest[rank])
    return list(by_move.values())


def _number(words: list[str], keyword: str) -> int | None:
    return int(words[words.index(keyword) + 1]) if keyword in words else None


def _evaluation(words: list[str], position: Position) -> Evaluation:
    # An engine scores from the mover's side.
    sign = 1 if position.turn is WHITE else -1
    depth, mate = _number(words, "depth"), _number(words, "mate")
    if mate is not None:
        return Evaluation(math.inf * (sign if mate > 0 else -sign), sign * mate, depth)
    return Evaluation(sign * int(words[words.index("cp") + 1]) / 100, None, depth)


def _legal_moves(words: list[str], position: Position) -> tuple[Move, ...]:
    moves = []
    for word in words[words.index("pv") + 1 :]:
        if not position.is_legal(word):
            break
        moves.append(position.parse_move(word))
        position = position.after(moves[-1])
    return tuple(moves)
