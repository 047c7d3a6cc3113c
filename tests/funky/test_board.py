"""`FunkyBoard`: placing, moving, capturing and printing."""

import itertools

import pytest

import boardwright as bw
from support.games import Draws, place_demo_tokens, snapshot


@pytest.fixture
def board():
    return place_demo_tokens(bw.FunkyBoard(5, 1))


def test_display_board_prints_the_assignments_rows(board, capsys):
    board.display_board()
    rows = ["|&|-|-|-|-|", "|-|-|-|-|-|", "|-|-|-|-|-|", "|-|@|-|-|-|", "|-|-|-|-|$|"]
    assert capsys.readouterr().out == "\n".join(rows) + "\n\n"


def test_a_captured_token_is_inactive_and_gone(board):
    at, dollar, ampersand = board.tokens
    assert board.move_token(at, 4, 4) is dollar
    assert (dollar.active, dollar.position) == (False, None)
    assert (board.token_at(4, 4), board.token_at(3, 1)) == (at, None)
    assert (board.tokens, board.turn, board.winner) == ((at, dollar, ampersand), ampersand, None)
    assert board.history == ((at, 4, 4, dollar),)
    assert board.history[0]._fields == ("token", "row", "column", "captured")
    array = board.to_numpy()
    assert (array[4, 4], array[0, 0], array.sum()) == (1, 3, 4)


def test_moving_a_captured_token_is_an_error_and_takes_no_draw(board):
    at, dollar, _ = board.tokens
    board.move_token(at, 4, 4)
    before = snapshot(board)
    for move in (lambda: dollar.move(board), lambda: board.move_token(dollar, 1, 1)):
        with pytest.raises(bw.IllegalMoveError, match=r"'\$' has been captured"):
            move()
    assert snapshot(board) == before


def test_the_winner_is_the_very_token_that_is_left(board):
    at, _, ampersand = board.tokens
    board.move_token(at, 4, 4)
    board.move_token(ampersand, 4, 4)
    assert board.winner is board.get_winner() is board.play() is ampersand
    assert len(board.history) == 2


def test_any_tokens_move_passes_the_turn_to_the_next(board):
    at, dollar, ampersand = board.tokens
    assert board.turn is at
    assert board.move_token(dollar, 4, 4) is None
    assert board.turn is ampersand


def test_a_token_placed_in_mid_game_moves_last(board):
    board.move_token(board.tokens[1], 0, 0)
    late = bw.RandomToken("x")
    board.place_token(late, 2, 2)
    assert board.turn is late
    assert board.copy().turn.token == "x"


@pytest.mark.parametrize(
    ("symbol", "row", "column", "message"),
    [
        ("x", 5, 0, "row must be from 0 to 4, not 5"),
        ("x", 0, -1, "column must be from 0 to 4, not -1"),
        ("x", 3, 1, r"\(3, 1\) is taken by '@'"),
        ("@", 2, 2, "the symbol '@' is already in use"),
    ],
)
def test_a_refused_token_is_still_free(board, symbol, row, column, message):
    token, before = bw.RandomToken(symbol), snapshot(board)
    with pytest.raises(bw.BoardwrightError, match=message):
        board.place_token(token, row, column)
    assert snapshot(board) == before
    assert (token.active, token.position) == (True, None)
    bw.FunkyBoard(2).place_token(token, 1, 1)
    assert token.position == (1, 1)


def test_a_token_belongs_to_one_board(board):
    token, other = board.tokens[0], bw.FunkyBoard(5)
    for target in (board, other):
        with pytest.raises(bw.BoardwrightError, match="'@' has already been placed"):
            target.place_token(token, 2, 2)
    with pytest.raises(bw.BoardwrightError, match="has not been placed on this board"):
        token.move(other)
    assert token.position == (3, 1)


@pytest.mark.parametrize("make", [bw.MoveOneToken, bw.RandomToken])
def test_on_one_square_a_token_stays_and_has_won(make):
    board, token = bw.FunkyBoard(1, Draws()), make("x")
    board.place_token(token, 0, 0)
    token.move(board)
    assert (board.play(), token.position) == (token, (0, 0))


def test_on_a_full_board_the_first_move_captures():
    board = bw.FunkyBoard(3, 1)
    for symbol, square in zip("abcdefghi", itertools.product(range(3), repeat=2), strict=True):
        board.place_token(bw.MoveOneToken(symbol), *square)
    assert board.play().active
    assert board.history[0].captured is not None
    assert sum(record.captured is not None for record in board.history) == 8


def test_an_empty_board_has_nothing_to_play():
    board = bw.FunkyBoard(3)
    assert (board.turn, board.winner) == (None, None)
    for play in (board.play, board.step):
        with pytest.raises(bw.BoardwrightError, match="no tokens on the board"):
            play()


def test_a_stuck_generator_is_an_error_and_no_hang():
    board = bw.FunkyBoard(3, Draws(*[0] * 5000))
    board.place_token(bw.RandomToken("x"), 0, 0)
    with pytest.raises(bw.BoardwrightError, match="no square that it may move to"):
        board.step()


@pytest.mark.parametrize("size", [0, -1, 4097, 10**30])
def test_a_size_past_the_limits_is_refused(size):
    with pytest.raises(bw.BoardwrightError, match=f"size must be from 1 to 4096, not {size}"):
        bw.FunkyBoard(size)
