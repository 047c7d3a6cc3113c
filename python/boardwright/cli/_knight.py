"""`boardwright knight`: the course's driver."""

import argparse
from collections.abc import Sequence

from boardwright._assignments import DRIVER_SEEDS
from boardwright._native import Game, JavaRandom
from boardwright.cli._types import Commands


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("knight", help="run the knight race's driver cases")
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=DRIVER_SEEDS, metavar="N", help="default: 1 to 10"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    return 0 if drive(arguments.seeds) else 1


def drive(seeds: Sequence[int]) -> bool:
    """Print what the course's driver prints, and say whether player 1 won every game."""
    passes = [Game(JavaRandom(seed)).play() == 1 for seed in seeds]
    print(f"Testing to See if Player 1 will always win with the {len(seeds)} random seeds.")
    for seed, passed in zip(seeds, passes, strict=True):
        print(f"Game {seed} {'Pass' if passed else 'Fail'}!")
    return all(passes)
