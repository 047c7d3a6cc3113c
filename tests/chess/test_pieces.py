"""`ChessPiece`, and boards set up from pieces."""

import pickle

import chess
import pytest

import boardwright as bw
from support.positions import CASTLERS, scattered


def reach(piece, board):
    squares = [(row, column) for row in range(1, 9) for column in "abcdefgh"]
    return {f"{column}{row}" for row, column in squares if piece.can_make_move(row, column, board)}


def test_a_new_piece():
    piece = bw.ChessPiece(bw.KNIGHT, bw.BLACK, 8, "G")
    assert (piece.piece_type, piece.colour, piece.row, piece.column) == (2, bw.BLACK, 8, "g")
    assert (piece.has_moved, piece.has_been_in_check) == (False, False)
    assert piece == bw.ChessBoard().piece_at("g8") == bw.Position().piece_at(8, "g")


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((bw.WHITE, bw.PAWN, 2, "a"), TypeError),
        (("pawn", bw.WHITE, 2, "a"), TypeError),
        ((bw.PAWN, True, 2, "a"), TypeError),
        ((bw.PAWN, bw.WHITE, "a", 2), TypeError),
        ((7, bw.WHITE, 2, "a"), bw.BoardwrightError),
        ((bw.PAWN, bw.WHITE, 0, "a"), bw.BoardwrightError),
        ((bw.PAWN, bw.WHITE, 2, "i"), bw.BoardwrightError),
    ],
)
def test_a_muddled_piece_is_refused(arguments, error):
    with pytest.raises(error, match="must be"):
        bw.ChessPiece(*arguments)


@pytest.mark.parametrize("column", ["c", "C", 3])
def test_make_move_changes_the_snapshot_and_never_the_board(column):
    board = bw.ChessBoard()
    knight = board.piece_at("b1")
    knight.make_move(3, column)
    assert (knight.row, knight.column, knight.has_moved) == (3, "c", True)
    assert (board.piece_at("c3"), board.piece_at("b1").has_moved) == (None, False)


def test_in_check_marks_a_king_for_good():
    king, queen = bw.Position().piece_at("e1"), bw.Position().piece_at("d1")
    king.in_check()
    queen.in_check()
    assert (king.has_been_in_check, queen.has_been_in_check) == (True, False)
    assert pickle.loads(pickle.dumps(king)) == king != bw.Position().piece_at("e1")


def test_can_make_move_is_python_chess_pseudo_legal_move_whoever_is_to_move():
    for theirs in scattered(60, seed=5):
        theirs.castling_rights = 0
        ours, mover = bw.ChessBoard(theirs.fen(en_passant="fen")), theirs.turn
        for square, piece in theirs.piece_map().items():
            turned = theirs.copy()
            if piece.color != mover:
                turned.turn, turned.ep_square = piece.color, None
            moves = turned.generate_pseudo_legal_moves(chess.BB_SQUARES[square])
            expected = {chess.square_name(move.to_square) for move in moves}
            assert reach(ours.piece_at(chess.square_name(square)), ours) == expected


def test_a_piece_need_not_stand_on_the_board_to_be_asked():
    assert reach(bw.ChessPiece(bw.PAWN, bw.WHITE, 6, "a"), bw.ChessBoard()) == {"b7"}
    assert reach(bw.ChessPiece(bw.PAWN, bw.WHITE, 8, "a"), bw.ChessBoard()) == set()


@pytest.mark.parametrize(("rules", "after_check"), [("standard", {"c1", "g1"}), ("exam", set())])
def test_castling_is_in_a_kings_pattern_while_its_flags_allow(rules, after_check):
    board = bw.ChessBoard(CASTLERS, rules=rules)
    king, steps = board.piece_at("e1"), {"d1", "d2", "e2", "f2", "f1"}
    assert reach(king, board) - steps == {"c1", "g1"}
    king.in_check()
    assert reach(king, board) - steps == after_check
    king.has_moved = True
    assert reach(king, board) == steps


def test_the_flags_follow_the_game():
    board = bw.ChessBoard()
    board.push(*["e4", "e5", "Nf3", "Nf6", "Bc4", "Ng8", "O-O", "a6", "Bxf7+", "Kxf7"])
    moved = {f"{piece.column}{piece.row}" for piece in board.pieces() if piece.has_moved}
    assert moved == {"e4", "e5", "f3", "g8", "g1", "f1", "a6", "f7"}
    assert [piece for piece in board.pieces() if piece.has_been_in_check] == [board.piece_at("f7")]


@pytest.mark.parametrize(
    ("square", "flag", "standard", "exam"),
    [
        ("h1", "has_moved", "Qkq", "KQkq"),
        ("e1", "has_moved", "kq", "kq"),
        ("e8", "has_been_in_check", "KQkq", "KQ"),
    ],
)
def test_from_pieces_takes_castling_rights_from_the_flags(square, flag, standard, exam):
    pieces = {f"{piece.column}{piece.row}": piece for piece in bw.Position(CASTLERS).pieces()}
    setattr(pieces[square], flag, True)
    for rules, rights in [("standard", standard), ("exam", exam)]:
        board = bw.ChessBoard.from_pieces(pieces.values(), turn=bw.BLACK, rules=rules)
        assert board.fen().split()[1:3] == ["b", rights]
        assert pickle.loads(pickle.dumps(board)).piece_at(square) == pieces[square]


@pytest.mark.parametrize("rules", ["standard", "exam", "chess960"])
def test_a_boards_pieces_set_up_the_same_position(rules):
    for seed, theirs in enumerate(scattered(150, chess960=rules == "chess960", seed=6)):
        board = bw.ChessBoard(theirs.fen(), rules=rules)
        board.play(rng=seed, max_moves=seed % 8)
        again = bw.ChessBoard.from_pieces(board.pieces(), turn=board.turn, rules=rules)
        assert again.fen().split()[:3] == board.fen().split()[:3]
        assert again.pieces() == board.pieces()


def test_from_pieces_refuses_what_cannot_be_played():
    kings = bw.Position("k7/8/8/8/8/8/8/K7 w - -").pieces()
    with pytest.raises(bw.BoardwrightError, match="two pieces stand on a1"):
        bw.ChessBoard.from_pieces([*kings, bw.ChessPiece(bw.ROOK, bw.BLACK, 1, "a")])
    with pytest.raises(bw.BoardwrightError, match="there are 0 black kings"):
        bw.ChessBoard.from_pieces(kings[:1])
    with pytest.raises(TypeError, match="must be a ChessPiece, not str"):
        bw.ChessBoard.from_pieces("Kk")
