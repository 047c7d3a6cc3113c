"""`simulate` beside plain Python loops and warmed-up Java, with its scaling and its memory.

    python benches/simulate.py

Needs a JDK. Exits 1 when a target is missed. Random chess is in chess_peers.py.
"""

import random
import subprocess
import sys
import time
from pathlib import Path

from timing import best_seconds, check

import boardwright as bw
from boardwright._assignments import demo_board

COMPASS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


def plain_knight(randrange):
    board = [[0] * 8 for _ in range(8)]
    row = column = length = 0
    board[0][0] = 1
    while row < 7 or column < 7:
        if row == 7:
            move = "r"
        elif column == 7:
            move = "b"
        elif length % 2:
            move = "drb"[randrange(3)]
        else:
            move = "r" if row % 2 else "b" if column % 2 else "d"
        board[row][column] = 0
        row += move != "r"
        column += move != "b"
        board[row][column] = 1
        length += 1
    return length


def plain_funky(randrange):
    board = [[None] * 7 for _ in range(7)]
    squares = {"@": (3, 1), "$": (4, 4), "&": (0, 0)}
    for token, (row, column) in squares.items():
        board[row][column] = token
    length = 0
    while True:
        for token in "@$&":
            if token not in squares:
                continue
            old_row, old_column = squares[token]
            while True:
                if token == "$":
                    down, right = COMPASS[randrange(8)]
                    row, column = old_row + down, old_column + right
                else:
                    row, column = randrange(7), randrange(7)
                if 0 <= row < 7 and 0 <= column < 7 and board[row][column] != token:
                    break
            length += 1
            if board[row][column]:
                del squares[board[row][column]]
                if len(squares) == 1:
                    return length
            board[old_row][old_column], board[row][column] = None, token
            squares[token] = row, column


def against_plain_code(name, setup, plain, games, target):
    def ours():
        return bw.simulate(setup, games, seed=1, threads=1).length.mean()

    def python():
        randrange = random.Random(1).randrange
        return sum(plain(randrange) for _ in range(games // target)) / (games // target)

    command = ["java", Path(__file__).with_name("Plain.java"), name, str(games)]
    java, java_length = map(float, subprocess.check_output(command).split())
    for length in (ours(), python(), java_length):
        assert abs(length / bw.exact(setup).mean_length - 1) < 0.05, "they play different games"
    seconds = best_seconds({"ours": ours, "python": python})
    each = seconds["ours"] / games
    print(f"{name}: {1 / each:,.0f} games a second")
    return [
        check("  plain Python", seconds["python"] / (games // target) / each, target),
        check("  Java", java / each, 1),
    ]


def scaling(name, setup, games):
    jobs = {n: lambda n=n: bw.simulate(setup, games, seed=1, threads=n) for n in (1, 2)}
    seconds = best_seconds(jobs, clock=time.perf_counter)
    return check(f"{name}, two threads against one", seconds[1] / seconds[2], 1.7)


def counting(name, setup, games):
    def run():
        return bw.simulate(setup, games, seed=1)

    results = run()
    jobs = {"run": run, "visits": results.visits, "captures": results.captures}
    seconds = best_seconds(jobs, clock=time.perf_counter)
    longer = max(seconds["visits"], seconds["captures"]) / seconds["run"]
    print(f"{name}, counting visits or captures: {longer:.2f} times as long as the run")
    return check("  twice as long against that", 2 / longer, 1)


def memory():
    script = (
        "import timing, boardwright as bw; bw.simulate(bw.Game(), 10**8).summary();"
        "print(timing.peak_bytes())"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parent))
    print(f"100 million knight games and their summary: {peak / 1e6:.0f} MB at the peak")
    return check("  1 GB against that", 1e9 / peak, 1)


def exact_odds():
    seconds = best_seconds({"demo": lambda: bw.exact(demo_board())}, rounds=3)["demo"]
    print(f"the funky demo's exact odds: {seconds:.3f} s")
    return check("  2 s against that", 2 / seconds, 1)


if __name__ == "__main__":
    met = [
        *against_plain_code("knight", bw.Game(), plain_knight, 1_000_000, 25),
        *against_plain_code("funky", demo_board(), plain_funky, 200_000, 100),
        scaling("knight", bw.Game(), 10_000_000),
        scaling("funky", demo_board(), 1_000_000),
        scaling("chess", bw.ChessBoard(), 20_000),
        counting("knight", bw.Game(), 10_000_000),
        counting("funky", demo_board(), 1_000_000),
        counting("chess", bw.ChessBoard(), 20_000),
        memory(),
        exact_odds(),
    ]
    sys.exit(not all(met))
