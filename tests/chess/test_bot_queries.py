"""What a bot asks of a position, held against python-chess over seeded games."""

import gc
import random
import sys

import chess
import pytest

import boardwright as bw

COLOURS = {bw.WHITE: chess.WHITE, bw.BLACK: chess.BLACK}


def stages(rules, seed):
    """Both libraries' boards, at each move of a random game that likes pawns and castling."""
    rng, is_960 = random.Random(seed), rules == "chess960"
    theirs = chess.Board.from_chess960_pos(rng.randrange(960)) if is_960 else chess.Board()
    ours = bw.ChessBoard(theirs.fen(), rules=rules)
    while not theirs.is_game_over() and theirs.ply() < 110:
        yield ours, theirs
        moves = sorted(theirs.legal_moves, key=str)
        kinds = [theirs.piece_type_at(move.from_square) for move in moves]
        move = rng.choices(
            moves, [{chess.PAWN: 6, chess.KING: 1, chess.ROOK: 1}.get(k, 4) for k in kinds]
        )[0]
        theirs.push(move)
        ours.push(move.uci())


def check_squares(ours, theirs):
    assert ours.squares() == sorted(theirs.piece_map())
    for colour, color in COLOURS.items():
        assert ours.king(colour) == theirs.king(color)
        assert ours.bitboard(colour=colour) == theirs.occupied_co[color]
        for kind in bw.PieceType:
            assert ours.squares(kind, colour) == list(theirs.pieces(kind, color))
            assert ours.bitboard(kind, colour) == theirs.pieces_mask(kind, color)
    for square, name in enumerate(bw.SQUARES):
        piece = theirs.piece_at(square)
        assert ours.piece_type_at(name) == theirs.piece_type_at(square)
        assert ours.attacks(square) == list(theirs.attacks(square))
        assert ours.is_pinned(square) == bool(piece and theirs.is_pinned(piece.color, square))
        for colour, color in COLOURS.items():
            assert ours.attackers(colour, square) == list(theirs.attackers(color, square))
        if piece:
            assert (ours.piece_at(square).symbol, ours.piece_at(name).square) == (
                str(piece),
                square,
            )


@pytest.mark.parametrize("rules", ["standard", "chess960"])
def test_every_query_agrees_with_python_chess(rules):
    met = set()
    for seed in range(12):
        for board, theirs in stages(rules, seed):
            ours = board if seed % 2 else board.position
            if theirs.ply() % 4 == seed % 4:
                check_squares(ours, theirs)
            for move in theirs.pseudo_legal_moves:
                same = bw.Move(move.from_square, move.to_square, move.promotion)
                assert (same.from_index, same.to_index) == (move.from_square, move.to_square)
                assert ours.is_legal(same) == theirs.is_legal(move)
                if ours.is_legal(same):
                    asked = ours.is_capture(same), ours.is_castling(same), ours.gives_check(same)
                    assert asked == (
                        theirs.is_capture(move),
                        theirs.is_castling(move),
                        theirs.gives_check(move),
                    )
                    met |= {asked[1] and "castling", theirs.is_en_passant(move) and "en passant"}
            assert ours.castling_rights == theirs.castling_xfen().strip("-")
            assert ours.en_passant == (theirs.ep_square if theirs.has_legal_en_passant() else None)
            assert ours.halfmove_clock == theirs.halfmove_clock
            assert ours.fullmove_number == theirs.fullmove_number
            assert board.position.mirrored().fen() == theirs.mirror().fen()
            assert board.is_game_over(claim_draw=False) == theirs.is_game_over()
            if not theirs.is_check():
                passed = theirs.copy(stack=False)
                passed.push(chess.Move.null())
                assert board.position.passed().fen() == passed.fen()
    assert met == {False, "castling", "en passant"}


def test_squares_and_colours_are_python_chesss():
    assert list(bw.SQUARES) == chess.SQUARE_NAMES
    assert (bw.WHITE.other, bw.BLACK.other) == (bw.BLACK, bw.WHITE)
    assert bw.Move("e7", 60, bw.QUEEN) is bw.Move.from_uci("e7e8q")


