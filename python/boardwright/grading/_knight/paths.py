"""Cleans the squares on which a knight was sighted of those that were only tried."""

from .referee import CORNER, START, Visit, on_board, steps, winning_step
from .runs import Run

MAX_STEPS = 32
"""A game has at most 14 changes of a coordinate, so a path this long is already wrong."""


def path(run: Run, sightings: list[Visit]) -> list[Visit]:
    """The squares on which the knight came to stand, as far as the corner."""
    visits = _without_trials(run, sightings)
    opening = winning_step(START)
    if opening and visits and visits[0][1] in steps(opening):  # It begins after that move.
        visits = [(run.start, opening), *visits]
    squares = [square for _, square in visits]
    if CORNER in squares:
        return visits[: squares.index(CORNER) + 1]
    if squares[-1:] == [START]:  # It is put back for the next game, a coordinate at a time.
        return visits[: -2 if len(squares) > 2 and 0 in squares[-2] else -1]
    return visits


def _without_trials(run: Run, sightings: list[Visit]) -> list[Visit]:
    """Leave out steps off the board and back, and steps that are made and taken back."""
    visits = [(run.start, START)]
    for time, square in sightings:
        if len(visits) > MAX_STEPS:
            break
        if not on_board(visits[-1][1]):
            if not on_board(square) and visits[-1][1] != square:
                visits.append((time, square))
                continue
            while not on_board(visits[-1][1]):
                visits.pop()
        if square == visits[-1][1]:
            continue
        earlier = next((i for i, (_, seen) in enumerate(visits) if seen == square), None)
        if earlier is None or run.chance_between(visits[earlier + 1][0], time):
            visits.append((time, square))
        else:
            del visits[earlier + 1 :]
    return visits[1:]


def retreats(sightings: list[Visit]) -> int:
    """How often it goes back before it reaches the corner, as a variable that looks ahead does."""
    count, at = 0, START
    for _, square in sightings:
        if at == CORNER:
            break
        count += square[0] < at[0] or square[1] < at[1]
        at = square
    return count
