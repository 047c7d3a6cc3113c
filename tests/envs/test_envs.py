import pickle
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.classic.chess import chess as their_chess
from pettingzoo.test import api_test, seed_test

import boardwright as bw
from boardwright.envs import GymnasiumEnv, PettingZooEnv
from boardwright.players import Scripted, Search

SETUPS = [bw.ChessBoard(), bw.ChessBoard(rules="exam"), bw.Game(), bw.Game(rows=3, columns=5)]


def action(env, move):
    return env.game.position.encode_move(move)


@pytest.mark.filterwarnings("ignore:Observation space for each", "ignore:Action mask numpy array")
@pytest.mark.parametrize("setup", SETUPS, ids=repr)
def test_pettingzoo_accepts_it(setup):
    api_test(PettingZooEnv(setup, max_moves=200, render_mode="ansi"), num_cycles=150)
    seed_test(lambda: PettingZooEnv(setup), num_cycles=50)


@pytest.mark.filterwarnings("ignore:.*not having a spec")
@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize(
    ("setup", "opponent"),
    [
        (bw.ChessBoard(), Search(1)),
        (bw.ChessBoard(), None),
        (bw.Game(), bw.players.perfect),
        (bw.Game(), lambda game, rng: rng.choice(game.legal_moves())),
    ],
)
def test_gymnasium_accepts_it(setup, opponent, seat):
    check_env(GymnasiumEnv(setup, opponent, seat=seat, render_mode="ansi"))


def test_it_keeps_step_with_pettingzoos_own_chess():
    ours, theirs = PettingZooEnv(bw.ChessBoard()), their_chess.raw_env()
    theirs.reset()
    game = bw.ChessBoard()
    assert game.play(players=[None, Search(1)], rng=3) is bw.BLACK
    for move in game.history:
        assert ours.agent_selection == theirs.agent_selection
        seen, wanted = ours.last()[0], theirs.last()[0]
        assert np.array_equal(seen["action_mask"], wanted["action_mask"])
        from_own_side = theirs.board if theirs.board.turn else theirs.board.mirror()
        assert np.array_equal(seen["observation"], bw.Position(from_own_side.fen()).to_planes())
        chosen = action(ours, move)
        ours.step(chosen)
        theirs.step(chosen)
    assert ours.rewards == theirs.rewards == {"player_0": -1, "player_1": 1}
    assert ours.terminations == theirs.terminations
    assert ours.infos["player_0"] == {"termination": bw.Termination.CHECKMATE}


def test_an_illegal_action_forfeits_with_the_reason():
    env = PettingZooEnv(bw.Game(rows=1, columns=4))
    env.step(1)
    env.step(2)
    assert env.rewards == {"player_0": 0, "player_1": -1}
    assert env.infos["player_1"] == {
        "termination": bw.Termination.FORFEIT,
        "reason": "'b' cannot be played from (0, 1)",
    }
    for _ in env.agent_iter():
        env.step(None)
    with pytest.raises(bw.BoardwrightError, match="call reset"):
        env.step(1)


def test_the_move_limit_truncates_and_episodes_start_from_the_setup():
    setup = bw.ChessBoard()
    setup.push("e4")
    env = PettingZooEnv(setup, max_moves=1)
    setup.push("c5")
    for _ in range(2):
        assert env.agent_selection == "player_1"
        env.step(action(env, "e5"))
        assert env.last()[1:] == (0, False, True, {"termination": bw.Termination.MOVE_LIMIT})
        env.reset()


@pytest.mark.parametrize(
    ("seat", "script", "moves", "reward"), [(1, "e5 Qh4", "f3 g4", -1), (2, "f3 g4", "e5 Qh4", 1)]
)
def test_the_opponent_replies_and_the_agent_is_rewarded(seat, script, moves, reward):
    env = GymnasiumEnv(bw.ChessBoard(), Scripted(script), seat=seat)
    env.reset()
    steps = [env.step(action(env, move))[1:4] for move in moves.split()]
    assert steps == [(0, False, False), (reward, True, False)]
    with pytest.raises(bw.BoardwrightError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("setup", [bw.ChessBoard(), bw.Game(rows=30, columns=30)], ids=repr)
def test_the_seed_decides_the_opponents_moves_in_a_copy_too(setup):
    def history(seed):
        env = GymnasiumEnv(setup)
        seen, _ = env.reset(seed=seed)
        env = pickle.loads(pickle.dumps(env))
        for _ in range(8):
            seen, *_ = env.step(seen["action_mask"].argmax())
        return env.game.history

    assert history(1) == history(1) != history(2)


def test_a_game_lost_before_the_agents_first_move_ends_at_its_first_step():
    env = GymnasiumEnv(bw.Game(rows=2, columns=2), bw.players.perfect, seat=2)
    env.reset()
    assert env.step(0)[1:3] == (-1, True)


def test_the_opponents_fault_is_raised_and_ends_the_episode():
    env = GymnasiumEnv(bw.ChessBoard(), Scripted("Ke7"))
    env.reset()
    with pytest.raises(bw.IllegalMoveError, match="Black"):
        env.step(action(env, "e4"))
    with pytest.raises(bw.BoardwrightError, match="call reset"):
        env.step(action(env, "e5"))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: PettingZooEnv(bw.FunkyBoard(3)), TypeError, "a Game, not FunkyBoard"),
        (lambda: PettingZooEnv(bw.ChessBoard("k7/8/K7/8/8/8/8/8 w - -")), ValueError, "not yet"),
        (lambda: PettingZooEnv(bw.Game(), render_mode="human"), ValueError, "'ansi' or None"),
        (lambda: PettingZooEnv(bw.Game(), max_moves=0), ValueError, "max_moves must be from 1"),
        (lambda: PettingZooEnv(bw.Game()).step(-1), ValueError, "from 0 to 2, not -1"),
        (lambda: PettingZooEnv(bw.Game()).step("d"), TypeError, "an integer, not str"),
        (lambda: PettingZooEnv(bw.Game()).step(None), TypeError, "not None"),
        (lambda: GymnasiumEnv(bw.Game(), "perfect"), TypeError, "opponent must be a callable"),
        (lambda: GymnasiumEnv(bw.Game(), seat=0), ValueError, "seat must be from 1 to 2"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_each_library_is_needed_only_by_its_own_class():
    script = """
import sys
sys.modules["pettingzoo"] = None
import boardwright as bw
bw.envs
assert "gymnasium" not in sys.modules
bw.envs.GymnasiumEnv(bw.Game())
import pydoc
assert "class GymnasiumEnv" in pydoc.plain(pydoc.render_doc(bw.envs))
bw.envs.PettingZooEnv
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr.endswith("needs pettingzoo. Install it with: pip install pettingzoo\n")
