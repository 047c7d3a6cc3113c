"""Plays `Search` against a random player, and against Stockfish at limited strength.

    python benches/stockfish.py [--stockfish PATH] [--games N]

Both engines are limited by depth, so the machine's speed and load do not matter. Stockfish makes
its deliberate mistakes with a generator that cannot be seeded, so its games differ from run to run.
"""

import argparse
import shutil
import sys
import time

import boardwright as bw
from boardwright.players import Engine, Search, random

DEPTHS = (3, 5)
RATINGS = (1500, 2000)
STOCKFISH_DEPTH = 7
RANDOM_GAMES = 500
TARGET_MATES = 0.98


def share_of_random_players_mated():
    start = time.process_time()
    games = bw.round_robin(bw.ChessBoard(), {"us": Search(3), "them": random}, RANDOM_GAMES, seed=1)
    seconds = time.process_time() - start
    white, black = games.results("us", "them"), games.results("them", "us")
    mates = (white.winner == bw.WHITE).sum() + (black.winner == bw.BLACK).sum()
    each = 1000 * seconds / ((white.length.sum() + black.length.sum()) / 2)
    print(f"Search(3) mates a random player in {mates} of {len(games)} games, {each:.2f} ms a move")
    return mates / len(games)


def match(search, command, rating, games):
    options = {"UCI_LimitStrength": True, "UCI_Elo": rating}
    stockfish = Engine(command, options=options, depth=STOCKFISH_DEPTH)
    played = bw.round_robin(bw.ChessBoard(), {"us": search, "them": stockfish}, games, seed=1)
    if played.forfeits:
        sys.exit(str(played.forfeits[0]))
    score, low, high = played.score("us", "them")
    print(
        f"{search} scores {score:.0%} ({low:.0%} to {high:.0%}) in {len(played)} games against "
        f"Stockfish at UCI_Elo {rating}, depth {STOCKFISH_DEPTH}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--stockfish", default=shutil.which("stockfish") or "/usr/games/stockfish")
    parser.add_argument("--games", type=int, default=30, help="with each colour, in each match")
    arguments = parser.parse_args()
    mated = share_of_random_players_mated()
    for depth in DEPTHS:
        for rating in RATINGS:
            match(Search(depth), arguments.stockfish, rating, arguments.games)
    sys.exit(bool(mated < TARGET_MATES))


if __name__ == "__main__":
    main()
