"""What a tournament's clock adds to a move, beside a bare round trip through a pipe.

    python benches/clock.py

Exits 1 when the target is missed.
"""

import multiprocessing
import sys
import time

from timing import best_seconds, check

import boardwright as bw

GAMES, TRIPS = 100, 20_000
TARGET_SECONDS = 0.2e-3


def bot(board, rng):
    return rng.choice(board.legal_moves())


def tournament(seconds_per_move):
    options = {"seed": 1, "seconds_per_move": seconds_per_move, "threads": 1}
    return bw.round_robin(bw.ChessBoard(), {"a": bot, "b": bot}, GAMES, **options)


def echo(pipe):
    while True:
        pipe.send_bytes(pipe.recv_bytes())


def round_trips(pipe):
    for _ in range(TRIPS):
        pipe.send_bytes(b"e2e4")
        pipe.recv_bytes()


if __name__ == "__main__":
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=echo, args=(theirs,), daemon=True).start()
    moves = sum(tournament(None).results(*pairing).length.sum() for pairing in ("ab", "ba"))
    jobs = {
        "free": lambda: tournament(None),
        "clocked": lambda: tournament(1),
        "pipe": lambda: round_trips(ours),
    }
    seconds = best_seconds(jobs, rounds=3, clock=time.perf_counter)
    added = (seconds["clocked"] - seconds["free"]) / moves
    print(f"the clock adds {added * 1e3:.3f} ms a move, starting its processes included")
    print(f"  {added / (seconds['pipe'] / TRIPS):.1f}x a round trip through a multiprocessing.Pipe")
    sys.exit(not check("  0.2 ms against that", TARGET_SECONDS / added, 1))
