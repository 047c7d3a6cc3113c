"""One marker on the board, and a forced move at the edge."""

STEPS = {"d": (1, 1), "r": (0, 1), "b": (1, 0)}


class Game:
    def __init__(self, rng):
        self.rng = rng
        self.moves = ("d", "r", "b")
        self.board = [[0] * 8 for _ in range(8)]
        self.board[0][0] = 1
        self.position = (0, 0)

    def select_player_two_move(self):
        return self.moves[self.rng.next_int(3)]

    def _move(self, move):
        row, column = self.position
        self.board[row][column] = 0
        self.position = row, column = row + STEPS[move][0], column + STEPS[move][1]
        self.board[row][column] = 1
        return self.position == (7, 7)

    def play(self):
        move = "d"
        while True:
            if self._move(move):
                return 1
            row, column = self.position
            move = "r" if row == 7 else "b" if column == 7 else self.select_player_two_move()
            if self._move(move):
                return 2
