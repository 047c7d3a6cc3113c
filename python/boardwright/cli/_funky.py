"""`boardwright funky`: the assignment's demo."""

import argparse

from boardwright._assignments import DEMO_SIZE, demo_board
from boardwright.cli._types import Commands


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("funky", help="print the funky game's demo, move by move")
    parser.add_argument("--size", type=int, default=DEMO_SIZE, metavar="N", help="default: 7")
    parser.add_argument("--seed", type=int, metavar="N", help="default: a fresh one")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    board = demo_board(arguments.size, arguments.seed)
    board.display_board()
    while (winner := board.get_winner()) is None:
        mover = board.turn
        assert mover is not None
        board.step()
        print(f"{mover.token}move")
        board.display_board()
    print(f"{winner.token} won!")
    return 0
