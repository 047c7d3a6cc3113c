import pickle
import random

import chess
import numpy as np
import pytest

import boardwright as bw
from boardwright.players import Search

RULES = ["standard", "chess960", "exam"]


def choices(search, game, seeds=40):
    return {game.san(search(game, seed)) for seed in range(seeds)}


@pytest.mark.parametrize(("rules", "games"), [("standard", 100), ("chess960", 20), ("exam", 20)])
def test_depth_three_mates_a_random_player(rules, games):
    fen = "bqnb1rkr/pppppppp/3n4/8/8/3N4/PPPPPPPP/BQNB1RKR w KQkq -"
    mates = 0
    for seed in range(games):
        board = bw.ChessBoard(fen if rules == "chess960" else None, rules=rules)
        colour = bw.BLACK if seed % 2 else bw.WHITE
        players = [None, Search(3)] if colour is bw.BLACK else [Search(3), None]
        mates += board.play(players=players, rng=seed) is colour
    assert mates >= 0.98 * games


def test_python_chess_agrees_that_its_games_end_in_mate():
    board, referee = bw.ChessBoard(), chess.Board()
    board.play(players=[Search(3), Search(1)], rng=1)
    for move in board.history:
        referee.push_uci(move.uci())
    assert referee.is_checkmate()
    assert referee.result() == "1-0"


@pytest.mark.parametrize("rules", RULES)
def test_it_mates_with_a_rook_against_a_king_that_resists(rules):
    board = bw.ChessBoard("8/8/8/4k3/8/8/8/R3K3 w - -", rules=rules)
    assert board.play(players=[Search(3)] * 2, rng=0, max_moves=100) is bw.WHITE


def test_it_sees_the_recapture_beyond_its_depth():
    defended = bw.Position("4k3/8/2p5/3p4/8/8/8/3QK3 w - -")
    assert "Qxd5" not in choices(Search(1), defended)
    assert choices(Search(1), bw.Position("4k3/8/8/3r4/8/8/8/3QK3 w - -")) == {"Qxd5"}


def test_it_takes_any_of_the_quickest_mates_and_nothing_else():
    position = bw.Position("k7/2K5/8/8/8/8/8/1Q6 w - -")
    mates = {position.san(m) for m in position.legal_moves() if position.after(m).is_checkmate()}
    assert len(mates) > 2
    assert choices(Search(4), position) == mates


def test_it_does_not_stalemate_a_lost_king():
    greedy = bw.Position("k7/8/1n6/8/8/8/8/1Q2K3 w - -")
    assert greedy.after("Qxb6").is_stalemate()
    assert "Qxb6" not in choices(Search(1), greedy)


def test_it_repeats_when_it_is_losing_and_not_when_it_is_winning():
    board = bw.ChessBoard("6k1/8/8/8/8/8/PPP5/1KR5 b - -")
    board.push("Kh8", "Rd1", "Kg8", "Rc1")
    assert "Kh8" not in choices(Search(1), board.position)
    assert choices(Search(1), board) == {"Kh8"}

    board = bw.ChessBoard("6k1/8/8/8/8/8/8/1KR5 w - -")
    board.push("Kb2", "Kh8", "Kb1", "Kg8")
    assert "Kb2" in choices(Search(1), board.position)
    assert "Kb2" not in choices(Search(1), board)


def test_it_moves_a_pawn_before_the_fifty_moves_are_up():
    fen = "7k/8/8/8/8/8/P7/KR6 w - - {} 90"
    assert not choices(Search(2), bw.Position(fen.format(0))) <= {"a3", "a4"}
    for clock in (99, 149):
        assert choices(Search(2), bw.Position(fen.format(clock))) <= {"a3", "a4"}
    assert not choices(Search(2), bw.Position(fen.format(99), rules="exam")) <= {"a3", "a4"}


@pytest.mark.parametrize(
    "generator", [bw.ChaCha, bw.JavaRandom, random.Random, np.random.default_rng]
)
def test_a_seed_gives_one_game_however_the_player_is_called(generator):
    search = Search(2)
    played, stepped, rng = bw.ChessBoard(), bw.ChessBoard(), generator(5)
    played.play(players=[search, search], rng=generator(5), max_moves=60)
    for _ in played.history:
        stepped.push(search(stepped, rng))
    assert played.history == stepped.history


def test_simulate_plays_in_rust_the_games_that_play_does():
    players = [Search(2), Search(nodes=300)]
    results = bw.simulate(bw.ChessBoard(), 6, players=players, seed=3, threads=2)
    for game in range(6):
        board = bw.ChessBoard()
        winner = board.play(players=players, rng=bw.ChaCha(3, stream=game))
        assert (winner or 0, len(board.history)) == (results.winner[game], results.length[game])


def test_ctrl_c_stops_every_thread_of_a_simulation(ctrl_c_soon):
    simulate = bw.simulate
    ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        simulate(bw.ChessBoard(), 4, players=[Search(64)] * 2, threads=2)


def test_seeds_give_different_games():
    games = set()
    for seed in range(20):
        board = bw.ChessBoard()
        board.play(players=[Search(2)] * 2, rng=seed, max_moves=30)
        games.add(board.history)
    assert len(games) == 20


def test_nodes_bound_a_search_of_any_depth():
    position = bw.Position("k7/8/2K5/8/8/8/8/7R w - -")
    assert choices(Search(64, nodes=1), position, 400) == {
        position.san(move) for move in position.legal_moves()
    }
    assert choices(Search(nodes=5000), position) == {"Kb6", "Kc7"}
    assert Search(nodes=20_000)(bw.Position(), 0) in bw.Position().legal_moves()


def test_a_board_full_of_queens_is_searched():
    rows = "qqqqqqrk/qqqqqqpp/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/PPQQQQQQ/KRQQQQQQ"
    position = bw.Position(f"{rows} w - -")
    assert position.san(Search(1)(position, 0)).startswith("Q")


def test_ctrl_c_stops_a_game_and_leaves_the_board_usable(ctrl_c_soon):
    board = bw.ChessBoard()
    ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        board.play(players=[Search(1), Search(64)])
    assert len(board.history) == 1
    assert board.make_move("e5")


def test_it_is_a_value_that_pickles():
    for search, text in [
        (Search(np.int8(3)), "Search(3)"),
        (Search(nodes=9), "Search(nodes=9)"),
        (Search(2, nodes=9), "Search(2, nodes=9)"),
    ]:
        copy = pickle.loads(pickle.dumps(search))
        assert (copy, hash(copy), repr(copy)) == (search, hash(search), text)
    assert (search.depth, search.nodes) == (2, 9)
    assert search != Search(2)
    restore, (version, *fields) = search.__reduce__()
    with pytest.raises(bw.BoardwrightError, match="format version 2"):
        restore(version + 1, *fields)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Search(), TypeError, "a depth, a number of nodes, or both"),
        (lambda: Search(0), bw.BoardwrightError, "depth must be from 1 to 64, not 0"),
        (lambda: Search(2.0), TypeError, "depth must be an integer"),
        (lambda: Search(nodes=-1), bw.BoardwrightError, "nodes must be from 1"),
        (lambda: Search(1)(bw.Game(), 0), TypeError, "a ChessBoard or a Position, not Game"),
        (lambda: bw.Game().play(players=[Search(1), None]), TypeError, "not Game"),
        (lambda: Search(1)(bw.Position(), "x"), TypeError, "rng must be"),
        (lambda: Search(1)(bw.Position("k7/2Q5/1K6/8/8/8/8/8 b - -"), 0), ValueError, "is over"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
