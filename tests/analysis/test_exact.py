"""`exact` against fractions, a dense linear solve, the known figures and `simulate`."""

import itertools
import sys
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import boardwright as bw
from boardwright.players import Scripted, perfect, random
from support.children import run_child
from support.games import KINDS, snapshot
from support.runs import OwnDraws, any_move, board_of, crowd, own_demo

# For each movement: its token, and whether it may go so many rows and columns.
MOVEMENTS = {
    "K": (bw.MoveOneToken, lambda rows, columns: max(rows, columns) == 1),
    "+": (lambda s: bw.MoveOneToken(s, diagonals=False), lambda rows, columns: rows + columns == 1),
    "J": (bw.RandomToken, lambda rows, columns: rows + columns > 0),
    "S": (lambda s: bw.RandomToken(s, may_stay=True), lambda rows, columns: True),
}


def knight_odds(game, players):
    """Player 1's chance and the mean length, as fractions."""

    def steps(rows, columns):
        reached = [(rows - 1, columns - 1), (rows, columns - 1), (rows - 1, columns)]
        return [left for left in reached if min(left) >= 0]

    @cache
    def can_win(left):
        return not all(map(can_win, steps(*left)))

    @cache
    def odds(left, seat):
        if left == (0, 0):
            return Fraction(seat), Fraction(0)
        choices = steps(*left)
        if players[seat] is perfect:
            choices = [min(choices, key=can_win)]
        chances, lengths = zip(*(odds(choice, 1 - seat) for choice in choices), strict=True)
        return sum(chances) / len(choices), 1 + sum(lengths) / len(choices)

    row, column = game.position
    return odds((game.rows - 1 - row, game.columns - 1 - column), game.turn - 1)


def funky_odds(board, movements):
    """Each seat's chance and then the mean length, from one matrix over every reachable state."""
    squares, seats = list(itertools.product(range(board.size), repeat=2)), len(movements)
    states = [(tuple(token.position for token in board.tokens), board.tokens.index(board.turn))]
    numbers, steps, gains = {states[0]: 0}, [], []
    for number, (places, seat) in enumerate(states):
        (row, column), may_go = places[seat], MOVEMENTS[movements[seat]][1]
        targets = [to for to in squares if may_go(abs(to[0] - row), abs(to[1] - column))]
        gains.append([0.0] * seats + [1.0])
        for to in targets:
            after = [None if place == to else place for place in places]
            after[seat] = to
            waiting = [s % seats for s in range(seat + 1, seat + seats) if after[s % seats]]
            if not waiting:
                gains[number][seat] += 1 / len(targets)
                continue
            if (state := (tuple(after), waiting[0])) not in numbers:
                numbers[state] = len(states)
                states.append(state)
            steps.append((number, numbers[state], 1 / len(targets)))
    matrix = np.eye(len(states))
    for before, after, chance in steps:
        matrix[before, after] -= chance
    return np.linalg.solve(matrix, gains)[0]


def funky_board(size, movements, shuffle):
    squares = np.random.default_rng(shuffle).permutation(size * size)
    tokens = (MOVEMENTS[movement][0](str(seat)) for seat, movement in enumerate(movements))
    return board_of(size, *((t, *divmod(s, size)) for t, s in zip(tokens, squares, strict=False)))


def figures(odds):
    return [*odds.win_probability, odds.mean_length]


@pytest.mark.parametrize("players", list(itertools.product([perfect, random], repeat=2)), ids=str)
def test_the_knight_game_against_fractions(players):
    for rows, columns in [(1, 2), (5, 1), (2, 2), (3, 3), (3, 8), (8, 8), (9, 9), (30, 17)]:
        game = bw.Game(1, rows=rows, columns=columns)
        while game.winner is None:
            chance, length = knight_odds(game, players)
            expected = pytest.approx([chance, 1 - chance, length], abs=1e-12)
            assert figures(bw.exact(game, players=players)) == expected
            game.make_move(any_move(game, game.rng))


def test_the_known_figures():
    assert figures(bw.exact(bw.Game())) == [1, 0, pytest.approx(863 / 81, abs=1e-12)]
    demo = bw.exact(KINDS["funky"].new())
    assert demo.seats == ("@", "$", "&")
    assert demo.win_probability.round(6).tolist() == [0.333108, 0.330459, 0.336433]
    assert round(demo.mean_length, 4) == 72.4148
    assert demo.win_probability.sum() == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(
    ("size", "movements"),
    [
        *((size, a + b) for size in (2, 3, 4) for a in MOVEMENTS for b in MOVEMENTS),
        *((2, movements) for movements in ["+++", "K+S", "++++", "KKKK", "K+JS", "SJ+K"]),
        *((3, movements) for movements in ["JKJ", "+++", "S+K"]),
        (5, "K+"),
    ],
)
def test_the_funky_game_against_a_dense_solve(size, movements):
    board = funky_board(size, movements, shuffle=list(movements.encode()))
    assert figures(bw.exact(board)) == pytest.approx(funky_odds(board, movements), abs=1e-10)


