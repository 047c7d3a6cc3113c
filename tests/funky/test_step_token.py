"""`StepToken`, against a model of its draws and a Markov chain that is written out in full."""

import itertools
import math
import random

import numpy as np
import pytest

import boardwright as bw
from support.games import Draws, plain


def board_of(size, *tokens, rng=None):
    board = bw.FunkyBoard(size, rng)
    for token, square in tokens:
        board.place_token(token, *square)
    return board


def random_board(seed, tokens, sizes):
    rng = random.Random(seed)
    size = rng.choice(sizes)
    squares = rng.sample(list(itertools.product(range(size), repeat=2)), tokens)

    def token(symbol):
        steps = [(rng.randint(-3, 3), rng.randint(-3, 3)) for _ in range(rng.randint(0, 6))]
        return bw.StepToken(symbol, steps + steps[:1], wrap=rng.random() < 0.5)

    return board_of(size, *zip(map(token, "abc"), squares, strict=False), rng=seed)


def landings(token, square, size):
    """Where each step leads, or None for one that is drawn again."""
    ends = [(square[0] + down, square[1] + right) for down, right in token.steps]
    if token.wrap:
        return [end if end != square else None for end in ((a % size, b % size) for a, b in ends)]
    return [end if min(end) >= 0 and max(end) < size else None for end in ends]


def successors(board, state):
    turn, squares = state
    ends = [end for end in landings(board.tokens[turn], squares[turn], board.size) if end]
    for end in ends or [squares[turn]]:
        moved = [None if square == end else square for square in squares]
        moved[turn] = end
        order = [*range(turn + 1, len(moved)), *range(turn + 1)]
        yield next(seat for seat in order if moved[seat]), tuple(moved)


def chain_odds(board):
    states = [(0, tuple(token.position for token in board.tokens))]
    index, moves = {states[0]: 0}, {}
    for state in states:
        if sum(map(bool, state[1])) > 1:
            moves[state] = list(successors(board, state))
            for reached in moves[state]:
                if index.setdefault(reached, len(states)) == len(states):
                    states.append(reached)
    live = {state for state in states if state not in moves}
    while more := {s for s in moves if s not in live and live.intersection(moves[s])}:
        live |= more
    matrix = np.eye(len(states))
    for state in live & moves.keys():
        for reached in moves[state]:
            matrix[index[reached], index[state]] -= 1 / len(moves[state])
    visits = np.linalg.solve(matrix, np.eye(len(states))[0])
    chances = np.zeros(len(board.tokens))
    for state in index.keys() - moves.keys():
        chances[state[0]] += visits[index[state]]
    return chances, sum(visits[index[s]] for s in moves) if len(live) == len(states) else math.inf


def test_it_draws_as_the_model_does_in_rust_and_in_python():
    for seed in range(200):
        board, rng = random_board(seed, 2, range(2, 9)), bw.ChaCha(seed)
        slow, whole = board.copy(), board.copy()
        for _ in range(30):
            if slow.winner:
                break
            token = slow.turn
            ends = landings(token, token.position, slow.size)
            end = None if any(ends) else token.position
            while not end:
                end = ends[rng.next_int(len(ends))]
            slow.step()
            assert token.position == end
        whole.play(max_moves=30)
        assert plain(whole.history) == plain(slow.history)
        assert whole.rng.next_long() == slow.rng.next_long() == rng.next_long()
        assert bw.simulate(board, 1, seed=seed, max_moves=30).length[0] == len(slow.history)


@pytest.mark.parametrize(("tokens", "sizes", "cases"), [(2, (2, 3, 4), 150), (3, (2, 3), 40)])
def test_exact_odds_are_the_whole_chains(tokens, sizes, cases):
    kinds = set()
    for seed in range(cases):
        board = random_board(seed, tokens, sizes)
        chances, length = chain_odds(board)
        odds = bw.exact(board)
        assert odds.win_probability == pytest.approx(chances, abs=1e-9), board.tokens
        assert odds.mean_length == pytest.approx(length, rel=1e-9), board.tokens
        kinds.add((math.isinf(length), chances.sum() > 0.01))
    assert {(False, True), (True, False)} <= kinds


def test_a_game_that_ends_only_sometimes_has_odds_that_add_up_to_less_than_one():
    once = bw.StepToken("a", [(0, 2), (2, 0)]), (1, 0)
    odds = bw.exact(board_of(4, once, (bw.StepToken("b", []), (1, 2))))
    assert [*odds.win_probability, odds.mean_length] == pytest.approx([0.5, 0, math.inf])
    assert "may never end" in str(odds)
    assert str(odds).split()[-2:] == ["nobody", "0.500000000"]


def test_tokens_that_march_in_step_are_solved():
    fast, slow = bw.StepToken("a", [(1, 1)], wrap=True), bw.StepToken("b", [(0, 0)])
    board = board_of(17, (fast, (0, 0)), (slow, (16, 16)))
    odds = bw.exact(board)
    assert [*odds.win_probability, odds.mean_length] == pytest.approx([1, 0, 31])


def test_a_game_that_cannot_end_is_cut_off():
    board = board_of(3, (bw.StepToken("a", []), (0, 0)), (bw.StepToken("b", [(3, 0)]), (1, 1)))
    assert set(bw.simulate(board, 3).termination) == {bw.Termination.MOVE_LIMIT}
    board.rng = Draws()
    assert board.play(max_moves=9) is None


def test_the_compass_is_move_one_token():
    compass = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
    lengths = [
        bw.simulate(board_of(6, (make("a"), (0, 0)), (make("b"), (5, 4))), 500, seed=1).length
        for make in (bw.MoveOneToken, lambda symbol: bw.StepToken(symbol, compass))
    ]
    assert np.array_equal(*lengths)


def test_exact_shows_its_progress(capsys):
    tokens = [(bw.MoveOneToken("a"), (0, 0)), (bw.MoveOneToken("b"), (5, 5))]
    shares = []
    board_of(20, *tokens)._odds_(None, None, shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[-1] <= 1
    bw.exact(bw.Game(), progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("steps", "error", "message"),
    [
        ((0, 1), TypeError, "a step must be a sequence, not int"),
        ([(0, 1, 2)], bw.BoardwrightError, "at most 2 items"),
        ([(0, 0.5)], TypeError, "right in a step must be an integer"),
        (None, TypeError, "steps must be a sequence"),
    ],
)
def test_what_is_no_list_of_steps_is_refused(steps, error, message):
    with pytest.raises(error, match=message):
        bw.StepToken("s", steps)
