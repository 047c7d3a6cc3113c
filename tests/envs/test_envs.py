import functools
import pickle
import subprocess
import sys

import chess
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.classic.chess import chess as their_chess
from pettingzoo.test import api_test, render_test, seed_test
from PIL import Image

import boardwright as bw
from boardwright.envs import GymnasiumEnv, PettingZooEnv
from boardwright.players import Scripted, Search

SETUPS = [bw.ChessBoard(), bw.ChessBoard(rules="exam"), bw.Game(), bw.Game(rows=3, columns=5)]
IDS = {"boardwright/Chess-v0": bw.ChessBoard(), "boardwright/Knight-v0": bw.Game()}


def action(env, move):
    return env.game.position.encode_move(move)


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@pytest.mark.filterwarnings("ignore:Observation space for each", "ignore:Action mask numpy array")
@pytest.mark.parametrize("setup", SETUPS, ids=repr)
def test_pettingzoo_accepts_it(setup):
    api_test(PettingZooEnv(setup, max_moves=200, render_mode="ansi"), num_cycles=150)
    seed_test(lambda: PettingZooEnv(setup), num_cycles=50)
    render_test(functools.partial(PettingZooEnv, setup))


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


@pytest.mark.parametrize("kind", [bw.ChessBoard, bw.Game])
@pytest.mark.parametrize(("moves", "answer"), [(True, None), (False, True)])
def test_a_move_counts_if_it_was_made_whatever_make_move_answers(kind, moves, answer):
    class Own(kind):
        def make_move(self, move):
            if moves:
                super().make_move(move)
            return answer

    env = PettingZooEnv(Own())
    env.step(env.last()[0]["action_mask"].argmax())
    assert env.rewards == {"player_0": 0 if moves else -1, "player_1": 0}
    assert env.terminations["player_0"] is not moves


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
        (lambda: PettingZooEnv(bw.Game(), render_mode=1), TypeError, "a str or None, not int"),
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
bw.envs.GymnasiumEnv(bw.Game())
import pydoc
assert "class GymnasiumEnv" in pydoc.plain(pydoc.render_doc(bw.envs))
bw.envs.PettingZooEnv
"""
    assert run(script).stderr.endswith(
        "needs pettingzoo. Install it with: pip install pettingzoo\n"
    )


def test_without_gymnasium_the_module_imports_and_the_class_says_what_to_install():
    script = """
import sys
sys.modules["gymnasium"] = None
import boardwright.envs
boardwright.envs.GymnasiumEnv
"""
    wanted = "GymnasiumEnv needs gymnasium. Install it with: pip install gymnasium\n"
    assert run(script).stderr.endswith(wanted)


def test_a_new_process_finds_the_ids_through_the_module_and_not_before():
    script = """
