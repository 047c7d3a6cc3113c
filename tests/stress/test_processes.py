"""Ctrl-C, threads, forks and exits, in child processes so that a hang or a crash is a failure."""

import json
import os

import pytest

from support.children import run_child
from support.submissions import hand_in

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and interval timers")

SET_UP = """
    kings = bw.ChessBoard("k7/8/8/8/8/8/8/K7 w - -", rules="exam")
    wide = bw.FunkyBoard(4096, 1)
    wide.place_token(bw.MoveOneToken("a"), 0, 0)
    wide.place_token(bw.MoveOneToken("b"), 4095, 4095)
    spread = bw.FunkyBoard(14)
    for row, symbol in enumerate("abc"):
        spread.place_token(bw.MoveOneToken(symbol), row, 0)
    GAME = b"[Round \\"1\\"] 1. e4 e5 *\\n"
    deep = bw.players.Search(30)

    import collections, functools, io, itertools, os

    class Endless:
        # A file that is read without running Python code, which would notice Ctrl-C itself.
        def __init__(self, text):
            self.read = functools.partial(next, itertools.repeat(text * 1000))
"""

# Each would go on for many seconds, and most for hours.
LONG_CALLS = [
    "bw.Position().perft(12)",
    "bw.Position().perft(12, threads=3)",
    "kings.play(max_moves=10**9)",
    "bw.Position().find_mate(30)",
    "bw.ChessBoard().play(players=[bw.players.Search(30)] * 2)",
    "wide.play(max_moves=10**9)",
]
# CPython 3.11 aborts at exit if a daemon thread is in Python code called from Rust.
LONG_CALLS_INTO_PYTHON = [
    "kings.play(max_moves=10**9, players=[lambda *turn: bw.players.random(*turn)] * 2)",
    "bw.simulate(bw.ChessBoard(), 10**7, threads=3)",
    "bw.simulate(bw.ChessBoard(), 2, players=[deep, deep], threads=2)",
    "bw.exact(spread)",
    "bw.round_robin(bw.ChessBoard(), [deep, bw.players.random], 100, threads=2)",
    "bw.round_robin(kings, [lambda *turn: bw.players.random(*turn)] * 2, 10**4)",
    "bw.envs.GymnasiumEnv(bw.ChessBoard(), deep, seat=2).reset()",
    "collections.deque(bw.pgn.read(Endless(GAME)), 0)",
    "list(bw.pgn.read(Endless(b'{ a comment without an end'), on_error='skip'))",
    "bw.pgn.table(Endless(GAME), threads=1)",
    "bw.pgn.table(Endless(GAME), threads=3)",
    "bw.pgn.write(itertools.repeat(kings), os.devnull)",
]

# Each uses threads, or is the kind of call that might.
PARALLEL_CALLS = [
    "bw.Position().perft(5, threads=3)",
    "bw.simulate(bw.Game(), 10**5, seed=1, threads=3).length.sum()",
    "bw.round_robin(bw.Game(), [bw.players.random] * 2, 10**4, seed=1, threads=3)",
    "bw.pgn.table(io.BytesIO(GAME * 10**5), threads=3).plies.sum()",
]


@pytest.fixture(scope="module")
def interrupted():
    """The exit code and output of each call, in a fork of its own, so that imports are shared."""
    code = f"""
        import faulthandler, json, pickle, signal, sys, tempfile
        bw.simulate, bw.pgn, bw.envs.GymnasiumEnv

        def interrupt(call):
            faulthandler.dump_traceback_later(20, exit=True)
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            try:
                exec(call, globals())
            except KeyboardInterrupt:
                assert wide.winner is None
                assert pickle.loads(pickle.dumps(kings)).fen() == kings.fen()
                assert wide.copy().tokens[0].position == wide.tokens[0].position
                print("stopped")

        ends = {{}}
        for call in {LONG_CALLS + LONG_CALLS_INTO_PYTHON}:
            with tempfile.TemporaryFile("w+") as output:
                if os.fork() == 0:
                    os.dup2(output.fileno(), 1)
                    os.dup2(output.fileno(), 2)
                    sys.exit(interrupt(compile(call, "call", "exec")))
                status = os.waitstatus_to_exitcode(os.wait()[1])
                output.seek(0)
                ends[call] = status, output.read()
        print(json.dumps(ends))
    """
    return json.loads(run_child(SET_UP, code, timeout=600))


