"""Asks of a program in which no knight was confirmed whether it simulates anything.

Failing to find a knight proves nothing, so each fault here rests on something that was seen.
"""

import bisect
from collections import Counter
from collections.abc import Sequence
from typing import Any

from .._findings import Fault
from .._program import Program
from .faults import Faults
from .pieces import fewest_moves, paths_shown, varies, walks
from .readings import grids
from .runs import Run, places, seeded_first
from .variables import Reading

_FEW_VALUES = 4
"""A variable with no more values than this may be a flag or a player."""


def no_game(program: Program, readings: Sequence[Reading], sample: Sequence[Run]) -> Fault | None:
    """What shows that the draws move no knight."""
    runs = seeded_first(run for run in sample if run.seen_whole)
    if len(runs) < len(sample) or program.unwatched or any(run.answer.error for run in runs):
        return None
    # With the same letters in every game, there is nothing to tell a knight by.
    if len({run.picked for run in runs}) == 1 and runs[0].picks:
        return None
    if not all(map(is_idle, runs)):
        if not varies(runs[0].referee) or _lasts_like_the_game(runs) or _may_hold_a_square(runs):
            return None
        if any(walks(reading, runs[0]) for reading in readings):
            return None
    return Fault(Faults.NOTHING_IS_SIMULATED, places=places(program, runs[0].last_site))


def doubt(program: Program) -> Fault:
    """Why the game could not be seen."""
    unwatched = " and ".join(map(str, program.unwatched[:2]))
    because = (
        unwatched and f" It could not watch the code at {unwatched}, which is its own failing."
    )
    return Fault(Faults.KNIGHT_NOT_FOUND, because=because)


def is_idle(run: Run) -> bool:
    """Whether nothing is drawn and no variable changes, as under no rules a game can be played."""
    changes = (series[-1][0] for name, series in run.series.items() if name != "#print")
    printed = len(run.series.get("#print", ()))
    return not run.outcomes and max(changes, default=-1) < run.start and printed <= 1


def _lasts_like_the_game(runs: Sequence[Run]) -> bool:
    """Whether letters are picked for just as long as a real game needs them, seen or not."""
    referee = runs[0].referee
    has_choice = referee.has_choice
    spare: set[int] = set()
    for run in runs:
        square, used = referee.openings[0], 0
        while has_choice(square) and used < len(run.letters):
            if reached := referee.after(square, run.letters[used][1]):
                square = next(iter(referee.winning_steps(reached)), reached)
            used += 1
        if has_choice(square):
            return False
        if referee.is_end(square):  # It came to the end with no forced move.
            spare.add(len(run.letters) - used)
    return len(spare) == 1 and len({len(run.letters) for run in runs}) > 1


def _may_hold_a_square(runs: Sequence[Run]) -> bool:
    """Whether the variables are more than counters, the draws themselves and one running total."""
    referee = runs[0].referee
    # The constructor is not watched, and these draws are enough for it to have played.
    if any(run.draws_before(-1) >= max(referee.fewest_choices, 1) for run in runs):
        return True
    if any(paths_shown(grid, runs) > min(len(referee.moves), 3) for grid in grids(runs)):
        return True
    names = dict.fromkeys(name for run in runs for name in run.series)
    totals = [name for name in names if _depends_on_the_past(name, runs)]
    # One total can be told from a square only if it is known how games last and end.
    foreseen = referee.one_strategy and len(referee.ends) == 1 and all(referee.changes)
    return len(totals) > foreseen or any(_converges(name, runs) for name in totals)


def _depends_on_the_past(name: str, runs: Sequence[Run]) -> bool:
    """Whether a variable differs between games at the same draw, and is no mere copy of draws."""
    histories = sorted((_history(name, run) for run in runs), key=len)
    if all(history == histories[-1][: len(history)] for history in histories):
        return False
    values = {value for history in histories for _, value in history}
    copies = all(
        _copies_the_draws(value, run) for run in runs for _, value in run.series.get(name, ())
    )
    return len(values) > _FEW_VALUES and not copies


def _history(name: str, run: Run) -> list[tuple[int, Any]]:
    """A variable's values, each with the number of draws before it."""
    return [
        (bisect.bisect(run.draw_times, time), value) for time, value in run.series.get(name, ())
    ]


def _copies_the_draws(value: object, run: Run) -> bool:
    if isinstance(value, str):
        return value in run.referee.moves or run.picked.startswith(value)
    return value in run.drawn


def _converges(name: str, runs: Sequence[Run]) -> bool:
    """Whether it changes with each move and mostly ends on one value, as a square does."""
    series = [run.series.get(name, []) for run in runs]
    enough = fewest_moves(runs[0].referee)
    endings = Counter(values[-1][1] for values in series if len(values) >= enough)
    return 2 * max(endings.values(), default=0) > len(runs)
