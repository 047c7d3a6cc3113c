"""Symbols, and tokens that users write."""

import copy
import dataclasses
import pickle
from unittest import mock

import numpy as np
import pytest

import boardwright as bw
from support.games import place_demo_tokens, plain


class Hunter(bw.FunkyToken):
    def __init__(self, prey, symbol="H"):
        super().__init__(symbol)
        self.prey = prey

    def move(self, board):
        assert board.token_at(*self.position) is board.turn is self
        board.move_token(self, *self.prey.position)


class Sleeper(bw.FunkyToken):
    naps = 0

    def move(self, board):
        self.naps += 1


@dataclasses.dataclass(frozen=True)
class Alike(bw.FunkyToken):
    symbol: dataclasses.InitVar[str]

    def __post_init__(self, symbol):
        super().__init__(symbol)

    def move(self, board):
        board.move_token(self, 1, 1)


def board_of(*tokens):
    board = bw.FunkyBoard(5, 1)
    for column, token in enumerate(tokens):
        board.place_token(token, 0, column)
    return board


@pytest.mark.parametrize("symbol", ["@", "<", "é", "e\u0301", "猫", "🐴", "👩‍👩‍👧", "🇳🇴", "1️⃣"])
def test_a_symbol_is_one_character_as_a_reader_sees_it(symbol):
    assert str(board_of(bw.RandomToken(symbol))).startswith(f"|{symbol}|-|")


@pytest.mark.parametrize(
    "symbol",
    ["", "ab", "-", "|", " ", "\n", "\0", "\u200b", "\u0301", "\u3164", "\ud800", "\u0d4e|"],
)
def test_anything_else_is_no_symbol(symbol):
    with pytest.raises(bw.BoardwrightError, match="one visible character"):
        bw.RandomToken(symbol)


@pytest.mark.parametrize("flag", ["no", None, 1.0, np.array([True, False])])
def test_an_option_is_true_or_false(flag):
    with pytest.raises(TypeError, match="diagonals must be True or False"):
        bw.MoveOneToken("x", diagonals=flag)
    assert bw.RandomToken("x", may_stay=np.True_).may_stay is True


def test_the_base_class_is_abstract():
    with pytest.raises(TypeError, match="abstract"):
        bw.FunkyToken("x")


def test_a_users_token_reads_the_board_and_captures():
    prey = bw.RandomToken("p")
    hunter = Hunter(prey)
    board = board_of(prey, hunter)
    assert board.play() is hunter
    assert [record.captured for record in board.history] == [None, prey]


@pytest.mark.parametrize("base", [bw.MoveOneToken, bw.RandomToken])
def test_a_subclass_that_calls_super_plays_the_same_game(base):
    class Counting(base):
        calls = 0

        def move(self, board):
            self.calls += 1
            super().move(board)

    token = Counting("a")
    theirs, ours = board_of(token, base("b")), board_of(base("a"), base("b"))
    assert theirs.play().token == ours.play().token
    assert plain(theirs.history) == plain(ours.history)
    assert token.calls == len(ours.history[::2])


@pytest.mark.parametrize("on_class", [False, True])
def test_a_patched_move_counts(on_class):
    board = place_demo_tokens(bw.FunkyBoard(7, 1))
    with mock.patch.object(bw.MoveOneToken if on_class else board.tokens[1], "move") as move:
        board.play(max_moves=3)
    move.assert_called_once_with(board)


def test_a_move_that_does_nothing_passes_the_turn_and_counts_toward_the_limit():
    board = board_of(Sleeper("a"), Sleeper("b"))
    assert board.play(max_moves=7) is None
    assert ([token.naps for token in board.tokens], board.history) == ([4, 3], ())
    assert board.turn.token == board.copy().turn.token == "b"


def test_frozen_tokens_that_compare_equal_are_told_apart():
    first, second = Alike("a"), Alike("b")
    assert first == second
    assert board_of(first, second).play() is second
    assert (first.active, second.active) == (False, True)


def test_forgetting_super_init_is_explained():
    class Forgetful(Sleeper):
        def __init__(self):
            pass

    with pytest.raises(TypeError, match=r"Forgetful.__init__ must call super\(\).__init__"):
        board_of(Forgetful())


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda token: pickle.loads(pickle.dumps(token))])
def test_a_token_copied_with_its_board_keeps_its_references(clone):
    prey = bw.RandomToken("p")
    hunter = Hunter(prey)
    twin, board = clone((hunter, board_of(hunter, prey)))
    assert board.tokens == (twin, twin.prey)
    assert board.play() is twin
    assert prey.active
