"""The exact chance of each length, against `simulate` and every path walked in fractions."""

import itertools
import pickle
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure

import boardwright as bw
from boardwright.players import perfect, random
from support.games import ALL_KINDS, place_demo_tokens
from support.turn_games import Graph, TicTacToe

SOLVABLE = {name: kind for name, kind in ALL_KINDS.items() if name != "chess"}


def walked(start, following, most):
    """`following` lists the equally likely states after one, and none at the end."""
    now, chances = {start: Fraction(1)}, []
    for _ in range(most + 1):
        later, ended = Counter(), 0
        for state, chance in now.items():
            options = following(state)
            ended += 0 if options else chance
            for option in options:
                later[option] += chance / len(options)
        now = later
        chances.append(float(ended))
    return chances


@pytest.mark.parametrize("players", list(itertools.product([perfect, random], repeat=2)))
@pytest.mark.parametrize("rules", [{}, {"moves": {"a": (2, 1), "b": (0, 1), "c": (1, 0)}}])
def test_the_knight(players, rules):
    def at(letters):
        game = bw.Game(rows=4, columns=5, **rules)
        assert all(map(game.make_move, letters))
        return game

    def following(letters):
        game = at(letters)
        moves = game.legal_moves()
        if moves and players[game.turn - 1] is perfect:
            moves = [perfect(game, None)]
        return [letters + move for move in moves]

    found = bw.exact(at("b"), players=players, lengths=9).length_probability
    assert found == pytest.approx(walked("b", following, 9), rel=1e-12, abs=0)


def test_three_tokens():
    squares = list(itertools.product(range(3), repeat=2))

    def following(tokens):
        (kind, (row, column)), *others = tokens
        reach = {"jump": 2, "step": 1}[kind]
        targets = [to for to in squares if 0 < max(abs(to[0] - row), abs(to[1] - column)) <= reach]
        moved = [(*(each for each in others if each[1] != to), (kind, to)) for to in targets]
        return moved if others else []

    board = bw.FunkyBoard(3)
    board.place_token(bw.MoveOneToken("a"), 0, 0)
    board.place_token(bw.RandomToken("b"), 0, 2)
    board.place_token(bw.MoveOneToken("c"), 2, 1)
    expected = walked((("step", (0, 0)), ("jump", (0, 2)), ("step", (2, 1))), following, 12)
    assert bw.exact(board, lengths=12).length_probability == pytest.approx(expected, abs=1e-15)


def test_tic_tac_toe_and_a_game_that_may_never_end():
    # Of the 9! orders of the squares, 1,440 * 4! have a line after five moves.
    found = bw.exact(TicTacToe(), lengths=10).length_probability
    assert found[:6] == pytest.approx([0] * 5 + [1440 * 24 / 362_880])
    assert (found.sum(), found[10]) == (pytest.approx(1), 0)
    edges = [[1, 2, 0], [], [3], [2]]
    found = bw.exact(Graph(edges), lengths=30).length_probability
    assert found == pytest.approx(walked(0, edges.__getitem__, 30), rel=1e-12)
    assert found.sum() == pytest.approx(0.5)


@pytest.mark.parametrize("kind", SOLVABLE.values(), ids=SOLVABLE)
def test_simulate_agrees(kind):
    setup, games = kind.under_way(), 40_000
    exact = bw.exact(setup, lengths=60).length_probability
    sampled = np.bincount(bw.simulate(setup, games, seed=1).length, minlength=61)[:61]
    # Dvoretzky, Kiefer and Wolfowitz: this gap has a chance of under one in a million.
    assert np.abs(np.cumsum(exact - sampled / games)).max() < np.sqrt(7.3 / games)
    assert not sampled[exact < 1e-15].any()


def test_the_mean_is_that_of_the_lengths_however_many_are_asked_for():
    board = bw.FunkyBoard(3)
    board.place_token(bw.RandomToken("a"), 0, 0)
    board.place_token(bw.RandomToken("b"), 1, 1)
    odds = bw.exact(board, lengths=1_000_000)
    assert odds.length_probability @ np.arange(1_000_001) == pytest.approx(odds.mean_length)
    assert odds.length_probability[1:4] == pytest.approx([1 / 8, 7 / 64, 49 / 512])


def test_they_are_found_only_if_asked_for_and_are_saved():
    assert pickle.loads(pickle.dumps(bw.exact(bw.Game()))).length_probability is None
    assert bw.exact(bw.Game(), lengths=0).length_probability.tolist() == [0]
    odds = bw.exact(bw.Game(), lengths=14)
    assert np.array_equal(
        pickle.loads(pickle.dumps(odds)).length_probability, odds.length_probability
    )


@pytest.mark.parametrize(("max_moves", "lengths"), [(None, 700), (100, 700), (None, 90), (None, 0)])
def test_the_line_of_a_plot_runs_over_the_tops_of_its_bars(max_moves, lengths):
    setup = place_demo_tokens(bw.FunkyBoard(5))
    results = bw.simulate(setup, 100_000, seed=2, max_moves=max_moves)
    axes = results.plot(Figure().subplots(), exact=bw.exact(setup, lengths=lengths))
    tops = Counter()
    for bar in axes.patches:
        tops[round(bar.get_center()[0], 3)] += bar.get_height()
    centres, shares = axes.lines[0].get_data()
    assert shares == pytest.approx([tops[centre] for centre in centres], abs=0.004)
    width = sorted(tops)[1] - sorted(tops)[0]
    assert list(centres) == [centre for centre in tops if centre + (width - 1) / 2 <= lengths]


def test_a_plot_says_what_it_needs():
    results = bw.simulate(bw.Game(), 10)
    with pytest.raises(bw.BoardwrightError, match=r"exact\(setup, lengths=n\)"):
        results.plot(exact=bw.exact(bw.Game()))
    with pytest.raises(bw.BoardwrightError, match="another game"):
        results.plot(exact=bw.exact(place_demo_tokens(bw.FunkyBoard(5)), lengths=3))
    with pytest.raises(TypeError, match="the Odds that exact"):
        results.plot(exact=True)
