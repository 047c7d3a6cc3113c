"""A `TurnGame` in play, by its rules alone: no other method that a subclass overrides counts."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from boardwright._turns import TurnGame
from boardwright._turns.line import Line

MOST_TRIED = 100
"""Of the legal moves in a position, and again of the illegal ones."""
SAMPLED = 6


@dataclass
class TurnBoard:
    """The moves made so far. It never changes the game, which students' threads share."""

    game: TurnGame
    line: Line = field(default_factory=Line)

    @property
    def moves(self) -> list[str]:
        """The legal ones, sorted, as the rules' own order may differ from process to process."""
        return sorted(set(self.line.legal_moves(self.game)))

    @property
    def result(self) -> int | None:
        """None while the game goes on, and then the winner, or 0 for a draw."""
        return None if self.line.legal_moves(self.game) else self.line.winner(self.game) or 0

    def make_move(self, move: str, /) -> bool:
        """Make the move if it is legal, and say whether it was."""
        if is_legal := move in self.line.legal_moves(self.game):
            self.line.push(self.game, move)
        return is_legal

    def copy(self) -> Self:
        """An independent copy."""
        return type(self)(self.game, self.line.copy())

    def after(self, moves: Iterable[str]) -> Self:
        """A copy, on which the legal ones of these moves have been made."""
        board = self.copy()
        for move in moves:
            board.make_move(move)
        return board

    def some(self, moves: list[str], most: int) -> list[str]:
        """A sample of the moves, which is the same whenever this line is played."""
        if len(moves) <= most:
            return moves
        return random.Random(ascii(self.line.moves)).sample(moves, most)

    def as_game(self) -> TurnGame:
        """A game of the instructor's class, which can be drawn and played on."""
        game = self.game.copy()
        for move in self.line.moves:
            game._line_.push(game, move)
        return game
