"""The fixed cases that the course assignments set."""

from boardwright._native import FunkyBoard
from boardwright.errors import BoardwrightError
from boardwright.tokens import MoveOneToken, RandomToken

DRIVER_SEEDS = range(1, 11)
DEMO_SIZE = 7


def demo_board(size: int = DEMO_SIZE, seed: int | None = None) -> FunkyBoard:
    """The funky demo's three tokens on their starting squares."""
    places = [(RandomToken("@"), 3, 1), (MoveOneToken("$"), 4, 4), (RandomToken("&"), 0, 0)]
    smallest = 1 + max(max(row, column) for _, row, column in places)
    if size < smallest:
        raise BoardwrightError(f"the demo's tokens need a size of at least {smallest}, not {size}")
    board = FunkyBoard(size, seed)
    for token, row, column in places:
        board.place_token(token, row, column)
    return board
