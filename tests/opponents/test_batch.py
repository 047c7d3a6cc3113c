import copy
import itertools
import pickle

import chess
import numpy as np
import pytest
from pettingzoo.classic.chess import chess_utils

import boardwright as bw

PROMOTIONS = "r3k2r/1P4P1/8/3pP3/2n5/8/1p4p1/R3K2R w KQkq d6"
SHUFFLED = "1r2k1r1/p6p/8/8/8/8/P6P/1R2K1R1 w GBgb -"


def random_actions(batch, rng):
    return np.array([rng.choice(np.flatnonzero(mask)) for mask in batch.action_mask()])


def play(batch, *rounds):
    for moves in rounds:
        answer = batch.step(batch.encode_moves(moves.split()))
    return answer


def histories(batch):
    return [board.history for board in batch]


@pytest.mark.parametrize(
    ("fen", "rules"), [(None, "standard"), (PROMOTIONS, "standard"), (SHUFFLED, "chess960")]
)
def test_actions_are_numbered_as_in_pettingzoo(fen, rules):
    batch, rng = bw.ChessBatch(6, fen=fen, rules=rules, max_moves=50), np.random.default_rng(0)
    for _ in range(100):
        for board, mask in zip(batch, batch.action_mask(), strict=True):
            theirs, position = (
                chess.Board(board.fen(), chess960=rules == "chess960"),
                board.position,
            )
            actions = chess_utils.legal_moves(theirs)
            assert list(np.flatnonzero(mask)) == sorted(actions)
            assert np.array_equal(position.action_mask(), mask)
            for action in actions:
                uci = chess_utils.action_to_move(theirs, action, board.turn - 1).uci()
                assert position.decode_action(action).uci() == uci
                assert position.encode_move(uci) == action
        batch.step(random_actions(batch, rng))


@pytest.mark.parametrize("rules", ["standard", "exam"])
def test_it_plays_the_games_that_boards_would(rules):
    fen, limit = "k7/8/1K6/8/8/8/3P4/2Q5 w - -", 60
    batch, rng = bw.ChessBatch(24, fen=fen, rules=rules, max_moves=limit), np.random.default_rng(1)
    boards, seen = [bw.ChessBoard(fen, rules=rules) for _ in batch], set()
    for _ in range(300):
        actions = random_actions(batch, rng)
        moves = batch.decode_actions(actions)
        rewards, done = batch.step(actions)
        for game, (board, move) in enumerate(zip(boards, moves, strict=True)):
            board.push(move)
            cut_off = bw.Termination.MOVE_LIMIT if len(board.history) == limit else 0
            ending = board.outcome().termination if board.outcome() else cut_off
            assert batch.termination[game] == ending
            assert (rewards[game], done[game]) == (board.is_checkmate(), bool(ending))
            seen.add(ending)
            boards[game] = board.at(0) if ending else board
        assert np.array_equal(batch.to_planes(), [board.to_planes() for board in boards])
        assert list(batch.turn) == [board.turn for board in boards]
    assert {bw.Termination.CHECKMATE, bw.Termination.STALEMATE, bw.Termination.MOVE_LIMIT} < seen


def test_the_reward_is_the_movers_and_a_finished_game_starts_again():
    batch = bw.ChessBatch(2)
    rewards, done = play(batch, "f3 e4", "e5 e5", "g4 d4", "Qh4# d5")
    assert (rewards.dtype, rewards.tolist()) == (np.float32, [1, 0])
    assert (done.dtype, done.tolist()) == (bool, [True, False])
    assert [len(moves) for moves in histories(batch)] == [0, 4]
    batch.reset()
    assert (histories(batch), batch.termination.tolist()) == ([(), ()], [0, 0])


def test_repetition_ends_a_game_and_is_then_forgotten():
    batch = bw.ChessBatch(1)
    for _ in range(2):
        ends = [play(batch, move)[1][0] for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 4]
        assert ends == [False] * 15 + [True]
        assert batch.termination[0] == bw.Termination.FIVEFOLD_REPETITION


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (0, "game 2: action 0 leaves the board"),
        (4, "game 2: action 4 is not legal: .*a2 is in the way"),
        (-1, "game 2: an action is from 0 to 4671, not -1"),
        (4672, "game 2: an action is from 0 to 4671, not 4672"),
        (2**80, "game 2: an action is from 0 to 4671"),
    ],
)
def test_an_illegal_action_names_its_game_and_changes_nothing(action, message):
    batch, e4 = bw.ChessBatch(4), bw.Position().encode_move("e4")
    with pytest.raises(bw.IllegalMoveError, match=message):
        batch.step([e4, e4, action, e4])
    assert histories(batch) == [()] * 4


