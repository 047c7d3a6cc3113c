"""Cuts a disagreement down to a short list of moves, and words it."""

import itertools
from collections.abc import Iterator, Sequence

from boardwright._native import ChessBoard

from .._findings import Fault, Sketch
from .attempts import SQUARES
from .referee import ABOUT_ENDINGS, Disagreement, Referee, written

MAX_REPLAYS = 250


def confirm(referee: Referee, found: Disagreement) -> Disagreement | None:
    """The disagreement as it shows on a new board, with nothing taken back.

    One that needs refused moves before it is the fault of a refusal.
    """
    # A test for checkmate may do harm of its own, so it is left out at first.
    for asking in (False, True):
        if clean := _without_refusals(referee, found, asking):
            return clean
        if again := _last(referee, found.attempts, found, asking):
            # An earlier attempt may have gone wrong first, and all by itself.
            alone = _without_refusals(referee, again, asking)
            return alone or again._replace(check="refusal_changes_nothing")
    return None


def _without_refusals(referee: Referee, found: Disagreement, asking: bool) -> Disagreement | None:
    legal = _legal(found.attempts[:-1], referee.rules)
    return _last(referee, [*legal, *found.attempts[-1:]], found, asking)


def _last(
    referee: Referee, attempts: Sequence[str], like: Disagreement, asking: bool
) -> Disagreement | None:
    """What goes wrong in these moves: for choice, something like that."""
    found = referee.replay(attempts, asking=asking)
    same = (each for each in found if each.fault.kind is like.fault.kind)
    return next(same, found[-1] if found and found[-1].check not in ABOUT_ENDINGS else None)


def shrink(referee: Referee, found: Disagreement) -> Disagreement:
    """Leave out moves for as long as the submission stays wrong in the same way."""
    rules, replays = referee.rules, 0
    by_refusal = found.check == "refusal_changes_nothing"
    while not referee.driver.program.timeouts:
        last_is_legal = _ends_legally(found.attempts, rules)
        for attempts in _shorter(found.attempts, rules, refusals=by_refusal):
            if _ends_legally(attempts, rules) != last_is_legal or not _is_set(referee, attempts):
                continue
            if (replays := replays + 1) > MAX_REPLAYS:
                return found
            smaller = _last(referee, attempts, found, asking=not by_refusal)
            if smaller and by_refusal:
                smaller = confirm(referee, smaller)
            if smaller and smaller.key == found.key and len(smaller.attempts) < len(found.attempts):
                found = smaller
                break
        else:
            break
    return found


def explained(referee: Referee, found: Disagreement) -> Fault:
    """The fault, with all that a student must do to repeat it."""
    quick = not referee.driver.program.timeouts and referee.endings.commands
    unasked = referee.replay(found.attempts, asking=False) if quick else [found]
    if any(each.fault.kind is found.fault.kind for each in unasked):
        return told(found, referee.rules)
    asked = (each.question.label for each in (referee.endings.mate, referee.endings.winner) if each)
    note = f" This happens when each move is followed by {' and '.join(dict.fromkeys(asked))}."
    return told(found, referee.rules, note)


def told(found: Disagreement, rules: str, note: str = "") -> Fault:
    """The fault, with the moves as a player would write them and the board that they lead to."""
    board, words = ChessBoard(rules=rules), []
    about_move = "move" in found.fault.evidence
    for attempt in found.attempts[:-1] if about_move else found.attempts:
        plies, spoken = len(board.history), written(attempt)
        if board.make_move(attempt):
            words.append(spoken if plies % 2 else f"{plies // 2 + 1}. {spoken}")
        else:
            words.append(f"({spoken} is tried and refused)")
    ends = [found.attempts[-1][at : at + 2] for at in (0, 2)] if about_move else []
    squares = [(8 - int(end[1]), ord(end[0]) - ord("a")) for end in ends if end in SQUARES]
    caption = f"The move {found.fault.evidence['move']}" if about_move else ""
    when = f"After {' '.join(words)}" if words else "In the opening position"
    return Fault(
        found.fault.kind,
        sketch=Sketch(board, squares, caption),
        when=when,
        note=note,
        **found.fault.evidence,
    )


def _is_set(referee: Referee, attempts: Sequence[str]) -> bool:
    """Whether the moves keep to what the course has set, and to turns if the caller must."""
    board = ChessBoard(rules=referee.rules)
    for attempt in attempts:
        piece = board.piece_at(attempt[:2])
        in_turn = referee.driver.keeps_turns or piece is None or piece.colour == board.turn
        nameable = piece is not None or not referee.driver.notation.needs_piece
        if not (in_turn and nameable and referee.attempts.allows(board, attempt)):
            return False
        board.make_move(attempt)
    return True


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