import sys
import boardwright
assert "gymnasium" not in sys.modules
import gymnasium
print(gymnasium.make("boardwright.envs:boardwright/Chess-v0").action_space)
assert "pettingzoo" not in sys.modules
"""
    done = run(script)
    assert (done.stdout, done.stderr) == ("Discrete(4672)\n", "")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", IDS)
def test_an_id_makes_the_usual_game(name):
    env = gymnasium.make(name).unwrapped
    assert repr(env.game) == repr(IDS[name])
    check_env(env)
    assert gymnasium.make(type(env.spec).from_json(env.spec.to_json())).spec.id == name


def test_an_id_takes_the_arguments_of_the_class():
    setup = bw.Game(rows=1, columns=9)
    env = gymnasium.make(
        "boardwright/Knight-v0", setup=setup, opponent=Scripted("r r"), seat=2, max_moves=3
    )
    assert env.reset()[0]["observation"].tolist() == [[0, 1, 0, 0, 0, 0, 0, 0, 0]]
    assert env.step(setup.moves.index("r"))[1:4] == (0, False, True)


@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("name", IDS)
def test_masks_keep_a_vector_of_games_legal_from_one_episode_to_the_next(name, mode):
    processes = {"context": "spawn"} if mode == "async" else {}
    envs = gymnasium.make_vec(name, 2, mode, processes, max_moves=20)
    rng, endings = np.random.default_rng(0), []
    try:
        envs.reset(seed=1)
        for _ in range(50):
            masks = np.stack(envs.call("action_masks"))
            *_, info = envs.step((rng.random(masks.shape) * masks).argmax(axis=1))
            if "termination" in info:
                endings.extend(info["termination"][info["_termination"]])
    finally:
        envs.close()
    assert len(endings) >= 8
    assert bw.Termination.FORFEIT not in endings


@pytest.mark.parametrize("seat", [1, 2])
def test_action_masks_are_the_agents_legal_moves_through_wrappers(seat):
    env = gymnasium.make("boardwright/Chess-v0", seat=seat, max_moves=120)
    action_masks = env.get_wrapper_attr("action_masks")
    seen, info = env.reset(seed=seat)
    env.action_space.seed(seat)
    while "termination" not in info:
        mask, position = action_masks(), env.unwrapped.game.position
        assert mask.dtype == bool
        assert np.array_equal(mask, seen["action_mask"])
        moves = {position.decode_action(number).uci() for number in np.flatnonzero(mask)}
        assert moves == {move.uci() for move in chess.Board(position.fen()).legal_moves}
        # A model's `predict` gives an array with no dimensions.
        seen, *_, info = env.step(np.array(env.action_space.sample(seen["action_mask"])))
    assert not action_masks().any()


def test_the_knight_game_has_an_action_for_each_of_its_moves():
    moves = {"a": (0, 1), "b": (1, 0), "c": (0, 3), "d": (1, 2)}
    env = GymnasiumEnv(bw.Game(rows=2, columns=3, moves=moves))
    env.reset()
    assert env.action_masks().tolist() == [True, True, False, True]
    assert env.step(3)[1:3] == (1, True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", IDS)
def test_rgb_array_is_the_picture_of_the_game(name, tmp_path):
    env = gymnasium.make(name, render_mode="rgb_array")
    seen, _ = env.reset(seed=1)
    first = env.render()
    env.step(int(seen["action_mask"].argmax()))
    second = env.render()
    env.unwrapped.game.picture(theme="light").save(tmp_path / "game.png")
    # Its corners are round, and clear in the file.
    saved = np.asarray(Image.open(tmp_path / "game.png").convert("RGB"))
    assert (second.dtype, second.shape) == (np.uint8, first.shape)
    assert np.array_equal(second[6:-6], saved[6:-6])
    assert not np.array_equal(first, second)


def test_only_rendering_needs_the_extra_since_make_vec_env_asks_for_images_unbidden(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    env = GymnasiumEnv(bw.Game(), render_mode="rgb_array")
    env.reset()
    env.step(0)
    with pytest.raises(ModuleNotFoundError, match="pip install resvg-py"):
        env.render()


@pytest.mark.parametrize("mode", ["svg", ""])
@pytest.mark.parametrize("kind", [GymnasiumEnv, PettingZooEnv])
def test_a_wrong_render_mode_is_a_boardwright_error(kind, mode):
    with pytest.raises(bw.BoardwrightError, match=f"'ansi', 'rgb_array' or None, not '{mode}'"):
        kind(bw.Game(), render_mode=mode)


@pytest.mark.parametrize("mode", ["human", "ansi", None])
@pytest.mark.parametrize(
    ("make", "played"),
    [
        (PettingZooEnv, ["e4"]),
        (functools.partial(GymnasiumEnv, opponent=Scripted("e5")), ["e4", "e5"]),
    ],
)
def test_human_prints_every_board_and_ansi_returns_it(make, played, mode, capsys):
    start, board = bw.ChessBoard(), bw.ChessBoard()
    for move in played:
        board.push(move)
    env = make(start, render_mode=mode)
    env.reset()
    env.step(action(env, "e4"))
    assert env.render() == (str(board) if mode == "ansi" else None)
    printed = f"{start}\n\n{board}\n\n{board}\n\n"
    assert capsys.readouterr().out == (printed if mode == "human" else "")
