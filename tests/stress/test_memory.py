"""The stated limits fit under a 4 GB cap, a full memory is a `MemoryError`, and nothing leaks."""

import gc
import pickle
import sys
import tracemalloc
from contextlib import suppress

import pytest

import boardwright as bw
from support.children import CAP, FRUGAL, linux_only, run_child
from support.subjects import OBJECTS, own_members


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
def test_a_batch_that_fills_the_memory_raises_and_stays_in_step():
    code = """
        batch = bw.ChessBatch(2000, fen="k7/8/8/8/8/8/8/K7 w - -", rules="exam")
        moves, actions = ["Kb1", "Kb8", "Ka1", "Ka8"], []
        for move in moves:
            actions.append(batch.encode_moves([batch[0].parse_move(move)] * len(batch)))
            batch.step(actions[-1])
        leave(4 * 2**20)
        assert fails(lambda: all(map(batch.step, itertools.cycle(actions))), MemoryError)
        cap(resource.RLIM_INFINITY)
        print(len(batch[0].history) == len(batch[1999].history) > len(moves))
    """
    assert run_child(CAP, code, env=FRUGAL) == "True"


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


@linux_only
def test_simulate_takes_the_threads_that_have_room_for_a_set_up():
    code = """
        run = lambda threads: bw.simulate(game, 64, seed=1, max_moves=9, threads=threads)
        expected = run(1).length.tolist()
        for spare in range(0, 120, 12):
            leave(spare * 2**20)
            is_refused = fails(lambda: print(run(64).length.tolist() == expected), MemoryError)
            cap(resource.RLIM_INFINITY)
            if is_refused:
                print("refused")
    """
    outcomes = run_child(CAP, FUNKY, code, env=FRUGAL).split()
    assert (outcomes[0], outcomes[-1], set(outcomes)) == ("refused", "True", {"refused", "True"})


@linux_only
def test_calls_that_allocate_in_rust_give_it_all_back():
    code = """
        import gc, io, os
        board = bw.ChessBoard()
        board.play(rng=1, max_moves=200)
        text = f"{bw.pgn.PgnGame(board)}\\n".replace(" 2. ", " {" + "note " * 4000 + "} 2. ") * 5
        wide = bw.FunkyBoard(200, 1)
        wide.place_token(bw.RandomToken("a"), 0, 0)
        wide.place_token(bw.RandomToken("b"), 9, 9)

        def resident_after(rounds):
            for _ in range(rounds):
                games = pickle.loads(pickle.dumps(list(bw.pgn.parse(text))))
                bw.pgn.write(games, "games.pgn.zst")
                bw.pgn.table("games.pgn.zst", threads=2).positions(planes=True)
                assert fails(lambda: bw.pgn.table(io.StringIO(text + "1. e5")), bw.PgnError)
                bw.simulate(wide, 4, threads=2, max_moves=20_000).game(0)
                bw.round_robin(bw.Game(), [bw.players.random] * 2, 10_000, threads=2)
            # A funky board and its tokens refer to each other.
            gc.collect()
            with open("/proc/self/statm") as sizes:
                return int(sizes.read().split()[1]) * resource.getpagesize()

        settled = resident_after(30)
        print(resident_after(100) - settled)
    """
    # Each of those calls handles 100 kB or more, so one that kept it would add 10 MB.
    assert int(run_child(CAP, code, env=FRUGAL)) < 4 * 2**20


# Most of what these do is done by other libraries, which keep caches.
SLOW = {"display_board", "picture", "replay", "plot", "to_pandas", "write"}


@pytest.fixture(scope="module")
def frozen_heap():
    """Spares each collection from walking all that earlier tests have imported and kept."""
    gc.collect()
    gc.freeze()  # Never undone, which would thaw what conftest.py has frozen too.


@pytest.mark.usefixtures("frozen_heap")
@pytest.mark.parametrize("make", OBJECTS.values(), ids=OBJECTS)
def test_using_every_member_leaves_no_objects_behind(make):
    names = [name for name in own_members(make()) if name not in SLOW]

    def use():
        subject = make()
        with suppress(TypeError):
            subject = pickle.loads(pickle.dumps(subject))
        for name in names:
            member = getattr(subject, name)
            for arguments in [(), ("?",), (1, 1)]:
                with suppress(TypeError, bw.BoardwrightError, AssertionError):
                    made = member(*arguments)
                    if name == "widget":  # ipywidgets holds on to whatever is open.
                        made.layout.close()
                        made.close()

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
        settled = blocks_after(4)
        # One block kept by each use would make 16.
        assert blocks_after(16) - settled < 8
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("is_on", [True, False])
def test_a_long_history_leaves_the_collector_as_it_was(is_on):
    game = bw.Game(1, rows=2, columns=10_000)
    game.play(players=[lambda game, rng: "r" if "r" in game.legal_moves() else "b"] * 2)
    gc.enable() if is_on else gc.disable()
    try:
        assert (len(game.history), gc.isenabled()) == (10_000, is_on)
    finally:
        gc.enable()