@pytest.mark.parametrize("shuffle", range(3))
def test_the_funky_game_from_every_point_of_a_game(shuffle):
    board = funky_board(2, "S+KJ", shuffle)
    board.rng = bw.ChaCha(shuffle)
    while board.winner is None:
        before = snapshot(board)
        assert figures(bw.exact(board)) == pytest.approx(funky_odds(board, "S+KJ"), abs=1e-10)
        assert snapshot(board) == before
        board.step()


def test_two_jumpers_on_a_large_board_follow_the_geometric_law():
    others = 25**2 - 1
    first = others / (2 * others - 1)
    assert figures(bw.exact(crowd("ab", 25))) == pytest.approx([first, 1 - first, others], 1e-11)


@pytest.mark.parametrize(
    ("setup", "players"),
    [
        (bw.Game(), None),
        (bw.Game(rows=9, columns=9), None),
        (bw.Game(rows=20, columns=7), [random, random]),
        (KINDS["funky"].new(), None),
        (funky_board(6, "K+", 1), None),
        (funky_board(3, "K+JSK", 1), None),
    ],
)
def test_simulate_agrees_within_four_standard_errors(setup, players):
    odds = bw.exact(setup, players=players)
    results = bw.simulate(setup, 200_000, seed=1, players=players)
    samples = [results.winner == seat for seat in range(1, len(odds.seats) + 1)] + [results.length]
    for figure, sample in zip(figures(odds), samples, strict=True):
        assert abs(sample.mean() - figure) <= 4 * sample.std() / len(sample) ** 0.5


@pytest.mark.parametrize(
    ("tokens", "size"), [(2, 60), (2, 4096), (3, 15), (4, 8), (5, 5), (7, 3), (200, 100)]
)
def test_too_many_states_are_refused(tokens, size):
    symbols = [chr(0x4E00 + seat) for seat in range(tokens)]
    with pytest.raises(bw.BoardwrightError, match=f"{tokens} tokens on a board of {size} .* 25"):
        bw.exact(crowd(symbols, size))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
def test_a_chain_that_does_not_fit_in_memory_raises():
    code = """
        import resource
        from support.runs import crowd
        exact, board = bw.exact, crowd("ab", 40)
        with open("/proc/self/statm") as sizes:
            used = int(sizes.read().split()[0]) * resource.getpagesize()
        # Each of the solver's eight arrays takes 20 MB.
        for spare in (10, 30, 50, 110):
            resource.setrlimit(resource.RLIMIT_AS, (used + spare * 10**6, resource.RLIM_INFINITY))
            try:
                exact(board)
            except MemoryError as error:
                print(error)
    """
    assert run_child(code).count("not enough memory for exact odds") == 4


def test_captured_tokens_do_not_count_towards_the_limit():
    board = crowd("abcdefghi")
    for victim in board.tokens[2:]:
        board.move_token(board.tokens[0], *victim.position)
    assert figures(bw.exact(board)) == pytest.approx([7 / 15, 8 / 15, *[0] * 7, 8])


@pytest.mark.parametrize(
    ("setup", "players", "message"),
    [
        (own_demo(), None, "use simulate"),
        (OwnDraws(), None, "use simulate"),
        (bw.Game(), [any_move, None], "use simulate"),
        (bw.Game(), [Scripted("d"), None], "use simulate"),
        (bw.FunkyBoard(3), None, "no tokens"),
        (crowd("a"), None, "finished"),
    ],
)
def test_what_has_no_exact_odds_is_refused(setup, players, message):
    with pytest.raises(bw.BoardwrightError, match=message):
        bw.exact(setup, players=players)


def test_chess_is_refused():
    with pytest.raises(TypeError, match="a Game, a FunkyBoard or a TurnGame, not ChessBoard"):
        bw.exact(bw.ChessBoard())


def test_a_subclass_that_leaves_the_moves_alone_is_accepted():
    class Named(bw.RandomToken):
        name = "mine"

    board = board_of(3, (Named("a"), 0, 0), (Named("b"), 0, 1))
    assert figures(bw.exact(board)) == figures(bw.exact(crowd("ab")))