@posix_only
@pytest.mark.parametrize("call", LONG_CALLS + LONG_CALLS_INTO_PYTHON)
def test_ctrl_c_stops_a_long_call_and_leaves_whole_moves(interrupted, call):
    assert interrupted[call] == [0, "stopped\n"]


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "grade('knight', path, timeout=600)",
        "grade_class('knight', path.parent, timeout=600)",
        "Submission('knight', path, timeout=600).new('Game', None)",
    ],
)
def test_ctrl_c_stops_the_grader_and_the_submission(call, tmp_path):
    pid_file = tmp_path / "pid"
    hangs = f"import os, threading; print(os.getpid(), file=open({str(pid_file)!r}, 'w', 1))"
    hangs += "; threading.Event().wait()"
    path = hand_in(tmp_path / "class", "knight/marker.py", {"self.rng = rng": hangs})
    code = f"""
        import os, signal
        from pathlib import Path
        from boardwright.grading import *
        path, pid_file = Path({str(path)!r}), Path({str(pid_file)!r})

        def interrupt_once_it_hangs(*_):
            if pid_file.exists() and pid_file.read_text():
                signal.setitimer(signal.ITIMER_REAL, 0)
                raise KeyboardInterrupt

        signal.signal(signal.SIGALRM, interrupt_once_it_hangs)
        signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
        try:
            {call}
        except KeyboardInterrupt:
            print("stopped")
    """
    assert run_child(code, timeout=60) == "stopped"
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid_file.read_text()), 0)


@posix_only
@pytest.mark.parametrize("call", PARALLEL_CALLS)
def test_a_forked_child_can_repeat_a_parallel_call(call):
    code = f"""
        import os
        expected = repr({call})
        if (child := os.fork()) == 0:
            os._exit(repr({call}) != expected)
        print(os.waitpid(child, 0)[1])
    """
    assert run_child(SET_UP, code, timeout=60) == "0"


@posix_only
def test_forked_children_take_different_fresh_seeds():
    code = """
        import os
        bw.ChaCha()
        child = os.fork()
        os.write(1, f"{bw.Game().rng.seed} ".encode())
        os.waitpid(child, 0) if child else os._exit(0)
    """
    assert len(set(run_child(code).split())) == 2


@pytest.mark.parametrize("call", LONG_CALLS)
def test_the_interpreter_can_exit_while_a_daemon_thread_is_in_a_long_call(call):
    code = f"""
        import threading, time
        class Lingers:
            def __del__(self, sleep=time.sleep):
                sleep(0.15)
        threading.Thread(target=lambda: {call}, daemon=True).start()
        time.sleep(0.05)
        import sys
        sys.modules["lingers"] = Lingers()
        print("leaving")
    """
    assert run_child(SET_UP, code, timeout=60) == "leaving"


@pytest.mark.parametrize(
    ("game", "change"),
    [
        ("bw.Game(1, rows=50, columns=50)", "game.play(max_moves=1)"),
        ("place_demo_tokens(bw.FunkyBoard(40, 1))", "game.play(max_moves=1)"),
        ("bw.ChessBoard()", "game.play(max_moves=1) and game.reset()"),
    ],
)
def test_threads_can_share_a_game_from_its_very_first_use(game, change):
    # The first use of each call imports or caches something, which lets other threads run.
    code = f"""
        import sys, threading
        from support.games import place_demo_tokens
        sys.setswitchinterval(1e-5)
        game, done = {game}, threading.Event()

        def keep_changing():
            while not done.is_set():
                {change}
                getattr(game, "reset", int)()

        changer = threading.Thread(target=keep_changing)
        changer.start()
        try:
            for name in [name for name in dir(game) if name[0] != "_"] * 20:
                member = getattr(game, name)
                if callable(member) and name not in ("display_board", "picture", "replay", "step"):
                    try:
                        member()
                    except TypeError:
                        pass
        finally:
            done.set()
        changer.join()
        print(str(game.copy()) == str(game))
    """
    assert run_child(code) == "True"


def test_threads_that_share_a_generator_or_a_board_lose_nothing():
    code = """
        from concurrent.futures import ThreadPoolExecutor
        rng, alone = bw.JavaRandom(1), bw.JavaRandom(1)
        twin = kings.copy()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: kings.play(rng=rng, max_moves=50_000), range(8)))
        twin.play(rng=alone, max_moves=400_000)
        print(kings.history == twin.history, rng.next_long() == alone.next_long())
    """
    assert run_child(SET_UP, code) == "True True"
