"""Any sequence of calls on one game keeps it equal to a model of it."""

import pickle

import chess
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import boardwright as bw
from support.games import snapshot
from support.positions import CASTLERS, KIWIPETE, ucis
from support.subjects import moves

few = st.integers(0, 5)


class Machine(RuleBasedStateMachine):
    @rule(
        clone=st.sampled_from([lambda game: game.copy(), lambda g: pickle.loads(pickle.dumps(g))])
    )
    def go_on_with_a_copy(self, clone):
        before, self.game = snapshot(self.game), clone(self.game)
        assert snapshot(self.game) == before


class Knight(Machine):
    @initialize(rows=st.integers(1, 6), columns=st.integers(2, 6))
    def start(self, rows, columns):
        self.game, self.moves = bw.Game(1, rows=rows, columns=columns), ""
        self.corner = (rows - 1, columns - 1)

    @staticmethod
    def square(moves):
        return len(moves) - moves.count("r"), len(moves) - moves.count("b")

    def is_legal(self, move):
        row, column = self.square(self.moves + move)
        return move in "drb" and row <= self.corner[0] and column <= self.corner[1]

    @rule(move=st.sampled_from("drbx"))
    def make_move(self, move):
        assert self.game.make_move(move) is self.is_legal(move)
        self.moves += move * self.is_legal(move)

    @rule(most=few)
    def play(self, most):
        if self.game.winner:
            self.moves = ""
        self.game.play(max_moves=most)
        for record in self.game.history[len(self.moves) :]:
            assert self.is_legal(record.move)
            self.moves += record.move

    @rule()
    def reset(self):
        self.game.reset()
        self.moves = ""

    @invariant()
    def agrees(self):
        square, played = self.square(self.moves), len(self.moves)
        assert (self.game.position, self.game.turn) == (square, 1 + played % 2)
        assert self.game.winner == (2 - played % 2 if square == self.corner else None)
        assert self.game.legal_moves() == list(filter(self.is_legal, "drb"))


class Funky(Machine):
    squares = st.tuples(st.integers(0, 2), st.integers(0, 2))

    @initialize()
    def start(self):
        self.game = bw.FunkyBoard(3, 1)
        # Each token's square by seat, None once it is captured.
        self.where, self.last_mover = [], -1

    def due(self):
        active = [seat for seat, square in enumerate(self.where) if square]
        return next((seat for seat in active if seat > self.last_mover), active[0])

    def follow(self, seat, square):
        self.where = [None if other == square else other for other in self.where]
        self.where[seat], self.last_mover = square, seat

    @rule(square=squares, make=st.sampled_from([bw.MoveOneToken, bw.RandomToken]))
    def place(self, square, make):
        token = make(chr(0x100 + len(self.where)))
        if square in self.where:
            with pytest.raises(bw.BoardwrightError, match="is taken"):
                self.game.place_token(token, *square)
        else:
            self.game.place_token(token, *square)
            self.where.append(square)

    @precondition(lambda self: self.where)
    @rule(pick=st.integers(0, 20), square=squares)
    def move(self, pick, square):
        seat = pick % len(self.where)
        if self.where[seat]:
            self.game.move_token(self.game.tokens[seat], *square)
            self.follow(seat, square)
        else:
            with pytest.raises(bw.IllegalMoveError):
                self.game.move_token(self.game.tokens[seat], *square)

    @precondition(lambda self: self.where)
    @rule(most=few)
    def play(self, most):
        before = len(self.game.history)
        self.game.play(max_moves=most)
        for token, row, column, _ in self.game.history[before:]:
            assert token is self.game.tokens[self.due()]
            self.follow(self.due(), (row, column))

    @precondition(lambda self: self.where)
    @invariant()
    def agrees(self):
        tokens, array = self.game.tokens, self.game.to_numpy()
        standing = {square: seat + 1 for seat, square in enumerate(self.where) if square}
        assert [token.position for token in tokens] == self.where
        assert {square: array[square] for square in zip(*array.nonzero(), strict=True)} == standing
        assert self.game.turn is tokens[self.due()]
        assert self.game.winner is (self.game.turn if len(standing) == 1 else None)


class Chess(Machine):
    @initialize(fen=st.sampled_from([KIWIPETE, CASTLERS]))
    def start(self, fen):
        self.game, self.model = bw.ChessBoard(fen), chess.Board(fen)

    def follow(self):
        for move in self.game.history[len(self.model.move_stack) :]:
            self.model.push_uci(move.uci())

    @rule(move=moves)
    def make_move(self, move):
        made = self.game.make_move(move)
        assert len(self.game.history) == len(self.model.move_stack) + made
        self.follow()

    @rule(seed=few, most=few)
    def push_good_moves_and_a_bad_one(self, seed, most):
        ahead = self.game.copy()
        ahead.play(rng=seed, max_moves=most)
        with pytest.raises(bw.IllegalMoveError):
            self.game.push(*ahead.history[len(self.game.history) :], "0000")

    @rule(seed=few, most=few)
    def play(self, seed, most):
        self.game.play(rng=seed, max_moves=most)
        self.follow()

    @rule(back=few)
    def go_back(self, back):
        ply = max(0, len(self.model.move_stack) - back)
        self.game = self.game.at(ply)
        while len(self.model.move_stack) > ply:
            self.model.pop()

    @invariant()
    def agrees(self):
        assert self.game.fen() == self.model.fen()
        assert ucis(self.game.legal_moves()) == ucis(self.model.legal_moves)
        assert self.model.is_repetition(self.game.repetitions())
        assert len(self.game.history) == len(self.model.move_stack)


TestKnight, TestFunky, TestChess = Knight.TestCase, Funky.TestCase, Chess.TestCase
for case in (TestKnight, TestFunky, TestChess):
    case.settings = settings(max_examples=30, stateful_step_count=30)
del case
