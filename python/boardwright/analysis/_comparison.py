"""The difference between two runs' win rates."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from boardwright.analysis._columns import Columns
from boardwright.analysis._statistics import CHUNK, Estimate, tally, wilson_interval


def differences(
    first: Columns, seats: Sequence[str], second: Columns, others: Sequence[str], is_paired: bool
) -> dict[str, Estimate]:
    """By name. Paired runs have one seed, so their games of the same number share their luck."""
    places = {name: seat for seat, name in enumerate(others, 1)}
    ours, theirs = _in_common(first, second) if is_paired else (first.winner[:0], second.winner[:0])
    # The other run's winners under this run's numbers, with 0 for those that it lacks.
    own = {name: seat for seat, name in enumerate(seats, 1)}
    renamed = np.array([0, *(own.get(name, 0) for name in others)], np.int16)
    both: Counter[int] = Counter()
    for start in range(0, len(ours), CHUNK):
        some = ours[start : start + CHUNK]
        both += tally(some[some == renamed[theirs[start : start + CHUNK]]])
    wins, shared = (tally(first.winner), tally(second.winner)), (tally(ours), tally(theirs))
    overlap = len(ours) / math.sqrt(len(first) * len(second))
    return {
        name: _newcombe_interval(
            wilson_interval(wins[0][seat], len(first)),
            wilson_interval(wins[1][other], len(second)),
            overlap * _correlation(len(ours), shared[0][seat], shared[1][other], both[seat]),
        )
        for name, seat in own.items()
        if (other := places.get(name))
    }


def _in_common(first: Columns, second: Columns) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """The winners of the games whose numbers both runs have."""
    if first.numbers is None and second.numbers is None:
        start = max(first.first, second.first)
        ours, theirs = first.winner[start - first.first :], second.winner[start - second.first :]
        return ours[: len(theirs)], theirs[: len(ours)]
    numbers, others = ([*map(run.number, range(len(run)))] for run in (first, second))
    _, rows, other_rows = np.intersect1d(numbers, others, return_indices=True)
    return first.winner[rows], second.winner[other_rows]


def _correlation(games: int, ours: int, theirs: int, both: int) -> float:
    """Of winning here and winning there, with Newcombe's correction, which keeps it under 1."""
    spread = ours * (games - ours) * theirs * (games - theirs)
    excess = games * both - ours * theirs
    corrected = excess if excess < 0 else max(excess - games / 2, 0)
    return corrected / math.sqrt(spread) if spread else 0.0


def _newcombe_interval(first: Estimate, second: Estimate, correlation: float) -> Estimate:
    """The difference of two rates, from the margin of their Wilson intervals on each side."""

    def margin(one: float, other: float) -> float:
        return math.sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    difference = first.value - second.value
    return Estimate(
        difference,
        difference - margin(first.value - first.low, second.high - second.value),
        difference + margin(first.high - first.value, second.value - second.low),
    )
