"""A numpy board that is rolled, with no coordinates anywhere."""

import numpy as np


class Game:
    moves = "drb"

    def __init__(self, rng):
        self.rng = rng
        self.board = np.zeros((8, 8), dtype=int)
        self.board[0, 0] = 1

    def select_player_two_move(self):
        return self.rng.choice(self.moves)

    def play(self, player=1, move="d"):
        if player == 2:
            move = self.select_player_two_move()
            move = "r" if self.board[7].any() else "b" if self.board[:, 7].any() else move
        self.board = np.roll(self.board, (move != "r", move != "b"), (0, 1))
        return player if self.board[7, 7] else self.play(3 - player, move)
