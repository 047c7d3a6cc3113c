"""`compare`, against Newcombe's published intervals, and by how often its own hold the truth."""

import numpy as np
import pytest

import boardwright as bw
from boardwright.analysis._columns import Columns
from boardwright.analysis._comparison import differences
from boardwright.players import perfect, random


def difference(first, second, *, paired):
    """Of the first seat, given who won each game."""
    runs = [Columns(0, np.array(winners, np.int16), None, None) for winners in (first, second)]
    return differences(runs[0], "ab", runs[1], "ab", paired)["a"]


@pytest.mark.parametrize(
    ("first", "second", "interval"),
    [
        ((56, 70), (48, 80), (0.0524, 0.3339)),
        ((9, 10), (3, 10), (0.1705, 0.8090)),
        ((5, 56), (0, 29), (-0.0381, 0.1926)),
        ((0, 10), (0, 20), (-0.1611, 0.2775)),
    ],
)
def test_newcombes_own_examples(first, second, interval):
    """Statistics in Medicine 17 (1998), 873-890, method 10."""
    runs = ([1] * wins + [2] * (games - wins) for wins, games in (first, second))
    assert difference(*runs, paired=False)[1:] == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize("luck", ["own", "shared", "opposite"])
@pytest.mark.parametrize(
    ("rates", "games"),
    [((0.5, 0.4), (200, 200)), ((0.03, 0.1), (300, 100)), ((0.7, 0.7), (40, 50))],
)
def test_the_interval_holds_the_truth_95_times_in_100(rates, games, luck):
    rng, hits = np.random.default_rng(1), 0
    for _ in range(1000):
        ours, other = rng.random((2, max(games)))
        kept = rng.random(max(games)) < 0.8
        theirs = np.where(kept, {"own": other, "shared": ours, "opposite": 1 - ours}[luck], other)
        first, second = 2 - (ours < rates[0])[: games[0]], 2 - (theirs < rates[1])[: games[1]]
        _, low, high = difference(first, second, paired=luck != "own")
        hits += low <= rates[0] - rates[1] <= high
    assert 930 <= hits <= 985


@pytest.mark.parametrize("shift", [0, 1000])
def test_so_it_does_for_real_games_with_one_seed_or_two(shift):
    setups, players = [bw.Game(rows=3, columns=3), bw.Game(rows=3, columns=4)], (random, random)
    first, second = (bw.exact(setup, players=players).win_probability[0] for setup in setups)
    hits = 0
    for seed in range(400):
        one = bw.simulate(setups[0], 200, seed=seed, players=players, threads=1)
        other = bw.simulate(setups[1], 200, seed=seed + shift, players=players, threads=1)
        _, low, high = one.compare(other)["Player 1"]
        hits += low <= first - second <= high
    assert 368 <= hits <= 392


def test_seats_are_matched_by_name():
    def run(symbols):
        board = bw.FunkyBoard(3)
        for column, symbol in enumerate(symbols):
            board.place_token(bw.RandomToken(symbol), 0, column)
        return bw.simulate(board, 500, seed=1)

    one, other = run("abc"), run("ca")
    rates = one.summary().win_rate, other.summary().win_rate
    found = {name: estimate.value for name, estimate in one.compare(other).items()}
    assert found == {name: rates[0][name].value - rates[1][name].value for name in "ac"}
    with pytest.raises(bw.BoardwrightError, match="share no seat: they have a, b, c and x, y"):
        one.compare(run("xy"))
    with pytest.raises(TypeError, match="other must be Results"):
        one.compare(one.summary())


def test_runs_that_never_differ_still_leave_room_for_doubt():
    results = bw.simulate(bw.Game(), 100, seed=1, players=(perfect, random))
    value, low, high = results.compare(results)["Player 1"]
    assert low < value == 0 < high


def test_an_estimate_takes_a_format():
    estimate = bw.analysis.Estimate(0.3233, -0.02, 0.5)
    assert f"{estimate:.1%}" == "32.3% (-2.0% to 50.0%)"
    assert f"{estimate}" == repr(estimate)
