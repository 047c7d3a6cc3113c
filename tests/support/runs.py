"""Set-ups, players and tokens for the tests of `simulate`, where a worker can import them."""

import boardwright as bw


def rows(results):
    """Each game's winner, length and termination."""
    columns = results.winner, results.length, results.termination
    return list(zip(*(column.tolist() for column in columns), strict=True))


def board_of(size, *placed):
    """A funky board, given each token with its row and column."""
    board = bw.FunkyBoard(size, 0)
    for token, row, column in placed:
        board.place_token(token, row, column)
    return board


def crowd(symbols, size=3):
    """A funky board with a `RandomToken` for each symbol, filled row by row."""
    return board_of(size, *((bw.RandomToken(s), *divmod(i, size)) for i, s in enumerate(symbols)))


def any_move(game, rng):
    return rng.choice(game.legal_moves())


def fails_now_and_then(game, rng):
    if rng.next_int(50) == 0:
        raise ZeroDivisionError("unlucky")
    return any_move(game, rng)


class Jumper(bw.FunkyToken):
    """A `RandomToken`, written out."""

    def move(self, board):
        square = self.position
        while square == self.position:
            square = board.rng.next_int(board.size), board.rng.next_int(board.size)
        board.move_token(self, *square)


class Counting(bw.MoveOneToken):
    def __init__(self, symbol):
        super().__init__(symbol)
        self.moves = 0

    def move(self, board):
        self.moves += 1
        super().move(board)


class Idle(bw.FunkyToken):
    def move(self, board):
        pass


class OwnDraws(bw.Game):
    def select_player_two_move(self):
        return self.moves[self.rng.next_int(3)]


def own_demo():
    """The demo's board, with tokens that move in Python."""
    return board_of(7, (Jumper("@"), 3, 1), (Counting("$"), 4, 4), (Jumper("&"), 0, 0))
