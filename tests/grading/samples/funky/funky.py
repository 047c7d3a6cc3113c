"""The names of boardwright's own classes, with the generator kept by the board."""

from abc import ABC, abstractmethod

STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


class FunkyToken(ABC):
    def __init__(self, symbol):
        self.token = symbol
        self.active = True
        self.position = None

    @abstractmethod
    def move(self, board): ...


class MoveOneToken(FunkyToken):
    def move(self, board):
        while True:
            down, right = STEPS[board.rng.next_int(8)]
            row, column = self.position[0] + down, self.position[1] + right
            if 0 <= row < board.size and 0 <= column < board.size:
                return board.move_token(self, row, column)


class RandomToken(FunkyToken):
    def move(self, board):
        square = self.position
        while square == self.position:
            square = board.rng.next_int(board.size), board.rng.next_int(board.size)
        board.move_token(self, *square)


class FunkyBoard:
    def __init__(self, size, rng=None):
        self.size = size
        self.rng = rng
        self.squares = {}

    def place_token(self, token, row, column):
        self.squares[row, column] = token
        token.position = row, column

    def move_token(self, token, row, column):
        del self.squares[token.position]
        if (row, column) in self.squares:
            self.squares[row, column].active = False
        self.place_token(token, row, column)

    def display_board(self):
        for row in range(self.size):
            cells = (self.squares.get((row, column)) for column in range(self.size))
            print("|" + "|".join(cell.token if cell else "-" for cell in cells) + "|")
        print()

    def get_winner(self):
        return next(iter(self.squares.values())) if len(self.squares) == 1 else None
