"""What the engine says of the knight race."""

import functools

from boardwright import players
from boardwright._native import Game

Square = tuple[int, int]
Visit = tuple[int, Square]
"""When the knight was seen where."""

START, CORNER = (0, 0), (7, 7)
LETTERS = Game.moves


def replay(moves: str) -> Game:
    """The engine's game after those moves."""
    game = Game(0)
    for move in moves:
        game.make_move(move)
    return game


def on_board(square: Square) -> bool:
    """Whether the square exists."""
    return 0 <= square[0] <= CORNER[0] and 0 <= square[1] <= CORNER[1]


@functools.lru_cache(4096)
def steps(square: Square) -> dict[Square, str]:
    """The squares that the engine lets the knight reach from this one, and by which move."""
    route = "b" * square[0] + "r" * square[1] if on_board(square) else None
    moves = () if route is None else replay(route).legal_moves()
    return {replay(f"{route}{move}").position: move for move in moves}


def has_choice(square: Square) -> bool:
    """Whether the square is on the board and away from the far edges."""
    return len(steps(square)) > 1


def after(square: Square, move: str) -> Square:
    """Where a move leads from a square that has a choice."""
    return next(target for target, letter in steps(square).items() if letter == move)


@functools.cache
def winning_step(square: Square) -> Square | None:
    """Where the player to move must go to win by force."""
    winning = replay("").winning_squares()
    return next((target for target in steps(square) if not winning[target]), None)


@functools.cache
def all_lines() -> frozenset[str]:
    """Every game that a perfect player 1 can have."""

    def finish(moves: str) -> list[str]:
        game = replay(moves)
        if game.winner:
            return [moves]
        options = [players.perfect(game, game.rng)] if game.turn == 1 else game.legal_moves()
        return [line for move in options for line in finish(moves + move)]

    return frozenset(finish(""))
