"""A tournament that no bot can break: the clock, openings, Ctrl-C, ratings and the games as PGN."""

import importlib
import io
import itertools
import math
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import chess.pgn
import numpy as np
import pytest

import boardwright as bw
from boardwright._clock import watchdog
from boardwright.analysis._ratings import elo_ratings
from boardwright.players import Search, perfect
from boardwright.players import random as at_random
from support.children import have_ended, linux_only, run_child
from support.games import snapshot
from support.turn_games import Nim, TicTacToe

FAULTS = {
    "loops": ("while True: pass", "TimeoutError: it took more than 0.3 s"),
    "catches": ("while True:\n try: time.sleep(9)\n except BaseException: pass", "TimeoutError"),
    "sits in C": ("sum(itertools.count())", "TimeoutError"),
    "exits": ("os._exit(3)", "its process ended (exit code 3)"),
    "is killed": ("os.kill(os.getpid(), 9)", "its process ended (Killed)"),
    "asks too much": ("bytes(2**60)", "MemoryError"),
    "interrupts": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "reads": ("input()", "EOFError"),
    "moves": ("game.make_move('d')", "not change the game itself"),
}


def faulty(code, log):
    def bot(game, rng):
        # It is at fault in the first game alone, which a file remembers across its processes.
        is_first = not log.exists()
        with log.open("a") as file:
            print(os.getpid(), file=file)
        print("this must not reach the pipe", flush=True)
        if is_first:
            exec(code, {"game": game, "os": os, "time": time, "itertools": itertools})
        return perfect(game, rng)

    return bot


