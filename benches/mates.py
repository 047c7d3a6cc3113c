"""Solves files of mate problems with `find_mate`, on one core.

    python benches/mates.py FILE.pgn ...

Each problem has a FEN tag and a Termination tag such as "mate in 3". The exit status is 1 if a
shortest mate has another length, or if the whole set takes longer than the target.
"""

import argparse
import sys
import time
from pathlib import Path

import boardwright as bw

TARGET_SECONDS = 30


def problems(path):
    tags = (game.tags for game in bw.pgn.read(path, on_error="keep"))
    return [
        (each["FEN"], int(each["Termination"].removeprefix("mate in ")))
        for each in tags
        if "FEN" in each
    ]


def is_solved(fen, moves):
    board = bw.ChessBoard(fen)
    line = board.position.find_mate(moves) or []
    board.push(*line)
    return board.is_checkmate() and len(line) == 2 * moves - 1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    total, unsolved = 0.0, []
    for path in parser.parse_args().files:
        if not (posed := problems(path)):
            parser.error(f"{path} has no problems")
        start = time.process_time()
        missed = [fen for fen, moves in posed if not is_solved(fen, moves)]
        seconds = time.process_time() - start
        print(f"{path.name}: {len(posed) - len(missed)} of {len(posed)} in {seconds:.3f} s")
        total, unsolved = total + seconds, unsolved + missed
    print(f"{total:.2f} CPU seconds in all, target {TARGET_SECONDS}", *unsolved, sep="\n")
    sys.exit(bool(unsolved) or total > TARGET_SECONDS)


if __name__ == "__main__":
    main()
