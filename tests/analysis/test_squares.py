"""`visits` and `captures`, against the games themselves, played one by one."""

import pickle
import random

import chess
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import boardwright as bw
from boardwright.analysis import _squares
from support.games import ALL_KINDS
from support.turn_games import Nim, TicTacToe


def knight_moves(game):
    return [((move.row, move.column), False) for move in game.history]


def funky_moves(board):
    return [((move.row, move.column), move.captured is not None) for move in board.history]


def chess_moves(board):
    theirs = chess.Board(board.at(0).fen(), chess960=board.rules == "chess960")
    for move in map(chess.Move.from_uci, map(str, board.history)):
        captures, castles, mover = theirs.is_capture(move), theirs.is_castling(move), theirs.turn
        theirs.push(move)
        rank, file = divmod(theirs.king(mover) if castles else move.to_square, 8)
        yield (7 - rank, file), captures


def noughts_moves(game):
    return [(divmod(int(move), 3), False) for move in game.history]


MOVES = {
    bw.Game: knight_moves,
    bw.FunkyBoard: funky_moves,
    bw.ChessBoard: chess_moves,
    TicTacToe: noughts_moves,
}


def assert_counted(results, setup):
    visits, captures = np.zeros((2, *setup.to_numpy().shape), np.int64)
    for row in range(len(results)):
        moves = list(MOVES[type(setup)](results.game(row)))
        for square, captured in moves[len(moves) - results.length[row] :]:
            visits[square] += 1
            captures[square] += captured
    assert_array_equal(results.visits(), visits, strict=True)
    assert_array_equal(results.captures(), captures, strict=True)
    assert visits.sum() == results.length.sum() > 0


@pytest.mark.parametrize("kind", ALL_KINDS.values(), ids=ALL_KINDS)
def test_only_new_moves_count_in_every_game(kind, monkeypatch):
    monkeypatch.setattr(_squares, "_GAMES_A_STEP", 16)
    setup = kind.under_way()
    results = bw.simulate(setup, 40, seed=3, max_moves=90)
    assert_counted(results, setup)
    assert_array_equal(pickle.loads(pickle.dumps(results)).visits(), results.visits())


@pytest.mark.parametrize("name", ["knight", "changed knight", "chess", "tic-tac-toe"])
def test_the_moves_of_players_that_no_seed_repeats(name):
    def whim(game, rng):
        return random.choice(game.legal_moves())

    setup = ALL_KINDS[name].under_way()
    assert_counted(bw.simulate(setup, 15, players=(whim, whim), max_moves=70), setup)


def test_tokens_of_ones_own_and_of_many():
    class Jumper(bw.FunkyToken):
        def move(self, board):
            board.move_token(self, random.randrange(3), random.randrange(4))

    for token in (Jumper, bw.RandomToken):
        setup = bw.FunkyBoard(4)
        for column, symbol in enumerate("abcd"):
            setup.place_token(token(symbol), 0, column)
        results = bw.simulate(setup, 30)
        assert_counted(results, setup)
        assert results.captures().sum() == 3 * 30


@pytest.mark.parametrize(
    ("fen", "rules"),
    [
        ("r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", "standard"),
        ("1rk1r3/8/8/8/8/8/8/1RK3R1 b GBeb - 0 1", "chess960"),
    ],
)
def test_castling_ends_on_the_kings_square_and_en_passant_on_the_pawns(fen, rules):
    setup = bw.ChessBoard(fen, rules=rules)
    assert_counted(bw.simulate(setup, 300, seed=1, max_moves=2), setup)


def test_a_tournament_with_openings():
    players = {"a": bw.players.random, "b": bw.players.Search(1)}
    openings = [bw.ChessBoard(), bw.ChessBoard()]
    openings[1].push("e4", "d5", "exd5")
    played = bw.round_robin(openings, players, 4, max_moves=30)
    assert_counted(played.results("a", "b"), bw.ChessBoard())


class Tower(bw.TurnGame):
    """X and O take turns to cover the left square."""

    start = 0

    def moves_from(self, state, player):
        return ["cover"] if state < 3 else []

    def after(self, state, player, move):
        return state + 1

    def grid(self, state):
        return [".XOX"[state] + "#"]


@pytest.mark.parametrize("players", [None, (lambda game, rng: "cover",) * 2])
def test_a_move_of_ones_own_game_captures_what_it_covers(players):
    results = bw.simulate(Tower(), 5, players=players)
    assert (results.visits().tolist(), results.captures().tolist()) == ([[15, 0]], [[10, 0]])


@pytest.mark.parametrize("players", [None, (lambda game, rng: rng.choice(game.legal_moves()),) * 2])
def test_grids_of_numbers_and_grids_that_shrink(players):
    class Walk(Tower):
        def grid(self, state):
            return [[int(square == state) for square in range(4)]]

    class Heaps(Nim):
        def grid(self, state):
            return ["|" * size for size in state]

    walks = bw.simulate(Walk(), 5, players=players)
    assert (walks.visits().tolist(), walks.captures().sum()) == ([[0, 5, 5, 5]], 0)
    (heaps := Heaps()).make_move("2 3")
    taken = bw.simulate(heaps, 5, players=players).captures()
    assert taken.tolist() == [[5, 5, 5, 0, 0], [5, 5, 5, 5, 0], [5, 5, 0, 0, 0]]
    assert heaps.picture(heat=taken).svg != heaps.picture().svg


def test_what_cannot_be_counted_is_refused():
    class Growing(Tower):
        def grid(self, state):
            return ["X" * (state + 1)]

    with pytest.raises(bw.BoardwrightError, match="give it a method grid"):
        bw.simulate(Nim(), 2).visits()
    with pytest.raises(bw.RulesError, match="does not grow"):
        bw.simulate(Growing(), 2).visits()


def from_openings(*shapes, games=2):
    openings = [bw.Game(rows=rows, columns=columns) for rows, columns in shapes]
    players = {"a": bw.players.random, "b": bw.players.random}
    return bw.round_robin(openings, players, games, seed=1).results("a", "b")


@pytest.mark.parametrize("other", [(5, 5), (3, 3), (5, 4), (2, 8)])
@pytest.mark.parametrize("count", [bw.Results.visits, bw.Results.captures])
def test_openings_of_other_sizes_are_refused(count, other):
    with pytest.raises(bw.BoardwrightError, match=f"4 by 4 and {other[0]} by {other[1]}"):
        count(from_openings((4, 4), other))


def test_but_not_one_that_only_lacks_rows_or_was_never_played():
    assert from_openings((4, 4), (1, 4)).visits()[0, 3] >= 1
    assert from_openings((4, 4), (5, 5), games=1).visits()[3, 3] == 1


def test_counts_are_never_those_of_other_games():
    results = bw.simulate(bw.Game(), 50, seed=1)
    results._recipe = bw.simulate(bw.Game(), 50, seed=2)._recipe
    with pytest.raises(bw.BoardwrightError, match="went differently"):
        results.visits()
