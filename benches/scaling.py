"""Shows that time and memory grow no faster than the job: each at its usual size and ten times it.

Every measurement is made in a process of its own, so that its peak memory is its own. Linux only.
"""

import gc
import io
import math
import os
import pickle
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from timing import best_seconds

import boardwright as bw

GROWTH = 10
# Linear growth is 10. The rest allows for noise, and for data that no longer fits the caches.
MOST = 15
# A smaller peak is lost in the allocator's noise, so it counts as this.
LEAST_BYTES = 4 << 20


def tokens_on(size, count):
    board = bw.FunkyBoard(size, 1)
    for number in range(count):
        place = number * (size - 1) // (count - 1)
        board.place_token(bw.MoveOneToken(chr(0x4E00 + number)), place, place)
    return board


def pgn_of(games):
    played = bw.simulate(bw.ChessBoard(), 100, seed=1, max_moves=80)
    bw.pgn.write(map(played.game, range(100)), text := io.BytesIO())
    return text.getvalue() * (games // 100)


def simulation(setup):
    return lambda games: lambda: bw.simulate(setup, games, seed=1, threads=1).summary()


def knight_board(squares):
    side = math.isqrt(squares)
    game = bw.Game(1, rows=side, columns=side)
    return lambda: (game.play(), game.winning_squares(), str(game))


def funky_game(moves):
    def job():
        board = tokens_on(1000, 2)
        board.play(max_moves=moves)
        assert len(pickle.loads(pickle.dumps(board)).history) == moves

    return job


def funky_crowd(tokens):
    def job():
        board = bw.FunkyBoard(math.isqrt(4 * tokens), 1)
        for number in range(tokens):
            board.place_token(bw.RandomToken(chr(0x20000 + number)), *divmod(number, board.size))
        board.play(max_moves=10 * tokens)
        board.copy()

    return job


def chess_game(moves):
    def job():
        board = bw.ChessBoard("k7/8/8/8/8/8/8/K7 w - -", rules="exam")
        board.play(rng=1, max_moves=moves)
        assert pickle.loads(pickle.dumps(board)).repetitions() == board.repetitions()

    return job


def batch(games):
    def job():
        boards = bw.ChessBatch(games)
        for _ in range(10):
            boards.step(np.argmax(boards.action_mask(), axis=1))

    return job


def tournament(games):
    players = [bw.players.random] * 4
    return lambda: repr(bw.round_robin(bw.Game(), players, games // 12, seed=1, threads=1))


def reading(games):
    text = pgn_of(games)
    return lambda: sum(len(game.moves) for game in bw.pgn.read(io.BytesIO(text)))


def tabling(games):
    text = pgn_of(games)
    return lambda: bw.pgn.table(io.BytesIO(text), threads=1).moves()


def in_pieces(games):
    text = pgn_of(games)
    return lambda: sum(len(piece.to_arrow()) for piece in bw.pgn.tables(io.BytesIO(text), 500))


def asking(question):
    def make(games):
        table = bw.pgn.table(io.BytesIO(pgn_of(games)))
        return lambda: question(table)

    return make


def annotating(moves):
    game = bw.pgn.PgnGame(bw.ChessBoard(rules="exam"))
    (game,) = bw.pgn.parse(str(game).replace("\n*", "\n" + "Nf3 Nf6 Ng1 Ng8 " * (moves // 4) + "*"))
    return lambda: [game.annotate(index, comment="why?") for index in range(100)]


def reading_epd(lines):
    text = f"{bw.Position().fen()} bm e4; id 1;\n" * lines
    return lambda: sum(1 for _ in bw.pgn.read_epd(io.StringIO(text)))


def analysing(games):
    results = bw.simulate(bw.Game(), games, seed=1)
    return lambda: (
        results.visits(),
        results.captures(),
        results.compare(results),
        results.to_arrow(),
    )


def lengths(most):
    return lambda: bw.exact(tokens_on(9, 2), lengths=most)


def heat_map(squares):
    side = math.isqrt(squares)
    heat = np.arange(side * side).reshape(side, side)
    return lambda: bw.Game(rows=side, columns=side).picture(heat=heat)


def gif(moves):
    def job():
        with tempfile.TemporaryDirectory() as folder:
            replay(moves)().save(Path(folder, "game.gif"))

    return job


def bot_queries(positions):
    board = bw.simulate(bw.ChessBoard(), 1, seed=1, max_moves=40).game(0)

    def job():
        for _ in range(positions):
            board.squares(), board.attackers(bw.WHITE, "e4"), board.legal_moves()

    return job


def writing(games):
    read = list(bw.pgn.read(io.BytesIO(pgn_of(games))))
    return lambda: bw.pgn.write(read, io.BytesIO())


def replay(moves):
    board = bw.ChessBoard(rules="exam")
    board.push(*["Nf3", "Nf6", "Ng1", "Ng8"] * (moves // 4))
    return board.replay


def gradebook(students):
    with tempfile.TemporaryDirectory() as empty:
        report = bw.grading.grade("knight", empty)
    reports = {f"student {number}": report for number in range(students)}
    return lambda: bw.grading.Gradebook(reports)._repr_html_()


# What grows, its usual size, and what makes the job of a size.
JOBS = {
    "`simulate`: knight games": (500_000, simulation(bw.Game())),
    "`simulate`: funky games": (30_000, simulation(tokens_on(7, 3))),
    "`simulate`: chess games": (1_000, simulation(bw.ChessBoard())),
    "`round_robin`: games": (720_000, tournament),
    "a knight board, played and printed: squares": (4_000_000, knight_board),
    "a funky game, played, pickled and listed: moves": (50_000, funky_game),
    "a funky board, filled, played and copied: tokens": (4_000, funky_crowd),
    "a chess game, played and pickled: half-moves": (50_000, chess_game),
    "`ChessBatch`: games": (1_000, batch),
    "`pgn.read`: games": (3_000, reading),
    "`pgn.table` and its moves: games": (3_000, tabling),
    "`pgn.tables` to Arrow: games": (3_000, in_pieces),
    "a table's chosen rows: games": (20_000, asking(lambda table: table[::2].game(0))),
    "a table's `san` and `planes`: games": (1_000, asking(lambda t: t.moves(["san", "planes"]))),
    "`reaching` and `explore`: games": (
        20_000,
        asking(
            lambda table: (table.reaching("k7/8/8/8/8/8/8/K7 w - -"), table.explore(bw.Position()))
        ),
    ),
    "`annotate`, 100 times: half-moves": (400, annotating),
    "`pgn.read_epd`: lines": (3_000, reading_epd),
    "`visits`, `captures`, `compare` and `to_arrow`: games": (500_000, analysing),
    "`exact`: lengths": (2_000, lengths),
    "a bot's queries: positions": (50_000, bot_queries),
    "a heat map: squares": (1_000_000, heat_map),
    "a GIF: half-moves": (4, gif),
    "`pgn.write`: games": (1_000, writing),
    "a chess replay: half-moves": (100, replay),
    "a gradebook: students": (1_000, gradebook),
}


def status_bytes(field):
    return 1024 * int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1])


def measure(name, size):
    """The job's CPU seconds, and how far it raises the resident memory at its peak."""
    usual, make = JOBS[name]
    make(min(usual, max(usual // 100, 100)))()  # Loads what the job needs.
    job = make(size)
    Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak so far.
    before = status_bytes("VmRSS")
    job()
    peak = status_bytes("VmHWM") - before
    # Collected between rounds, so that none pays for the garbage of the one before.
    seconds = best_seconds({"collect": gc.collect, name: job}, rounds=4)[name]
    return seconds, max(peak, LEAST_BYTES)


def main():
    # Otherwise malloc would keep a small job's memory between rounds, and only the large would pay
    # for fresh pages.
    os.environ["MALLOC_MMAP_THRESHOLD_"] = "131072"
    print("| job | usual size | time | memory |\n| --- | --- | --- | --- |")
    worst = 0
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, (usual, _) in JOBS.items():
            small, large = pool.map(measure, [name] * 2, [usual, GROWTH * usual])
            time, memory = np.divide(large, small)
            print(f"| {name} | {usual:,} | {time:.1f}x | {memory:.1f}x |", flush=True)
            worst = max(worst, time, memory)
    print(f"worst: {worst:.1f}x (target: at most {MOST}x){'  OVER TARGET' * bool(worst > MOST)}")
    return int(worst > MOST)


if __name__ == "__main__":
    sys.exit(main())
