"""Elo ratings from a cross table, by the Bradley-Terry model with a draw as half a win."""

import math

import numpy as np
from numpy.typing import NDArray

from boardwright.analysis._statistics import Estimate, Z

_Matrix = NDArray[np.float64]

_ELO_A_UNIT = 400 / math.log(10)
_TOLERANCE = 1e-10
_MOST_STEPS = 200


def elo_ratings(wins: _Matrix, draws: _Matrix, anchor: tuple[int, float] | None) -> list[Estimate]:
    """`wins[i, j]` counts i's wins over j. Their mean is 0, unless one player's rating is given."""
    count = len(wins)
    # Each player gets one more game, half won and half lost and shared among all the opponents.
    # Without it, one that never loses would have no finite rating.
    wins = wins + (1 - np.eye(count)) / (2 * (count - 1))
    games, points = wins + wins.T + draws, wins + draws / 2

    strength = np.zeros(count)
    for _ in range(_MOST_STEPS):
        expected = 1 / (1 + np.exp(strength - strength[:, None]))
        spread = games * expected * expected.T
        inverse = _inverse(_laplacian(spread))
        step = inverse @ (points - games * expected).sum(axis=1)
        # Newton's method, in steps short enough that it cannot overshoot.
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < _TOLERANCE:
            break

    # A draw varies less than a win or a loss. One game's worth is always left, to be cautious.
    variance = np.maximum(spread - draws / 4, spread / np.maximum(games, 1))
    index, rating = anchor or (None, 0)
    relative = np.eye(count) - (1 / count if index is None else np.eye(count)[index])
    influence = relative @ inverse
    errors = np.sqrt(np.maximum(np.diag(influence @ _laplacian(variance) @ influence.T), 0))
    values, margins = rating + _ELO_A_UNIT * relative @ strength, Z * _ELO_A_UNIT * errors
    pairs = zip(values.tolist(), margins.tolist(), strict=True)
    return [Estimate(value, value - margin, value + margin) for value, margin in pairs]


def _laplacian(weights: _Matrix) -> _Matrix:
    laplacian: _Matrix = np.diag(weights.sum(axis=1)) - weights
    return laplacian


def _inverse(laplacian: _Matrix) -> _Matrix:
    """Its pseudo-inverse. Only differences of strength matter, so it has no other."""
    return np.linalg.inv(laplacian + 1 / len(laplacian)) - 1 / len(laplacian)
