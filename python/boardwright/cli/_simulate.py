"""`boardwright simulate`: the summary of many games."""

import argparse
from collections.abc import Callable

from boardwright._assignments import demo_board
from boardwright._native import ChessBoard, Game
from boardwright._playable import Playable
from boardwright.cli._types import Commands

_SETUPS: dict[str, Callable[[], Playable]] = {
    "knight": Game,
    "funky": demo_board,
    "chess": ChessBoard,
}


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("simulate", help="play many games and print the summary")
    parser.add_argument("game", choices=_SETUPS, metavar="GAME", help="knight, funky or chess")
    parser.add_argument("--games", type=int, default=10_000, metavar="N", help="default: 10000")
    parser.add_argument("--seed", type=int, metavar="N", help="default: a fresh one")
    parser.add_argument("--max-moves", type=int, metavar="N", help="cut each game off here")
    parser.add_argument("--threads", type=int, metavar="N", help="default: every core")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from boardwright.analysis import simulate

    results = simulate(
        _SETUPS[arguments.game](),
        arguments.games,
        seed=arguments.seed,
        max_moves=arguments.max_moves,
        threads=arguments.threads,
    )
    print(results.summary())
    return 0