def test_actions_may_be_any_integers():
    batch = bw.ChessBatch(2)
    actions = batch.encode_moves(["e4", bw.Move.from_uci("g1f3")])
    strided = np.repeat(actions, 2)[::2]
    for given in (actions.astype(np.uint16), actions.astype(">i4"), strided, iter(actions)):
        assert [move.uci() for move in batch.decode_actions(given)] == ["e2e4", "g1f3"]


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, bool])
def test_buffers_are_overwritten_and_handed_back(dtype):
    batch = bw.ChessBatch(2)
    for method, fresh_dtype in [(batch.action_mask, np.int8), (batch.to_planes, np.uint8)]:
        fresh = method()
        out = np.ones(fresh.shape, dtype)
        assert method(out=out) is out
        assert np.array_equal(out, fresh)
        assert fresh.dtype == fresh_dtype
    out = np.ones(2, np.float32), np.ones(2, dtype)
    rewards, done = batch.step(batch.encode_moves(["e4", "d4"]), out=out)
    assert rewards is out[0]
    assert done is out[1]
    assert not np.any(out)


@pytest.mark.parametrize(
    ("done", "error", "message"),
    [
        ([False, False], TypeError, "out must be a numpy array, not list"),
        (np.zeros(2), TypeError, "bool, int8 or uint8, not float64"),
        (np.zeros(3, bool), bw.BoardwrightError, r"shape \(2,\), not \(3,\)"),
        (np.zeros(4, bool)[::2], bw.BoardwrightError, "C-contiguous"),
        (np.frombuffer(bytes(2), bool), bw.BoardwrightError, "writable"),
    ],
)
def test_a_wrong_buffer_is_refused_before_any_move(done, error, message):
    batch = bw.ChessBatch(2)
    with pytest.raises(error, match=message):
        batch.step(batch.encode_moves(["e4", "d4"]), out=(np.zeros(2, np.float32), done))
    assert histories(batch) == [(), ()]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda _: bw.ChessBatch(0), bw.BoardwrightError, "n must be from 1 to 262144, not 0"),
        (lambda _: bw.ChessBatch(10**12), bw.BoardwrightError, "n must be from 1"),
        (lambda _: bw.ChessBatch(1, max_moves=0), bw.BoardwrightError, "max_moves must be from 1"),
        (lambda _: bw.ChessBatch(1, fen="k7/8/K7/8/8/8/8/8 w - -"), ValueError, "not yet over"),
        (lambda batch: batch.step([1]), bw.BoardwrightError, "2 actions, one a game, not 1"),
        (lambda batch: batch.step(itertools.count()), bw.BoardwrightError, "at most 2"),
        (lambda batch: batch.step(np.zeros(2)), TypeError, "an integer, not float"),
        (lambda batch: batch.step(np.zeros((2, 1), int)), TypeError, "an integer, not list"),
        (lambda batch: batch.step(np.int64(7)), TypeError, "actions must be a sequence"),
        (lambda batch: batch.step([877] * 2, out=1), TypeError, "a pair of arrays"),
        (lambda batch: batch.encode_moves("e4"), TypeError, "moves must be a sequence"),
        (lambda batch: batch.encode_moves(["e4", "e5"]), bw.IllegalMoveError, "game 1: "),
        (lambda batch: batch[2], IndexError, "no game 2 in a batch of 2"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call(bw.ChessBatch(2))


def test_a_game_taken_out_is_a_copy():
    batch = bw.ChessBatch(2)
    play(batch, "e4 d4")
    batch[-1].push("d5")
    assert batch[-1].history == batch[1].history == (bw.Move.from_uci("d2d4"),)


def test_a_copy_keeps_everything_and_is_independent():
    batch = bw.ChessBatch(2, rules="exam", max_moves=5)
    play(batch, "f3 e4", "e5 e5", "g4 d4", "Qh4# d5")
    for twin in (pickle.loads(pickle.dumps(batch)), copy.copy(batch), copy.deepcopy(batch)):
        assert (repr(twin), histories(twin)) == (repr(batch), histories(batch))
        assert twin.termination.tolist() == [bw.Termination.CHECKMATE, 0]
        play(twin, "e4 a3")
        assert twin.termination.tolist() == [0, bw.Termination.MOVE_LIMIT]
    assert len(batch[1].history) == 4


def test_a_saved_state_is_checked():
    restore, (version, (fen, rules, limit, _)) = bw.ChessBatch(1).__reduce__()
    with pytest.raises(bw.BoardwrightError, match="format version 2"):
        restore(version + 1, ())
    for games in ([], [("e2e5", 0)], [("", 99)], [("f2f3 e7e5 g2g4 d8h4", 0)]):
        with pytest.raises(bw.BoardwrightError, match="damaged"):
            restore(version, (fen, rules, limit, games))
