"""The memory of `bw.pgn.read` on a large file, and how `bw.pgn.table` gains from threads.

    python benches/pgn.py [MEGABYTES]

The file, 1,000 MB by default, is made of random games with clocks, and is removed afterwards.
"""

import os
import random
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from timing import best_seconds, peak_bytes

import boardwright as bw

MOST_MEGABYTES = 100
SCALING_MEGABYTES = 200


def game_text(number):
    """A game laid out as Lichess exports them."""
    rng, board = random.Random(number), bw.ChessBoard()
    board.play(rng=number, max_moves=rng.randrange(20, 120))
    tags = {"Site": f"game {number}", "Date": f"2025.05.{rng.randint(1, 31):02}"}
    for side in ("White", "Black"):
        tags |= {
            side: f"player {rng.randrange(10**6)}",
            f"{side}Elo": str(rng.randrange(600, 2800)),
        }
    game = bw.pgn.PgnGame(board, tags | {"TimeControl": "300+0"})
    header, _ = str(game).split("\n\n")
    position, moves = bw.Position(), []
    for ply, move in enumerate(board.history):
        clock = f"0:{(300 - 2 * ply) // 60:02}:{-2 * ply % 60:02}"
        dots = "..." if ply % 2 else "."
        moves.append(f"{ply // 2 + 1}{dots} {position.san(move)} {{ [%clk {clock}] }}")
        position = position.after(move)
    return f"{header}\n\n{' '.join(moves)} {game.result}\n\n"


def fill(path, sample, megabytes):
    """Write copies of the sample, and say how many."""
    copies = -(-megabytes * 10**6 // len(sample))
    with path.open("wb") as file:
        for _ in range(copies):
            file.write(sample)
    return copies


def read_all(path):
    return sum(1 for game in bw.pgn.read(path) if game.moves and game.tags)


def tabulate(path, threads=None):
    return len(bw.pgn.table(path, threads=threads, progress=False))


def measured(job, path):
    """The games counted, the CPU seconds, and this process's peak memory in megabytes."""
    return job(path), time.process_time(), peak_bytes() / 1e6


def main(megabytes=1000):
    games = 2000
    sample, peaks = "".join(map(game_text, range(games))).encode(), {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        expected = games * fill(path, sample, megabytes)
        print(f"{path.stat().st_size / 1e6:,.0f} MB, {expected:,} games")
        for name, job in (("read", read_all), ("table", tabulate)):
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                found, seconds, peaks[name] = fresh.submit(measured, job, path).result()
            assert found == expected
            print(f"{name}: {peaks[name]:.0f} MB at most, {seconds:.1f} CPU seconds")

        fill(path, sample, min(megabytes, SCALING_MEGABYTES))
        cores = os.cpu_count() or 1
        counts = sorted({cores, *(2**power for power in range(cores.bit_length()))})
        jobs = {threads: partial(tabulate, path, threads) for threads in counts}
        times = best_seconds(jobs, rounds=5, clock=time.perf_counter)
        for threads, seconds in times.items():
            rate = path.stat().st_size / seconds / 1e6
            print(
                f"table, {threads} threads: {rate:,.0f} MB/s, {times[1] / seconds:.2f}x one thread"
            )
    if peaks["read"] >= MOST_MEGABYTES:
        sys.exit(f"read must stay under {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
