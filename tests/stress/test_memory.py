"""The stated limits fit under a 4 GB cap, a full memory is a `MemoryError`, and nothing leaks."""

import gc
import pickle
import sys
import tracemalloc
from contextlib import suppress

import pytest

import boardwright as bw
from support.children import run_child
from support.subjects import OBJECTS

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")

CAP = """
    import itertools, pickle, resource
    import numpy

    def cap(total):
        resource.setrlimit(resource.RLIMIT_AS, (total, resource.RLIM_INFINITY))

    def leave(spare):
        with open("/proc/self/statm") as sizes:
            cap(int(sizes.read().split()[0]) * resource.getpagesize() + spare)

    def fails(call, error):
        try:
            call()
        except error:
            return True
        return False
"""
# Left alone, numpy's BLAS reserves address space for every core, and malloc keeps what is freed.
FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_MMAP_THRESHOLD_": "131072"}


@linux_only
def test_the_limits_fit_in_4_gb_and_what_is_past_them_is_refused():
    code = """
        cap(4 * 2**30)
        game = bw.Game(1, rows=10_000, columns=10_000)
        assert game.play() == 1
        assert game.to_numpy()[-1, -1] == 1 and not game.winning_squares()[-1, -1]
        assert len(str(game)) == 2 * 10**8 - 1 and game.copy().history == game.history

        board = bw.FunkyBoard(4096, 1)
        board.place_token(bw.MoveOneToken("a"), 0, 0)
        board.place_token(bw.MoveOneToken("b"), 4095, 4095)
        assert board.play() is None and len(board.history) == 10**6
        assert pickle.loads(pickle.dumps(board)).to_numpy().sum() == 3

        assert bw.Position().perft(5, threads=1024) == 4_865_609
        assert bw.Position("k7/8/1Q6/8/8/8/8/K7 b - -").perft(32) == 0

        for call in [
            lambda: bw.Game(rows=10**9, columns=10**9),
            lambda: bw.FunkyBoard(10**9),
            lambda: bw.players.Scripted(itertools.repeat("e4")),
            lambda: bw.ChessBoard().play(players=itertools.repeat(None)),
            lambda: bw.ChessBoard.from_pieces(itertools.cycle(bw.Position().pieces())),
            lambda: bw.ChessBoard("8/" * 10**7),
            lambda: bw.RandomToken("e" + "\\u0301" * 10**7),
        ]:
            assert fails(call, bw.BoardwrightError)
        print("done")
    """
    assert run_child(CAP, code, env=FRUGAL) == "done"


CHESS = 'game = bw.ChessBoard("k7/8/8/8/8/8/8/K7 w - -", rules="exam")'
FUNKY = """
    game = bw.FunkyBoard(2048, 1)
    game.place_token(bw.MoveOneToken("a"), 0, 0)
    game.place_token(bw.MoveOneToken("b"), 2047, 2047)
"""


@linux_only
@pytest.mark.parametrize(
    ("set_up", "calls"),
    [
        (
            CHESS,
            "lambda: game.at(-1), lambda: all(game.make_move(game.legal_moves()[0]) for _ in ever)",
        ),
        (FUNKY, "lambda: any(game.move_token(game.turn, *game.turn.position) for _ in ever)"),
    ],
    ids=["chess", "funky"],
)
def test_a_game_that_fills_the_memory_raises_and_stays_whole(set_up, calls):
    code = f"""
        play, ever = lambda: game.play(max_moves=10**9), itertools.count()
        leave(12 * 2**20)
        assert fails(play, MemoryError)
        leave(2 * 2**20)
        for call in [play, game.copy, lambda: game.history, game.__getstate__, {calls}]:
            assert fails(call, MemoryError), call
        cap(resource.RLIM_INFINITY)
        saved = pickle.dumps(game)
        leave(2 * 2**20)
        assert fails(lambda: pickle.loads(saved), MemoryError)
        cap(resource.RLIM_INFINITY)
        print(str(pickle.loads(saved)) == str(game))
    """
    assert run_child(CAP, set_up, code, env=FRUGAL) == "True"


@linux_only
def test_a_board_that_does_not_fit_raises():
    code = """
        game, board = bw.Game(rows=10_000, columns=10_000), bw.FunkyBoard(4096)
        leave(20 * 2**20)
        calls = [lambda: bw.FunkyBoard(4096), board.copy, board.display_board, game.winning_squares]
        calls += [board.to_numpy, game.to_numpy, board.__str__, game.__str__]
        print([call for call in calls if not fails(call, MemoryError)])
    """
    assert run_child(CAP, code, env=FRUGAL) == "[]"


@pytest.mark.parametrize("make", OBJECTS.values(), ids=OBJECTS)
def test_using_every_member_leaves_no_objects_behind(make):
    def use():
        subject = make()
        with suppress(TypeError):
            subject = pickle.loads(pickle.dumps(subject))
        for name in dir(subject):
            if not name.startswith("_") and name not in ("display_board", "picture", "replay"):
                member = getattr(subject, name)
                for arguments in [(), ("?",), (1, 1)]:
                    with suppress(TypeError, bw.BoardwrightError):
                        member(*arguments)

    def blocks_after(uses):
        for _ in range(uses):
            use()
        gc.collect()
        # It keeps the names that were looked up.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        # Moves are interned, so meeting new ones is no leak.
        traces = tracemalloc.take_snapshot().traces
        return sum(trace.size != bw.Move.__basicsize__ for trace in traces)

    use()
    tracemalloc.start()
    try:
        settled = blocks_after(20)
        assert blocks_after(200) - settled < 100
    finally:
        tracemalloc.stop()
