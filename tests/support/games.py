"""The games behind one small interface, for the tests that all of them must pass."""

from collections.abc import Callable
from dataclasses import dataclass

import boardwright as bw
from support.turn_games import TicTacToe


def place_demo_tokens(board):
    board.place_token(bw.RandomToken("@"), 3, 1)
    board.place_token(bw.MoveOneToken("$"), 4, 4)
    board.place_token(bw.RandomToken("&"), 0, 0)
    return board


@dataclass(frozen=True)
class Kind:
    cls: type
    # The constructor's arguments, given a generator.
    arguments: Callable
    prepare: Callable = lambda game: game

    def new(self, rng=1, cls=None):
        return self.prepare((cls or self.cls)(*self.arguments(rng)))

    def under_way(self, rng=1, cls=None):
        """A game in which three moves have been made."""
        game = self.new(rng, cls)
        game.play(max_moves=3, **({"rng": rng} if self.cls is bw.ChessBoard else {}))
        assert len(game.history) == 3
        return game


CHANGED_MOVES = {"d": (1, 1), "r": (0, 1), "b": (1, 0), "R": (0, 2), "é": (2, 1)}


def change_rules(game):
    bw.Game.__init__(
        game, game.rng, rows=20, columns=23, moves=CHANGED_MOVES, last_mover_wins=False
    )
    return game


def place_step_tokens(board):
    board.place_token(bw.StepToken("a", [(1, 2), (-2, 1), (0, -1), (0, -1)], wrap=True), 0, 0)
    board.place_token(bw.StepToken("b", [(1, 1), (-1, 0), (0, -2), (0, 0)]), 4, 4)
    return board


KINDS = {
    "knight": Kind(bw.Game, lambda rng: (rng,)),
    "funky": Kind(bw.FunkyBoard, lambda rng: (7, rng), place_demo_tokens),
    "chess": Kind(bw.ChessBoard, lambda rng: ()),
}
# With the games that users make for themselves.
ALL_KINDS = KINDS | {
    "changed knight": Kind(bw.Game, lambda rng: (rng,), change_rules),
    "step tokens": Kind(bw.FunkyBoard, lambda rng: (9, rng), place_step_tokens),
    "tic-tac-toe": Kind(TicTacToe, lambda rng: (rng,)),
}


def play_on(game, **options):
    """`play`, with the generator that the game has been using."""
    if isinstance(game, bw.ChessBoard):
        options["rng"] = game.rng
    return game.play(**options)


def plain(value):
    """The value with each token as its symbol, so that copies compare equal."""
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    return value.token if isinstance(value, bw.FunkyToken) else value


def snapshot(game):
    """All that can be seen of a game, its generator's state included."""
    seen = [repr(game), str(game), game.to_numpy().tolist()]
    seen += map(plain, (game.history, game.turn, game.winner))
    if isinstance(game.rng, bw.ChaCha | bw.JavaRandom):
        seen.append(game.rng.__getstate__())
    if isinstance(game, bw.Game):
        seen += [game.steps, game.last_mover_wins]
    if isinstance(game, bw.FunkyBoard):
        seen += [(token.token, token.active, token.position) for token in game.tokens]
    if isinstance(game, bw.ChessBoard):
        seen += [game.fen(en_passant="always"), game.repetitions(), game.pieces()]
    return seen


class Draws:
    """A generator that gives these numbers, and notes the bounds that it is asked for."""

    def __init__(self, *numbers):
        self.numbers, self.bounds = list(numbers), []

    def next_int(self, bound):
        self.bounds.append(bound)
        return self.numbers.pop(0)
