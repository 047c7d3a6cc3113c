"""Plays `Search` against a random player, and against Stockfish at limited strength.

    python benches/stockfish.py [--stockfish PATH] [--games N]

Both engines are limited by depth, so the machine's speed and load do not matter. Stockfish makes
its deliberate mistakes with a generator that cannot be seeded, so its games differ from run to run.
"""

import argparse
import shutil
import subprocess
import sys
import time

import boardwright as bw
from boardwright.players import Search, random

DEPTHS = (3, 5)
RATINGS = (1500, 2000)
STOCKFISH_DEPTH = 7
RANDOM_GAMES = 500
TARGET_MATES = 0.98


class Stockfish:
    """A player that asks a running engine, over UCI."""

    def __init__(self, process):
        self.process = process
        self.name = next(line[8:] for line in self.ask("uci", "uciok") if "id name" in line)
        self.set("UCI_LimitStrength", "true")

    def set(self, option, value):
        self.ask(f"setoption name {option} value {value}\nisready", "readyok")

    def ask(self, command, last_word):
        print(command, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(last_word):
                return lines
        raise EOFError("Stockfish has stopped")

    def __call__(self, board, rng):
        if len(board.history) < 2:
            self.ask("ucinewgame\nisready", "readyok")
        moves = " ".join(move.uci() for move in board.history)
        command = f"position startpos moves {moves}\ngo depth {STOCKFISH_DEPTH}"
        return self.ask(command, "bestmove")[-1].split()[1]


def share_of_random_players_mated():
    start = time.process_time()
    games = bw.round_robin(bw.ChessBoard(), {"us": Search(3), "them": random}, RANDOM_GAMES, seed=1)
    seconds = time.process_time() - start
    white, black = games.results("us", "them"), games.results("them", "us")
    mates = (white.winner == bw.WHITE).sum() + (black.winner == bw.BLACK).sum()
    each = 1000 * seconds / ((white.length.sum() + black.length.sum()) / 2)
    print(f"Search(3) mates a random player in {mates} of {len(games)} games, {each:.2f} ms a move")
    return mates / len(games)


def match(search, stockfish, rating, games):
    stockfish.set("UCI_Elo", rating)
    played = bw.round_robin(bw.ChessBoard(), {"us": search, "them": stockfish}, games, seed=1)
    if played.forfeits:
        sys.exit(str(played.forfeits[0]))
    score, low, high = played.score("us", "them")
    print(
        f"{search} scores {score:.0%} ({low:.0%} to {high:.0%}) in {len(played)} games against "
        f"{stockfish.name} at UCI_Elo {rating}, depth {STOCKFISH_DEPTH}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--stockfish", default=shutil.which("stockfish") or "/usr/games/stockfish")
    parser.add_argument("--games", type=int, default=30, help="with each colour, in each match")
    arguments = parser.parse_args()
    mated = share_of_random_players_mated()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([arguments.stockfish], text=True, **pipes) as process:
        stockfish = Stockfish(process)
        for depth in DEPTHS:
            for rating in RATINGS:
                match(Search(depth), stockfish, rating, arguments.games)
    sys.exit(bool(mated < TARGET_MATES))


if __name__ == "__main__":
    main()
