"""Cleans the squares on which a knight was sighted of those that were only tried."""

import itertools

from .referee import START, Referee, Visit
from .runs import Run


def path(run: Run, sightings: list[Visit]) -> list[Visit]:
    """The squares on which the knight came to stand, as far as the corner.

    It is not cut where else a round can end, since half of a move may pass such a square.
    """
    referee = run.referee
    visits = _without_trials(run, _before_reset(referee, sightings))
    if visits:
        visits = [*_unseen_opening(run, visits[0]), *visits]
    squares = [square for _, square in visits]
    if referee.corner in squares:
        return visits[: squares.index(referee.corner) + 1]
    if squares[-1:] == [START]:  # It is put back for the next game, a coordinate at a time.
        return visits[: -2 if len(squares) > 2 and 0 in squares[-2] else -1]
    return visits


def _before_reset(referee: Referee, sightings: list[Visit]) -> list[Visit]:
    """A game in which nothing is drawn, and which is then put back, would pass for a trial."""
    if sightings and sightings[-1][1] == START:
        for count in (2, 1):
            if len(sightings) > count and referee.is_end(sightings[-count - 1][1]):
                return sightings[:-count]
    return sightings


def _unseen_opening(run: Run, first: Visit) -> list[Visit]:
    """Player 1's first move, if the path begins after it."""
    referee, (time, square) = run.referee, first
    if referee.may_lead_on(START, square):
        return []
    leading = [opening for opening in referee.openings if square in referee.steps(opening)]
    letter = run.letter_between(run.start, time)
    leading.sort(key=lambda opening: referee.steps(opening)[square] != letter)
    return [(run.start, opening) for opening in leading[:1]]


def _without_trials(run: Run, sightings: list[Visit]) -> list[Visit]:
    """Leave out steps off the board and back, and steps that are made and taken back."""
    on_board = run.referee.on_board
    too_long = 2 * (run.referee.rows + run.referee.columns)  # Twice what any game can take.
    times, squares = [run.start], [START]
    for time, square in sightings:
        if len(squares) > too_long:
            break
        goes_further_off = False
        if not on_board(squares[-1]):
            goes_further_off = not on_board(square) and square != squares[-1]
            while not (goes_further_off or on_board(squares[-1])):
                del times[-1], squares[-1]
        if square == squares[-1]:
            continue
        if not goes_further_off and square in squares:
            kept = squares.index(square) + 1
            if not run.chance_between(times[kept], time):
                del times[kept:], squares[kept:]
                continue
        times.append(time)
        squares.append(square)
    return list(zip(times, squares, strict=True))[1:]


def retreats(referee: Referee, sightings: list[Visit]) -> int:
    """How often it goes back before the round ends, as a variable that looks ahead does."""
    squares = [START, *(square for _, square in sightings)]
    # A search reaches the end long before the round does.
    last = max((i for i, square in enumerate(squares) if referee.is_end(square)), default=None)
    steps = itertools.islice(itertools.pairwise(squares), last)
    return sum(square[0] < at[0] or square[1] < at[1] for at, square in steps)
