"""`perfect` and `winning_squares` against every line of play."""

import functools
import itertools
from fractions import Fraction

import numpy as np
import pytest

import boardwright as bw

STEPS = {"d": (1, 1), "r": (0, 1), "b": (1, 0)}


@functools.cache
def mover_wins(rows_left, columns_left):
    return any(
        not mover_wins(rows_left - down, columns_left - right)
        for down, right in STEPS.values()
        if down <= rows_left and right <= columns_left
    )


def rounds(game, chance=Fraction(1)):
    """Every finished round of `perfect` against any player 2, with its chance."""
    if game.winner:
        yield game, chance
        return
    moves = [bw.players.perfect(game, game.rng)] if game.turn == 1 else game.legal_moves()
    for move in moves:
        branch = game.copy()
        assert branch.make_move(move)
        yield from rounds(branch, chance / len(moves))


def test_player_one_wins_against_every_line_of_play():
    played = list(rounds(bw.Game()))
    assert {game.winner for game, _ in played} == {1}
    assert len(played) == 63
    assert sum(len(game.history) * chance for game, chance in played) == Fraction(863, 81)


SHAPES = list(itertools.product(range(1, 10), repeat=2))[1:]


def test_winning_squares_equal_brute_force():
    for rows, columns in [*SHAPES, (40, 33)]:
        squares = bw.Game(rows=rows, columns=columns).winning_squares()
        expected = [[mover_wins(down, right) for right in range(columns)] for down in range(rows)]
        assert squares.dtype == bool
        assert np.array_equal(squares, np.flip(expected))


def test_perfect_wins_on_every_board_that_can_be_won():
    for rows, columns in SHAPES:
        if rows % 2 == 0 or columns % 2 == 0:
            assert {game.winner for game, _ in rounds(bw.Game(rows=rows, columns=columns))} == {1}


@pytest.mark.parametrize(("rows", "columns", "first"), [(7, 7, "d"), (1, 5, "r"), (5, 1, "b")])
def test_on_a_lost_board_it_takes_the_first_legal_move_and_really_loses(rows, columns, first):
    game = bw.Game(rows=rows, columns=columns)
    assert game.play(players=[bw.players.perfect] * 2) == 2
    assert game.history[0].move == first


def test_on_a_lost_board_it_takes_the_win_that_it_is_handed():
    game = bw.Game(rows=5, columns=5)
    assert game.play(players=(None, lambda game, rng: game.legal_moves()[-1])) == 1
    assert {bw.Game(seed, rows=5, columns=5).play() for seed in range(60)} == {1, 2}
