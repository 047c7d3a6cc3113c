"""Compares the squares that a submission's knight visited with the engine's game."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from boardwright import players
from boardwright._native import Game, JavaRandom

from .runs import Run

Square = tuple[int, int]
Visit = tuple[int, Square]
"""When the knight was seen where."""

START, CORNER = (0, 0), (7, 7)
_DIRECTIONS = {"d": "diagonally", "r": "right", "b": "down"}


class Ruling(NamedTuple):
    """What the referee makes of one game."""

    moves: str
    """The legal moves, up to the first that is not."""
    fault: str | None
    decisive: bool = True
    """False when player 1 let the win go, but player 2 did not take it."""


def replay(moves: str) -> Game:
    """The engine's game after those moves."""
    game = Game(0)
    for move in moves:
        game.make_move(move)
    return game


def seeded_line(seed: int) -> str:
    """The engine's moves with Java's generator."""
    game = Game(JavaRandom(seed))
    game.play()
    return "".join(record.move for record in game.history)


@functools.cache
def steps(square: Square) -> dict[Square, str]:
    """The squares that the engine lets the knight reach from this one, and by which move."""
    route = _route(square)
    return {replay(route + move).position: move for move in replay(route).legal_moves()}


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


@functools.lru_cache(4096)
def good_moves(moves: str) -> int:
    """For how many moves a game follows one of `all_lines`."""
    return sum(
        any(line.startswith(moves[: n + 1]) for line in all_lines()) for n in range(len(moves))
    )


def _route(square: Square) -> str:
    return "b" * square[0] + "r" * square[1]


def rule(run: Run, visits: Sequence[Visit]) -> Ruling:
    """Find the first thing that is wrong with the game."""
    moves, at, blunder = "", START, None
    for _, square in visits:
        player = len(moves) % 2 + 1
        if square not in steps(at):
            return Ruling(moves, blunder or _illegal(player, at, square))
        best = winning_step(at)
        if player == 1 and best and square != best and not blunder:
            blunder = (
                f"on {at} it is player 1's turn and only {steps(at)[best]!r} wins by force, "
                f"but the knight goes to {square}"
            )
        moves, at = moves + steps(at)[square], square
    answer = run.answer
    ending = f"play() {answer.error or f'returns {answer.value!r}'}"
    if answer.error:
        return Ruling(moves, f"{ending}, with the knight on {at}")
    if at != CORNER:
        return Ruling(moves, f"{ending} with the knight on {at}, short of the corner")
    if len(moves) % 2 == 0:
        return Ruling(moves, f"{blunder}; player 2 lands on the corner, and {ending}")
    if not run.claims_a_win:
        reason = blunder or "taking turns, player 1 lands on the corner"
        return Ruling(moves, f"{reason}; {ending}", decisive=not blunder)
    return Ruling(moves, blunder, decisive=not blunder)


def _illegal(player: int, at: Square, square: Square) -> str:
    if not on_board(square):
        return f"player {player} moves the knight from {at} off the board, to {square}"
    return f"on player {player}'s turn the knight goes from {at} to {square}, which is not one move"


def on_board(square: Square) -> bool:
    """Whether the square exists."""
    return 0 <= square[0] <= CORNER[0] and 0 <= square[1] <= CORNER[1]


def missing_choice(lines: set[str]) -> tuple[str, str] | None:
    """A move that player 2 never makes from some square: moves that lead there, and the fault."""
    made = {(replay(line[:i]).position, line[i]) for line in lines for i in range(1, len(line), 2)}
    prefixes = {line[:i] for line in lines for i in range(1, len(line), 2)}
    for moves in sorted(prefixes, key=lambda moves: (len(moves), moves)):
        square = replay(moves).position
        for move in steps(square).values():
            if (square, move) not in made:
                fault = f"player 2 never moves {_DIRECTIONS[move]} ({move!r}) from {square}"
                return moves, fault
    return None
