"""Each way in which the assignment's rules differ from the FIDE laws."""

import random

import chess
import pytest

import boardwright as bw
from support.positions import CASTLERS, scattered, ucis


def after(fen, moves, rules="exam"):
    board = bw.ChessBoard(fen, rules=rules)
    board.push(*moves.split())
    return board


@pytest.mark.parametrize(
    ("fen", "moves", "move", "standard", "exam"),
    [
        pytest.param(None, "e4 a6 e5 d5", "exd6", True, False, id="no en passant"),
        pytest.param("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "", "exd6", True, False, id="nor by FEN"),
        pytest.param(
            "r3k3/8/8/8/8/2N5/8/4K2R b K -", "Ra1+ Nd1 Ra8", "O-O", True, False, id="once checked"
        ),
        pytest.param(CASTLERS, "Rh2 Rh7 Rh1 Rh8", "O-O", False, True, id="rook has moved"),
        pytest.param(
            "4k3/1b6/8/7R/8/8/8/4K2R b K -", "Bxh1 Rxh1 Kd8", "O-O", False, True, id="another rook"
        ),
        pytest.param("4kr2/8/8/8/8/8/8/4K2R w K -", "", "O-O", False, True, id="crosses attack"),
        pytest.param("4k3/8/8/8/8/8/8/R3K2R w K -", "", "O-O-O", False, True, id="either letter"),
        pytest.param(CASTLERS, "Ke2 Ke7 Ke1 Ke8", "O-O", False, False, id="king has moved"),
        pytest.param("4k1r1/8/8/8/8/8/8/4K2R w K -", "", "O-O", False, False, id="lands in check"),
        pytest.param("4k3/8/8/8/8/8/8/RN2K3 w Q -", "", "O-O-O", False, False, id="piece between"),
        pytest.param("4k3/8/8/8/8/8/8/4K2B w K -", "", "O-O", False, False, id="not a rook"),
        pytest.param("4k3/8/8/8/8/8/8/rN2K2R w KQ -", "", "O-O-O", False, False, id="their rook"),
    ],
)
def test_what_may_be_played(fen, moves, move, standard, exam):
    assert after(fen, moves, "standard").make_move(move) is standard
    assert after(fen, moves, "exam").make_move(move) is exam


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("k7/8/8/8/8/8/8/K7 w - -", ""),
        ("k7/8/8/8/8/8/8/KR6 w - - 150 99", ""),
        (None, "Nf3 Nf6 Ng1 Ng8 " * 4),
    ],
)
def test_the_draws_of_the_laws_do_not_end_the_game(fen, moves):
    assert after(fen, moves, "standard").outcome().result == "1/2-1/2"
    assert after(fen, moves).outcome(claim_draw=True) is None
    assert not after(fen, moves).can_claim_draw()


def test_checkmate_and_stalemate_do():
    assert after(None, "f3 e5 g4 Qh4").outcome() == (bw.Termination.CHECKMATE, bw.BLACK, "0-1")
    stalemate = after("k7/8/1K6/4B3/8/8/8/8 b - -", "").outcome()
    assert stalemate == (bw.Termination.STALEMATE, None, "1/2-1/2")


@pytest.mark.parametrize(
    ("fen", "moves", "letters"),
    [
        ("4k3/8/8/8/8/8/8/4K3 w Kq -", "", "KQkq"),
        ("4k3/8/8/8/8/8/8/R2K3R w KQk -", "", "kq"),
        ("4k3/4r3/8/8/8/8/8/R3K2R w KQ -", "", "-"),
        (CASTLERS, "Rb1 Rg8", "KQkq"),
        (CASTLERS, "Rxa8+", "KQ"),
        (CASTLERS, "O-O", "kq"),
    ],
)
def test_the_fen_has_both_letters_while_a_king_is_entitled(fen, moves, letters):
    board = after(fen, moves)
    assert board.fen().split()[2] == letters
    assert bw.Position(board.fen(), rules="exam") == board.position


def castlings(board, entitled):
    """The assignment's castling moves on a python-chess board that has no rights of its own."""
    us, home = board.turn, 0 if board.turn else 56
    for corner, king_to, rook_to in [(home + 7, home + 6, home + 5), (home, home + 2, home + 3)]:
        has_rook = board.piece_at(corner) == chess.Piece(chess.ROOK, us)
        if us in entitled and has_rook and not chess.between(home + 4, corner) & board.occupied:
            castled = board.copy(stack=False)
            castled.set_piece_at(king_to, castled.remove_piece_at(home + 4))
            castled.set_piece_at(rook_to, castled.remove_piece_at(corner))
            if not castled.is_check():
                castled.turn = not us
                yield chess.Move(home + 4, king_to), castled


def test_random_games_against_the_assignments_text_over_python_chess():
    chance, castled = random.Random(1), 0
    for theirs in scattered(250, seed=3):
        ours = bw.ChessBoard(theirs.fen(), rules="exam")
        entitled = {colour for colour in chess.COLORS if theirs.has_castling_rights(colour)}
        theirs.castling_rights = 0
        for _ in range(12):
            theirs.ep_square = None
            if theirs.is_check():
                entitled.discard(theirs.turn)
            special = dict(castlings(theirs, entitled))
            moves = [*theirs.legal_moves, *special]
            assert ours.fen().split()[0] == theirs.board_fen()
            assert ucis(ours.legal_moves()) == ucis(moves), ours
            if not moves:
                break
            move = chance.choice(moves + list(special) * 4)
            if move.from_square == theirs.king(theirs.turn):
                entitled.discard(theirs.turn)
            ours.push(move.uci())
            if move in special:
                theirs, castled = special[move], castled + 1
            else:
                theirs.push(move)
    assert castled > 20