@linux_only
@pytest.mark.parametrize(("code", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_bot_forfeits_that_game_and_plays_the_next(code, reason, tmp_path):
    players = {"bot": faulty(code, tmp_path / "log"), "other": at_random}
    tournament = bw.round_robin(bw.Game(), players, 2, seconds_per_move=0.3, threads=1)
    (forfeit,) = tournament.forfeits
    assert (forfeit.player, forfeit.game) == ("bot", 0)
    assert reason in forfeit.reason
    results = tournament.results("bot", "other")
    assert (results.winner.tolist(), results.game(0).history) == ([2, 1], ())
    assert have_ended(set((tmp_path / "log").read_text().split()))


@linux_only
def test_a_bot_that_fills_the_memory_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("boardwright._clock.watchdog.MOST_MEBIBYTES", 200)
    hog = faulty("kept = [b'x' * 2**20 for _ in range(600)]; time.sleep(60)", tmp_path / "log")
    (forfeit,) = bw.round_robin(
        bw.Game(), [hog, at_random], 1, seconds_per_move=60, threads=1
    ).forfeits
    assert forfeit.reason == "MemoryError: it used more than 200 MiB"


STUDENT = """
import functools
from random import choice

import helper

STRENGTH = 0

@functools.cache
def pawn(ply):
    return pawn(0) if ply else helper.FILE

def bot(board, rng):
    if len(board.history) < 2:
        return pawn(1) + "36"[len(board.history)] if STRENGTH else "resigns"
    return choice(board.legal_moves())
"""


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_each_student_plays_their_own_code_as_it_is_in_memory(is_elsewhere, tmp_path, monkeypatch):
    players = {}
    for file in "ah":
        (folder := tmp_path / file).mkdir()
        (folder / "helper.py").write_text(f"FILE = {file!r}")
        (folder / "student.py").write_text(STUDENT)
        monkeypatch.syspath_prepend(folder)
        for name in ("helper", "student"):
            monkeypatch.delitem(sys.modules, name, raising=False)
        student = importlib.import_module("student")
        student.STRENGTH, players[file] = 1, student.bot

    def games(executor):
        options = {"seed": 1, "max_moves": 12, "seconds_per_move": 20, "executor": executor}
        return list(bw.round_robin(bw.ChessBoard(), players, 1, **options).games())

    with ProcessPoolExecutor(1) as pool:
        first, again = (games(pool if is_elsewhere else None) for _ in range(2))
    del sys.modules["helper"], sys.modules["student"]
    assert [[*map(str, game.moves[:2])] for game in first] == [["a2a3", "h7h6"], ["h2h3", "a7a6"]]
    assert first[0].moves != again[0].moves


def test_a_bot_need_not_pickle_unless_it_goes_to_an_executor():
    lock = threading.Lock()

    def locking(game, rng):
        with lock:
            return perfect(game, rng)

    options = {
        "setup": bw.Game(),
        "players": [locking, at_random],
        "games": 1,
        "seconds_per_move": 9,
    }
    assert bw.round_robin(**options).forfeits == ()
    with ProcessPoolExecutor(1) as pool, pytest.raises(bw.BoardwrightError, match="locking cannot"):
        bw.round_robin(**options, executor=pool)


@pytest.mark.parametrize("seconds", [9, None], ids=["on a clock", "without one"])
def test_a_bot_sees_what_a_subclass_keeps_and_its_error_has_its_line(seconds):
    class Counting(bw.Game):
        count = 0

        def make_move(self, move):
            self.count += 1
            return super().make_move(move)

    def bot(game, rng):
        return {0: "d", 1: "d", 2: "d", 3: "d"}[game.count]

    tournament = bw.round_robin(Counting(), [bot, perfect], 1, seconds_per_move=seconds)
    place = f"(test_class_tournament.py, line {bot.__code__.co_firstlineno + 1})"
    assert [each.reason for each in tournament.forfeits] == [
        f"KeyError: {n} {place}" for n in (4, 5)
    ]


def test_an_error_within_a_library_is_placed_in_the_bot():
    def bot(game, rng):
        return __import__("random").choice([])

    reason = bw.round_robin(bw.Game(), [bot, perfect], 1).forfeits[0].reason
    assert reason.endswith(f"(test_class_tournament.py, line {bot.__code__.co_firstlineno + 1})")


@pytest.mark.parametrize("setup", [bw.ChessBoard(), bw.Game(), TicTacToe(), "openings"], ids=repr)
def test_the_clock_changes_no_game(setup):
    players = {"own": lambda game, rng: rng.choice(game.legal_moves()[:3]), "ours": at_random}
    if setup == "openings":
        setup, players["ours"] = openings(), Search(1)

    def games(**options):
        tournament = bw.round_robin(setup, players, 3, seed=1, max_moves=40, threads=1, **options)
        runs = [tournament.results(*pairing) for pairing in itertools.permutations(players)]
        return [snapshot(run.game(number)) for run in runs for number in range(3)]

    assert games(seconds_per_move=20) == games()


def test_bots_and_games_from_a_notebook_or_a_loaded_file_work_even_with_an_executor(tmp_path):
    (tmp_path / "ada.py").write_text("def bot(game, rng): return game.legal_moves()[-1]")
    (tmp_path / "template").mkdir()
    (tmp_path / "template/ada.py").write_text("def bot(game, rng): raise NotImplementedError")
    code = f"""
        import importlib.util, sys
        sys.path.append({str(tmp_path / "template")!r})
        from concurrent.futures import ProcessPoolExecutor
        spec = importlib.util.spec_from_file_location("ada", {str(tmp_path / "ada.py")!r})
        sys.modules["ada"] = ada = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(ada)

        class Count(bw.TurnGame):
            start = 5
            def moves_from(self, state, player): return list("12"[:state])
            def after(self, state, player, move): return state - int(move)

        first = lambda game, rng: game.legal_moves()[0]
        here = bw.round_robin(Count(), [first, ada.bot], 1, seconds_per_move=20)
        with ProcessPoolExecutor(1) as pool:
            players = [first, ada.bot]
            there = bw.round_robin(bw.Game(), players, 1, seconds_per_move=20, executor=pool)
        print(here.forfeits, there.forfeits, *next(here.games()).history)
    """
    assert run_child(code) == "() () 1 2 1 1"


@linux_only
@pytest.mark.parametrize("clock", [None, 600])
def test_ctrl_c_keeps_the_finished_games(clock, tmp_path):
    log, parent = tmp_path / "log", os.getpid()

    def bot(game, rng):
        if rng.stream == 3 and not log.exists():
            log.write_text(str(os.getpid()))
            time.sleep(0.3)
            os.kill(parent, signal.SIGINT)
            time.sleep(60)
        return perfect(game, rng)

    with pytest.raises(KeyboardInterrupt, match="3 finished games") as caught:
        bw.round_robin(
            bw.Game(), [bot, at_random, lambda *_: "d"], 5, seconds_per_move=clock, threads=1
        )
    for kept in (caught.value.tournament, pickle.loads(pickle.dumps(caught.value.tournament))):
        assert (len(kept), len(kept.to_pandas()), [game.winner for game in kept.games()]) == (
            3,
            3,
            [1] * 3,
        )
        assert list(kept.standings) == ["bot", "random", "<lambda>"]
        assert list(kept.ratings()) == ["bot", "random"]
        assert "stopped before its end" in repr(kept)
        with pytest.raises(bw.BoardwrightError, match="stopped before"):
            kept.results("random", "bot")
    assert not clock or have_ended([log.read_text()])


@linux_only
def test_a_bot_in_a_c_call_ends_with_a_parent_that_is_killed(tmp_path):
    log = tmp_path / "log"
    code = f"""
        import itertools, os, pathlib
        def bot(game, rng):
            pathlib.Path({str(log)!r}).write_text(str(os.getpid()))
            os.kill(os.getppid(), 9)
            sum(itertools.count())
        bw.round_robin(bw.Game(), [bot, bw.players.random], 1, seconds_per_move=600, threads=1)
    """
    with pytest.raises(AssertionError, match="-9"):
        run_child(code)
    assert have_ended([log.read_text()])


@linux_only
def test_work_in_a_child_counts_as_work_and_waiting_for_a_core_is_not_charged():
    spin = [sys.executable, "-c", "print(flush=True)\nwhile True: pass"]
    child = f"import subprocess; subprocess.run({spin!r})"
    with subprocess.Popen(
        [sys.executable, "-c", child], stdout=subprocess.PIPE, process_group=0
    ) as parent:
        parent.stdout.readline()
        usage = watchdog._usage(parent.pid)
        os.killpg(parent.pid, signal.SIGKILL)
    assert usage.is_runnable
    waiting, sleeping = watchdog.TimeBudget(1, ""), watchdog.TimeBudget(1, "")
    assert not any(waiting.charge(0.1, usage) for _ in range(50))
    assert any(sleeping.charge(0.1, usage._replace(is_runnable=False)) for _ in range(13))


def openings():
    boards = [bw.ChessBoard() for _ in range(3)]
    for board, moves in zip(boards, (["e4"], ["d4", "d5"], []), strict=True):
        board.push(*moves)
    return boards


@pytest.mark.parametrize("player", [Search(1), lambda board, rng: board.legal_moves()[0]])
def test_each_pairing_goes_through_the_openings_in_turn(player):
    setups = openings()
    tournament = bw.round_robin(setups, {"a": player, "b": at_random}, 4, seed=1, max_moves=6)
    for number, game in enumerate(pickle.loads(pickle.dumps(tournament)).games()):
        board = setups[number % 4 % 3].copy()
        pair = (player, at_random) if number < 4 else (at_random, player)
        board.play(players=pair, rng=bw.ChaCha(1, number), max_moves=6)
        assert game.moves == board.history


def test_openings_are_the_same_on_an_executor_and_must_be_of_one_game():
    options = {"setup": openings(), "players": [Search(1), at_random], "games": 5, "seed": 1}
    with ProcessPoolExecutor(1) as pool:
        there = bw.round_robin(**options, executor=pool)
    assert there.to_pandas().equals(bw.round_robin(**options).to_pandas())
    with pytest.raises(bw.BoardwrightError, match="all be of one game"):
        bw.round_robin([bw.Game(), bw.ChessBoard()], [at_random] * 2, 1)


def test_python_chess_reads_the_games_with_their_names_and_results():
    players = {'Ada "A" \\ L': Search(1), "two\nlines": lambda *_: 1 / 0, "rnd": at_random}
    tournament, text = (
        bw.round_robin(bw.ChessBoard(), players, 1, seed=1, max_moves=90),
        io.StringIO(),
    )
    bw.pgn.write(tournament.games(), text)
    assert [game.tags["White"] for game in bw.pgn.parse(text.getvalue())][::2] == [
        'Ada "A" \\ L',
        "two lines",
        "rnd",
    ]
    text.seek(0)
    for row in tournament.to_pandas().itertuples():
        game = chess.pgn.read_game(text)
        result = {row.first: "1-0", row.second: "0-1"}.get(
            row.winner, "*" if row.length == 90 else "1/2-1/2"
        )
        assert (game.headers["Result"], game.end().ply(), game.errors) == (result, row.length, [])
        assert ("ZeroDivisionError" in game.headers.get("Forfeit", "")) == (
            row.termination == "FORFEIT"
        )


@pytest.mark.parametrize(("draw_rate", "games"), [(0, 20), (0, 400), (0.6, 60)])
@pytest.mark.parametrize("anchor", [None, (0, -200)])
def test_intervals_cover_the_ratings_of_players_of_known_strength(draw_rate, games, anchor):
    truth, rng = np.array([-200, -60, 0, 110, 150]), np.random.default_rng(1)
    covered = []
    for _ in range(300):
        wins, draws = np.zeros((2, 5, 5))
        for a, b in itertools.combinations(range(5), 2):
            score = 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
            draw = 2 * draw_rate * min(score, 1 - score)
            chances = score - draw / 2, draw, 1 - score - draw / 2
            wins[a, b], draws[a, b], wins[b, a] = rng.multinomial(games, chances)
        ratings = elo_ratings(wins, draws + draws.T, anchor)
        covered += [
            low <= true <= high for (_, low, high), true in zip(ratings[1:], truth[1:], strict=True)
        ]
    assert 0.93 < np.mean(covered) < 0.975


def test_ratings_follow_the_scores_and_stay_finite():
    def sometimes(share):
        rng = random.Random(1)
        return lambda game, _: (
            perfect(game, None) if rng.random() < share else game.legal_moves()[-1]
        )

    players = {"poor": sometimes(0.3), "best": perfect, "never moves": lambda *_: ""}
    tournament = bw.round_robin(Nim(), players, 30)
    ratings, anchored = tournament.ratings(), tournament.ratings(anchor=("poor", 1500))
    assert list(ratings) == ["best", "poor", "never moves"]
    assert all(low < value < high < 5000 for value, low, high in ratings.values())
    assert sum(rating.value for rating in ratings.values()) == pytest.approx(0, abs=1e-6)
    assert anchored["poor"] == (1500, 1500, 1500)
    assert anchored["best"].value - 1500 == pytest.approx(
        ratings["best"].value - ratings["poor"].value
    )
    # Three wins in four are 400 log 3 points, and the one game that is added hardly counts.
    first, second = elo_ratings(np.array([[0, 75_000], [25_000, 0]]), np.zeros((2, 2)), None)
    assert first.value - second.value == pytest.approx(400 * math.log10(3), abs=0.01)
