"""Each game as a learner's arrays and action numbers. A game names its class in `_encoding_`."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from boardwright._native import ChessBoard, Game
from boardwright._playable import try_move
from boardwright.errors import IllegalMoveError


class Encoding(Protocol):
    def board(self, game: Any, seat: int) -> NDArray[np.int8]:
        """What a seat sees."""

    def mask(self, game: Any) -> NDArray[np.int8]:
        """1 for each action that is legal."""

    def play(self, game: Any, action: int) -> None:
        """Make the action's move, or raise `IllegalMoveError`."""


class Chess:
    def board(self, game: ChessBoard, seat: int) -> NDArray[np.int8]:
        planes = game.to_planes().view(np.int8)
        # Black's actions count ranks from its own side, so it sees the board that way too.
        return planes if seat == 1 else np.concatenate([planes[6:, ::-1], planes[:6, ::-1]])

    def mask(self, game: ChessBoard) -> NDArray[np.int8]:
        return game.position.action_mask()

    def play(self, game: ChessBoard, action: int) -> None:
        move = game.position.decode_action(action)
        if not try_move(game, move):
            raise IllegalMoveError(f"make_move turned down {move}")


class Knight:
    def board(self, game: Game, seat: int) -> NDArray[np.int8]:
        return game.to_numpy()

    def mask(self, game: Game) -> NDArray[np.int8]:
        legal = game.legal_moves()
        return np.array([move in legal for move in game.moves], np.int8)

    def play(self, game: Game, action: int) -> None:
        move = game.moves[action]
        if not try_move(game, move):
            raise IllegalMoveError(f"{move!r} cannot be played from {game.position}")
