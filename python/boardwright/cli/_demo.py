"""`boardwright demo`: a short tour of the three games."""

import argparse

from boardwright._assignments import DRIVER_SEEDS, demo_board
from boardwright._native import ChessBoard
from boardwright.cli._chess import diagram, verdict
from boardwright.cli._knight import drive
from boardwright.cli._types import Commands

LEGALS_MATE = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"


def add_parser(commands: Commands) -> None:
    commands.add_parser("demo", help="take a short tour of the three games").set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    print("== The knight race ==")
    passed = drive(DRIVER_SEEDS)
    print("\n== The funky game ==")
    _show_funky()
    print("\n== Chess ==")
    _show_chess()
    return 0 if passed else 1


def _show_funky() -> None:
    board = demo_board(seed=1)
    board.display_board()
    winner = board.play()
    for number, move in enumerate(board.history, 1):
        if move.captured is not None:
            where = (move.row, move.column)
            print(f"Move {number}: {move.token.token} takes {move.captured.token} on {where}")
    print("Nobody won." if winner is None else f"{winner.token} won!")


def _show_chess() -> None:
    board, words = ChessBoard(), []
    for ply, move in enumerate(LEGALS_MATE.split()):
        words.append(board.san(move) if ply % 2 else f"{ply // 2 + 1}. {board.san(move)}")
        board.push(move)
    print(" ".join(words), diagram(board), sep="\n\n", end="\n\n")
    if outcome := board.outcome():
        print(verdict(outcome))
