"""`ChessBoard` as a referee, and `Position` as a value."""

import copy
import pickle

import numpy as np
import pytest

import boardwright as bw
from boardwright.players import Scripted
from support.games import snapshot
from support.positions import CASTLERS

PROMOTER = "8/1P6/8/8/8/7k/8/K7 w - - 0 1"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def after(moves, fen=None):
    board = bw.ChessBoard(fen)
    board.push(*moves.split())
    return board


def test_the_constants():
    assert [bw.PAWN, bw.KNIGHT, bw.BISHOP, bw.CASTLE, bw.QUEEN, bw.KING] == [1, 2, 3, 4, 5, 6]
    assert bw.ROOK is bw.CASTLE
    assert all([bw.WHITE, bw.BLACK])
    assert f"{bw.BLACK} {bw.KING:>5} {bw.KING:d}" == "BLACK  KING 6"


def test_make_move_by_rows_and_columns():
    board = bw.ChessBoard()
    assert board.make_move(2, "e", 4, "e")
    assert board.make_move(np.int8(7), "E", np.int64(5), "E")
    assert board.make_move(from_row=1, from_column="g", to_row=3, to_column="f")
    assert board.history == after("e4 e5 Nf3").history


@pytest.mark.parametrize(
    "squares",
    [(2, "e", 5, "e"), (2, "e", 2, "e"), (0, "e", 4, "e"), (2, "i", 4, "e"), (2, "e", 10**30, "")],
)
def test_an_impossible_move_is_false_and_changes_nothing(squares):
    board = bw.ChessBoard()
    assert board.make_move(*squares) is False
    assert snapshot(board) == snapshot(bw.ChessBoard())


@pytest.mark.parametrize(
    "arguments", [(), (None,), (2,), (2, "e"), (2, 5, 4, 5), ("2", "e", "4", "e"), (b"e4",)]
)
def test_a_wrong_type_is_not_merely_false(arguments):
    with pytest.raises(TypeError):
        bw.ChessBoard().make_move(*arguments)


def test_a_promotion_must_name_one_of_four_pieces():
    for piece_type in [None, *bw.PieceType]:
        board = bw.ChessBoard(PROMOTER)
        is_allowed = piece_type not in (None, bw.PAWN, bw.KING)
        assert board.make_move(7, "b", 8, "b", piece_type) is is_allowed
        assert board.to_numpy()[0, 1] == (piece_type if is_allowed else 0)


@pytest.mark.parametrize(("last", "error"), [("Ke3", bw.IllegalMoveError), (None, TypeError)])
def test_push_plays_all_its_moves_or_none(last, error):
    board = after(SHUFFLE * 2)
    before = snapshot(board)
    with pytest.raises(error):
        board.push("e4", "d5", "exd5", "Qxd5", last)
    assert snapshot(board) == before
    assert board.repetitions() == 3


def test_no_move_can_be_taken_back():
    assert not [name for name in dir(bw.ChessBoard) if "undo" in name or "pop" in name]


@pytest.mark.parametrize(
    ("fen", "moves", "termination", "needs_claim"),
    [
        ("k7/8/8/1Q6/8/8/8/K7 w - -", "Qb6", "STALEMATE", False),
        ("k7/8/8/8/8/8/1p6/KN6 w - -", "Kxb2", "INSUFFICIENT_MATERIAL", False),
        ("k7/8/8/8/8/8/8/K6R w - - 149 99", "Rh2", "SEVENTYFIVE_MOVES", False),
        (None, SHUFFLE * 4, "FIVEFOLD_REPETITION", False),
        ("k7/8/8/8/8/8/8/K6R w - - 98 99", "Rh2", "FIFTY_MOVES", True),
        (None, SHUFFLE + "Nf3 Nf6 Ng1", "THREEFOLD_REPETITION", True),
    ],
)
def test_each_draw_comes_with_the_last_move(fen, moves, termination, needs_claim):
    board = after(moves, fen)
    assert board.outcome(claim_draw=needs_claim) == (bw.Termination[termination], None, "1/2-1/2")
    assert (board.outcome() is None, board.winner) == (needs_claim, None)
    assert board.at(-1).outcome(claim_draw=needs_claim) is None


