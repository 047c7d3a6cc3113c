"""FEN, moves as people write them, and `Move`."""

import copy
import pickle

import pytest

import boardwright as bw
from support.positions import CASTLERS

PROMOTER = "3r4/4P3/8/8/8/7k/8/K7 w - -"
PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6"
PAWN_OR_BISHOP = "7k/8/8/8/8/2n5/1P1B4/7K w - -"


@pytest.mark.parametrize(
    ("fen", "uci", "spellings"),
    [
        (None, "b1c3", ["Nc3", "nc3", "♘c3", "Nbc3", "Nb1-c3", "Nc3!?", "Nc3+", "B1C3", " Nc3\n"]),
        (None, "e2e4", ["e4", "e2-e4", "Pe4", "E2E4", "e2\N{EN DASH}e4"]),
        (CASTLERS, "e1g1", ["O-O", "0-0", "o-o", "e1g1", "e1h1"]),
        (CASTLERS, "e1c1", ["O-O-O", "0-0-0", "e1a1"]),
        (CASTLERS, "a1a8", ["Rxa8+", "Ra8", "Rxa8", "R:a8"]),
        (PROMOTER, "e7e8q", ["e8=Q", "e8Q", "e8(Q)", "e8q", "e8/Q", "e8=♕"]),
        (PROMOTER, "e7d8b", ["exd8=B", "ed8B", "e7d8b", "e7xd8b"]),
        (PASSANT, "e5d6", ["exd6", "exd6 e.p.", "exd6e.p.", "exd6ep", "ed6"]),
        (PAWN_OR_BISHOP, "b2c3", ["bxc3", "bc3"]),
        (PAWN_OR_BISHOP, "d2c3", ["Bxc3", "Bc3"]),
        (PAWN_OR_BISHOP, "d2e3", ["be3"]),
    ],
)
def test_moves_as_people_write_them(fen, uci, spellings):
    position = bw.Position(fen)
    assert {position.parse_move(text).uci() for text in spellings} == {uci}


@pytest.mark.parametrize(
    "text",
    ["Sc3", "Nf9", "Cf3", "Nxc3", "xe4", "e4e5", "e4 e5", "1. e4", "e", "", "e4\0", "\ud800"],
)
def test_nothing_is_read_as_a_different_move(text):
    assert bw.ChessBoard().make_move(text) is False


def test_in_chess960_the_king_takes_its_rook():
    board = bw.ChessBoard("1k4r1/3p4/8/8/8/8/8/RK5R w Ag - 0 1", rules="chess960")
    board.push("O-O-O", "O-O")
    assert [move.uci() for move in board.history] == ["b1a1", "b8g8"]
    assert board.fen() == "5rk1/3p4/8/8/8/8/8/2KR3R w - - 2 2"


def test_x_fen_names_the_file_only_of_an_inner_rook():
    fen = "rr2k2r/8/8/8/8/8/8/R3K1RR w {} - 0 1"
    assert bw.Position(fen.format("GAhb"), rules="chess960").fen() == fen.format("GQkb")


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("k7/8/8/8/8/8/8/K7 b - -", "k7/8/8/8/8/8/8/K7 b - - 0 1"),
        ("\ufeff  k7/8/8/8/8/8/8/K7   w\t-  - 3  0\r\n", "k7/8/8/8/8/8/8/K7 w - - 3 1"),
        ("4k3/8/8/8/8/8/8/R3K3 w KQkq - 0 1", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"),
        ("4k3/8/8/1P6/8/8/8/4K3 w - c6 0 1", "4k3/8/8/1P6/8/8/8/4K3 w - - 0 1"),
        ("k7/8/PPPPPPPP/PPPPPPPP/8/8/8/K7 w - - 0 1", "k7/8/PPPPPPPP/PPPPPPPP/8/8/8/K7 w - - 0 1"),
    ],
)
def test_a_loose_fen_is_accepted(given, written):
    assert bw.ChessBoard(given).fen(en_passant="always") == written


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("k7/8/8/8/8/8/8/8 w - -", "there are 0 white kings"),
        ("kk6/8/8/8/8/8/8/K7 w - -", "there are 2 black kings"),
        ("k7/8/8/8/8/8/8/R6K w - -", "the black king is in check, though it is not"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "there is one on h8"),
        ("", "it needs four to six fields"),
        ("k7/8/8/8/8/8/8/K7 w", "and has 2"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 x", "and has 7"),
        ("k7/8/8/8/8/8/K7 w - -", "it needs 8 ranks, and has 7"),
        ("k7/8/8/8/8/8/8/K6 w - -", "rank 1 needs 8 squares, and has 7"),
        ("k7/8/8/8/8/8/8/K6X w - -", "'X' is not a piece letter"),
        ("k7/8/8/8/8/8/8/K7 white - -", "the side to move must be 'w' or 'b', not 'white'"),
        ("k7/8/8/8/8/8/8/K7 w KX -", "the castling field must be"),
        ("k7/8/8/8/8/8/8/K7 w - e9", "the en passant field must be"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "the half-move clock must be"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 4294967296", "the move number must be"),
    ],
)
@pytest.mark.parametrize("cls", [bw.ChessBoard, bw.Position])
def test_a_refused_fen_names_the_cause(cls, fen, cause):
    with pytest.raises(bw.FenError, match=cause):
        cls(fen)


def test_a_move_is_a_value():
    move = bw.Move.from_uci("e7e8n")
    assert (move.from_square, move.to_square, move.promotion) == ("e7", "e8", bw.KNIGHT)
    assert (move.uci(), str(move), repr(move)) == ("e7e8n", "e7e8n", "Move.from_uci('e7e8n')")
    assert {move, copy.deepcopy(move), pickle.loads(pickle.dumps(move))} == {move}
    assert move not in (bw.Move.from_uci("e7e8q"), "e7e8n")
    with pytest.raises(AttributeError):
        move.to_square = "d8"


def test_the_null_move_has_no_squares_and_is_never_legal():
    null = bw.Move.from_uci("0000")
    assert (null.uci(), null.from_square, null.to_square) == ("0000", None, None)
    assert bw.ChessBoard().make_move(null) is False


@pytest.mark.parametrize("text", ["", "e4", "e2e2", "e7e8k", "e2e9", "é2e4"])
def test_from_uci_takes_nothing_else(text):
    with pytest.raises(bw.BoardwrightError, match="is not a UCI move"):
        bw.Move.from_uci(text)
