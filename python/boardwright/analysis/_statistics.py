"""Counts and confidence intervals, in little memory however many games there are."""

import math
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# The normal quantile of a two-sided 95% interval.
Z = 1.959963984540054

# numpy counts in 64-bit integers, which for a whole column would take eight bytes a game more.
CHUNK = 1 << 20


class Estimate(NamedTuple):
    """A measured value, and the ends of its 95% confidence interval."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        """With a format such as `.1%`, it is written like `32.3% (32.0% to 32.6%)`."""
        return "{} ({} to {})".format(*(format(each, spec) for each in self)) if spec else str(self)


def wilson_interval(successes: float, trials: int) -> Estimate:
    """A rate with Wilson's interval, which stays sound at 0% and 100%."""
    if not trials:
        return Estimate(math.nan, 0.0, 1.0)
    rate, slack = successes / trials, Z**2 / trials
    centre = (rate + slack / 2) / (1 + slack)
    margin = math.sqrt(slack * (rate * (1 - rate) + slack / 4)) / (1 + slack)
    low = 0.0 if successes == 0 else centre - margin
    high = 1.0 if successes == trials else centre + margin
    return Estimate(rate, low, high)


def mean_interval(counts: Counter[int]) -> Estimate:
    """The mean of the counted values, with the normal interval. One value gives no interval."""
    trials = counts.total()
    mean = sum(value * count for value, count in counts.items()) / trials
    squares = sum((value - mean) ** 2 * count for value, count in counts.items())
    margin = Z * math.sqrt(squares / (trials - 1) / trials) if trials > 1 else math.nan
    return Estimate(mean, mean - margin, mean + margin)


def percentage(rate: float, digits: int) -> str:
    """A rate as text, which is 0% only for never and 100% only for always."""
    step = 10.0 ** -(digits + 2)
    if 0 < rate < step:
        return f"<{step:.{digits}%}"
    if 1 - step < rate < 1:
        return f">{1 - step:.{digits}%}"
    return f"{rate:.{digits}%}"


def quantile(counts: Counter[int], share: float) -> int:
    """The least value with at least this share of the counts at or below it."""
    values = sorted(counts)
    running = np.cumsum([counts[value] for value in values])
    return values[int(np.searchsorted(running, share * running[-1]))]


def tally(column: NDArray[np.integer[Any]]) -> Counter[int]:
    """How often each value occurs in a column that has no negative ones."""
    counts: Counter[int] = Counter()
    for start in range(0, len(column), CHUNK):
        chunk = column[start : start + CHUNK]
        if chunk.max() < CHUNK:
            bins = np.bincount(chunk)
            values, found = np.flatnonzero(bins), bins[bins > 0]
        else:
            values, found = np.unique(chunk, return_counts=True)
        counts.update(dict(zip(values.tolist(), found.tolist(), strict=True)))
    return counts