def test_checkmate():
    board = after("f3 e5 g4 Qh4#")
    assert board.outcome()._asdict() == {
        "termination": bw.Termination.CHECKMATE,
        "winner": bw.BLACK,
        "result": "0-1",
    }
    assert board.winner is board.position.winner is board.play() is bw.BLACK


def test_a_drawn_game_may_be_played_on():
    board = after(SHUFFLE * 4)
    assert board.make_move("e4")
    assert board.outcome() is None


def test_at_gives_a_new_board_of_the_same_class():
    class Mine(bw.ChessBoard):
        pass

    board = Mine(CASTLERS, rules="exam")
    board.push("O-O", "Kd7", "Ra2")
    assert [len(board.at(ply).history) for ply in (0, 1, 3, -1, -3)] == [0, 1, 3, 2, 0]
    assert repr(board.at(0)) == f"Mine('{CASTLERS}', rules='exam')"
    assert board.at(3).make_move("Kd6")
    assert len(board.history) == 3
    for ply in (4, -4):
        with pytest.raises(bw.BoardwrightError, match=f"ply must be from -3 to 3, not {ply}"):
            board.at(ply)


def test_reset_goes_to_the_opening_position_under_the_same_rules():
    board = bw.ChessBoard(CASTLERS, rules="exam")
    board.push("O-O")
    board.reset()
    assert snapshot(board) == snapshot(bw.ChessBoard(rules="exam"))


def test_an_unknown_rule_set_is_refused():
    with pytest.raises(bw.BoardwrightError, match="'standard', 'chess960', 'exam', not 'atomic'"):
        bw.ChessBoard(rules="atomic")


@pytest.mark.parametrize("black", [Scripted("e4"), lambda board, rng: "e4"])
def test_a_players_illegal_move_names_the_side_and_the_move(black):
    board = bw.ChessBoard()
    with pytest.raises(bw.IllegalMoveError, match=r"Black \(.*\): 'e4' cannot be played"):
        board.play(players=(Scripted("d4"), black))
    assert len(board.history) == 1


def test_after_leaves_a_position_as_it_was():
    start = bw.Position()
    assert start.after("e4") == after("e4").position != start == bw.Position()


def test_positions_are_equal_as_the_laws_of_repetition_say():
    def distinct(*positions):
        assert len({position.key for position in positions}) == len(set(positions))
        return len(set(positions))

    passant = "4k3/8/8/3p{}/8/8/8/4K3 w - {}"
    assert distinct(after("Nf3 c5 c4").position, after("c4 c5 Nf3").position) == 1
    assert distinct(*(bw.Position(passant.format("4", square)) for square in ("d6", "-"))) == 1
    assert distinct(*(bw.Position(passant.format("P3", square)) for square in ("d6", "-"))) == 2
    assert distinct(bw.Position(CASTLERS), after("Rh2 Rh7 Rh1 Rh8", CASTLERS).position) == 2
    assert distinct(bw.Position(CASTLERS), bw.Position(CASTLERS.replace("w", "b"))) == 2
    assert distinct(*(bw.Position(rules=rules) for rules in ("standard", "exam", "chess960"))) == 3


def test_a_copied_position_keeps_even_what_equality_ignores():
    position = bw.Position("4k3/8/8/3p4/8/8/8/R3K3 w A d6 7 31", rules="chess960")
    for twin in (copy.copy(position), pickle.loads(pickle.dumps(position))):
        assert twin == position
        assert twin.fen(en_passant="always") == "4k3/8/8/3p4/8/8/8/R3K3 w Q d6 7 31"
