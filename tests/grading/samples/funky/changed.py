"""A board and three ways to move, to which the tests add a class for each token of a set-up."""

import random


class FunkyToken:
    def __init__(self, symbol):
        self.token = symbol
        self.active = True

    def move(self, board):
        raise NotImplementedError

    def walk(self, board, steps):
        here, inside = board.squares[self], range(board.size)
        ends = [(here[0] + down, here[1] + right) for down, right in steps]
        ends = [end for end in ends if end[0] in inside and end[1] in inside]
        board.land(self, random.choice(ends or [here]))

    def circle(self, board, steps):
        here, size = board.squares[self], board.size
        ends = [((here[0] + down) % size, (here[1] + right) % size) for down, right in steps]
        board.land(self, random.choice([end for end in ends if end != here] or [here]))

    def jump(self, board, may_stay):
        end = divmod(random.randrange(board.size**2), board.size)
        if may_stay or end != board.squares[self]:
            return board.land(self, end)
        return self.jump(board, may_stay)


class FunkyBoard:
    def __init__(self, size):
        self.size = size
        self.squares = {}

    def place_token(self, token, row, column):
        self.squares[token] = row, column

    def land(self, mover, end):
        for other, square in list(self.squares.items()):
            if square == end and other is not mover:
                other.active = False
                del self.squares[other]
        self.squares[mover] = end

    def display_board(self):
        rows = [["-"] * self.size for _ in range(self.size)]
        for token, (row, column) in self.squares.items():
            rows[row][column] = token.token
        print("\n".join(["|" + "|".join(cells) + "|" for cells in rows]))

    def get_winner(self):
        return next(iter(self.squares)) if len(self.squares) == 1 else None


# The classes of the tokens.
