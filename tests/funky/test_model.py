"""The built-in tokens against the rules written out in plain Python."""

import random

import pytest

import boardwright as bw
from support.games import plain

COMPASS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]

TOKENS = {
    "king": bw.MoveOneToken,
    "cross": lambda symbol: bw.MoveOneToken(symbol, diagonals=False),
    "jump": bw.RandomToken,
    "lazy": lambda symbol: bw.RandomToken(symbol, may_stay=True),
}


def target(kind, square, size, rng):
    while True:
        if kind in ("jump", "lazy"):
            to = rng.next_int(size), rng.next_int(size)
        else:
            directions = COMPASS if kind == "king" else COMPASS[::2]
            down, right = directions[rng.next_int(len(directions))]
            to = square[0] + down, square[1] + right
        if min(to) >= 0 and max(to) < size and (to != square or kind == "lazy"):
            return to


def model(size, kinds, squares, rng):
    """The history of a whole game. `kinds` and `squares` are by symbol, in placing order."""
    squares, history = dict(squares), []
    while len(squares) > 1:
        for symbol, kind in kinds.items():
            if symbol in squares and len(squares) > 1:
                to = target(kind, squares[symbol], size, rng)
                others = (other for other in squares if other != symbol and squares[other] == to)
                captured = next(others, None)
                squares.pop(captured, None)
                squares[symbol] = to
                history.append((symbol, *to, captured))
    return tuple(history)


def by_play(board):
    board.play()


def by_steps(board):
    while board.winner is None:
        board.step()


def by_the_demos_loop(board):
    while board.get_winner() is None:
        for token in board.tokens:
            if token.active and board.get_winner() is None:
                token.move(board)


def by_all_three(board):
    while board.winner is None:
        board.turn.move(board)
        board.play(max_moves=2)
        if board.winner is None:
            board.step()


@pytest.mark.parametrize("generator", [bw.JavaRandom, bw.ChaCha])
@pytest.mark.parametrize("finish", [by_play, by_steps, by_the_demos_loop, by_all_three])
def test_every_way_of_playing_gives_the_models_game(finish, generator):
    for seed in range(80):
        chance = random.Random(seed)
        size = chance.randint(2, 6)
        cells = chance.sample(range(size**2), chance.randint(2, size**2))
        squares = {chr(0x100 + cell): divmod(cell, size) for cell in cells}
        kinds = {symbol: chance.choice(list(TOKENS)) for symbol in squares}
        board, rng = bw.FunkyBoard(size, generator(seed)), generator(seed)
        for symbol, square in squares.items():
            board.place_token(TOKENS[kinds[symbol]](symbol), *square)

        finish(board)

        history = model(size, kinds, squares, rng)
        assert plain(board.history) == history
        assert (board.winner.token, *board.winner.position) == history[-1][:3]
        assert board.rng.next_long() == rng.next_long()