def test_a_move_may_be_text_and_the_null_move_does_nothing():
    board = bw.ChessBoard()
    board.push("e4", "d5")
    assert (board.is_capture("exd5"), board.gives_check("Bb5"), board.is_legal("O-O")) == (
        True,
        True,
        False,
    )
    board.push("a3")
    null = bw.Move.from_uci("0000")
    assert (board.is_capture(null), board.is_castling(null), null.from_index) == (
        False,
        False,
        None,
    )


def test_a_game_is_over_by_a_claim_only_if_asked():
    board = bw.ChessBoard()
    board.push(*["Nf3", "Nf6", "Ng1", "Ng8"] * 2)
    assert (board.is_game_over(), board.is_game_over(claim_draw=True)) == (False, True)


def test_a_board_starts_from_a_position_with_its_rules():
    position = bw.Position(rules="exam").after("e4")
    assert bw.ChessBoard(position).position == position
    with pytest.raises(bw.BoardwrightError, match="rules 'exam', not 'standard'"):
        bw.ChessBoard(position, rules="standard")


def test_a_subclass_may_keep_its_own_things_under_the_new_names():
    class Piece(bw.ChessPiece):
        def __init__(self):
            super().__init__(bw.PAWN, bw.WHITE, 2, "e")
            self.symbol, self.square = "♙", "e2"

    board = bw.ChessBoard()
    board.en_passant = "mine"
    assert (Piece().symbol, Piece().square, board.copy().en_passant) == ("♙", "e2", "mine")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda at: at.attacks(64), bw.BoardwrightError, "from 0 to 63, not 64"),
        (lambda at: at.attacks("e9"), bw.BoardwrightError, "from 'a1' to 'h8'"),
        (lambda at: at.attackers(chess.WHITE, 0), TypeError, "WHITE or BLACK, not bool"),
        (lambda at: at.after(chess.Move.null()), TypeError, "a Move or a str, not chess.Move"),
        (lambda at: bw.simulate(chess.Board(), 1), TypeError, "not chess.Board"),
        (lambda at: at.gives_check("e5"), bw.IllegalMoveError, "'e5' cannot be played"),
        (lambda at: bw.Move(4, 4), bw.BoardwrightError, "not e1 twice"),
        (lambda at: bw.Move(52, 60, bw.KING), bw.BoardwrightError, "cannot become a king"),
        (
            lambda at: at.after("e4").after("f6").after("Qh5").passed(),
            bw.IllegalMoveError,
            "in check",
        ),
    ],
)
def test_a_refusal_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call(bw.Position())


def test_positions_made_by_hand_are_like_those_made_by_pyo3():
    """What src/bindings/untracked.rs assumes."""
    start, references = bw.Position(), sys.getrefcount(bw.Position)
    made = [start.after(move) for move in start.legal_moves()]
    assert made == [bw.Position(position.fen(en_passant="always")) for position in made]
    assert not any(map(gc.is_tracked, [start, *made]))
    held = sys.getrefcount(bw.Position)
    made.clear()
    left = sys.getrefcount(bw.Position)
    assert (held, left) == (references + 20, references)


def test_a_short_cut_answers_as_the_method_behind_it():
    """A call with keywords never takes one."""
    for board, _ in stages("standard", 1):
        for at in (board, board.position):
            assert at.squares(bw.PAWN, bw.BLACK) == at.squares(piece_type=bw.PAWN, colour=bw.BLACK)
            assert all(at.is_capture(move) == at.is_capture(move=move) for move in at.legal_moves())
        assert board.outcome() == board.outcome(claim_draw=False)
        for move in board.legal_moves():
            assert board.position.after(move).fen() == board.position.after(move=move).fen()
        for move in (*board.legal_moves()[:2], "e4", "O-O", "\ud800", bw.Move("a1", "h8")):
            one, other = board.copy(), board.copy()
            assert (one.make_move(move), one.fen()) == (other.make_move(move=move), other.fen())
