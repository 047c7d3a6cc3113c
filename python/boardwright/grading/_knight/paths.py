"""Turns the squares on which a knight was sighted into the moves that it made."""

import enum

from .referee import START, Visit, on_board, steps, winning_step
from .runs import Run

MAX_STEPS = 32
"""A game has at most 14 changes of a coordinate, so a path this long is already wrong."""


class Joining(enum.Enum):
    """When a change of one coordinate and then of the other, with no draw between, is one move."""

    THRIFTY = enum.auto()
    """As HOPEFUL, but two changes alone between two draws are a move for each player."""
    HOPEFUL = enum.auto()
    """Unless the first change alone is player 1's winning move."""
    ALWAYS = enum.auto()


def settled(run: Run, sightings: list[Visit]) -> list[Visit]:
    """Leave out steps that were only tried: off the board and back, or made and taken back."""
    path = [(run.start, START)]
    for time, square in sightings:
        if len(path) > MAX_STEPS:
            break
        if not on_board(path[-1][1]):
            if not on_board(square) and path[-1][1] != square:
                path.append((time, square))
                continue
            while not on_board(path[-1][1]):
                path.pop()
        if square == path[-1][1]:
            continue
        earlier = next((i for i, (_, seen) in enumerate(path) if seen == square), None)
        if earlier is None or run.draws_between(path[earlier + 1][0], time):
            path.append((time, square))
        else:
            del path[earlier + 1 :]
    return path[1:]


def joined(run: Run, visits: list[Visit], joining: Joining) -> list[Visit]:
    """The visits, with the two halves of each diagonal move made one."""
    moves: list[Visit] = []
    index = 0
    while index < len(visits):
        index += _is_half(run, moves, visits[index : index + 3], joining)
        moves.append(visits[index])
        index += 1
    return moves


def _is_half(run: Run, moves: list[Visit], coming: list[Visit], joining: Joining) -> bool:
    if len(coming) < 2:
        return False
    at = moves[-1][1] if moves else START
    (time, square), (later, after), *rest = coming
    if square not in ((at[0], after[1]), (after[0], at[1])) or run.draws_between(time, later):
        return False
    if joining is Joining.ALWAYS or not on_board(at):
        return True
    if len(moves) % 2 == 0:
        return square != winning_step(at)
    draws_next = bool(rest and run.draws_between(later, rest[0][0]))
    return not (joining is Joining.THRIFTY and draws_next and square in steps(at))
