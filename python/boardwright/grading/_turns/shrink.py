"""Cuts a disagreement down to a short list of moves, and words it."""

import itertools
from collections.abc import Iterator, Sequence

from .._findings import Fault
from .referee import OF_MOVES, B, Disagreement, Referee

MAX_REPLAYS = 250


def confirm(referee: Referee[B], found: Disagreement) -> Disagreement | None:
    """The disagreement as it shows on a new board, with nothing taken back.

    One that needs refused moves before it is the fault of a refusal.
    """
    # A question about the ending may do harm of its own, so it is left out at first.
    for asking in (False, True):
        if clean := _without_refusals(referee, found, asking):
            return clean
        if again := _last(referee, found.attempts, found, asking):
            # An earlier attempt may have gone wrong first, and all by itself.
            alone = _without_refusals(referee, again, asking)
            return alone or again._replace(check="refusal_changes_nothing")
    return None


def _without_refusals(
    referee: Referee[B], found: Disagreement, asking: bool
) -> Disagreement | None:
    legal = _legal(referee, found.attempts[:-1])
    return _last(referee, [*legal, *found.attempts[-1:]], found, asking)


def _last(
    referee: Referee[B], attempts: Sequence[str], like: Disagreement, asking: bool
) -> Disagreement | None:
    """What goes wrong in these moves: for choice, something like that."""
    found = referee.replay(attempts, asking=asking)
    same = (each for each in found if each.fault.kind is like.fault.kind)
    return next(same, found[-1] if found and found[-1].check in OF_MOVES else None)


def shrink(referee: Referee[B], found: Disagreement) -> Disagreement:
    """Leave out moves for as long as the submission stays wrong in the same way."""
    replays = 0
    by_refusal = found.check == "refusal_changes_nothing"
    while not referee.driver.program.timeouts:
        last_is_legal = _ends_legally(referee, found.attempts)
        for attempts in _shorter(referee, found.attempts, refusals=by_refusal):
            if _ends_legally(referee, attempts) != last_is_legal or not referee.is_set(attempts):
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


def explained(referee: Referee[B], found: Disagreement) -> Fault:
    """The fault, with all that a student must do to repeat it."""
    quick = not referee.driver.program.timeouts and referee.questions
    unasked = referee.replay(found.attempts, asking=False) if quick else [found]
    if any(each.fault.kind is found.fault.kind for each in unasked):
        return told(referee, found)
    asked = " and ".join(dict.fromkeys(referee.labels))
    note = f" This happens when each move is followed by {asked}."
    return told(referee, found, note)


def told(referee: Referee[B], found: Disagreement, note: str = "") -> Fault:
    """The fault, with the moves as a player would write them and the board that they lead to."""
    last = found.attempts[-1] if "move" in found.fault.evidence else None
    before = found.attempts if last is None else found.attempts[:-1]
    return Fault(
        found.fault.kind,
        sketch=referee.sketch(referee.board_after(before), last),
        when=referee.recital(before),
        note=note,
        **found.fault.evidence,
    )


def _legal(referee: Referee[B], attempts: Sequence[str]) -> list[str]:
    return list(filter(referee.new_board().make_move, attempts))


def _ends_legally(referee: Referee[B], attempts: Sequence[str]) -> bool:
    return list(map(referee.new_board().make_move, attempts))[-1:] == [True]


def _shorter(
    referee: Referee[B], attempts: Sequence[str], *, refusals: bool
) -> Iterator[list[str]]:
    """Shorter lists that end in the same attempt, the boldest cuts first."""
    before, last = list(attempts[:-1]), list(attempts[-1:])
    if refusals:
        played = list(map(referee.new_board().make_move, before))
        refused = [index for index, legal in enumerate(played) if not legal]
        for cut in _windows(len(refused)):
            dropped = set(refused[cut])
            yield [attempt for index, attempt in enumerate(before) if index not in dropped] + last
    for cut in _windows(len(before)):
        kept = before[: cut.start] + before[cut.stop :]
        yield (kept if refusals else _legal(referee, kept)) + last
    if not refusals and len(before) <= 40:  # Any move of one player's with any of the other's.
        first, second = before[::2], before[1::2]
        for a, b in itertools.product(range(len(first)), range(len(second))):
            turns = itertools.zip_longest(first[:a] + first[a + 1 :], second[:b] + second[b + 1 :])
            kept = [move for turn in turns for move in turn if move is not None]
            if _legal(referee, kept) == kept:
                yield kept + last


def _windows(length: int) -> Iterator[slice]:
    """The whole, its halves, its quarters and so on."""
    width = 1 << length.bit_length()
    while length and (width := width // 2):
        for start in range(0, length, width):
            yield slice(start, start + width)
