"""A refused move says why."""

import itertools
import re

import chess
import pytest

import boardwright as bw
from support.positions import CASTLERS, scattered

PROMOTER = "8/1P6/8/8/8/7k/8/K7 w - -"

STANDARD = [
    (None, "Sc3", "it is not a move in SAN, such as Nf3, or in UCI, such as g1f3"),
    (None, "0000", "a player may not pass"),
    (None, "f3 e5 g4 Qh4 a3", "the game has ended in checkmate"),
    ("k7/8/1Q6/8/8/8/8/K7 b - -", "Ka7", "the game has ended in stalemate"),
    (None, "e3e4", "there is no piece on e3"),
    (None, "e7e5", "the pawn on e7 is black, and it is white's turn"),
    (None, "Nd4", "no white knight can move to d4 that way"),
    (None, "g1g3", "a knight does not move from g1 to g3"),
    (None, "Nd2", "the pawn on d2 is in the way"),
    (None, "Bc4", "the pawn on e2 blocks the way"),
    (None, "bc4", "the pawn on e2 blocks the way"),
    (None, "e4 e5 e5", "the pawn on e5 blocks the way"),
    (None, "Nf3 a6 f4", "the knight on f3 blocks the way"),
    (None, "Nxf3", "there is nothing to capture on f3"),
    (None, "exd3", "the pawn on e2 has nothing to capture on d3"),
    (
        None,
        "e4 d5 e5 a6 exd6",
        "the pawn on e5 has nothing to capture on d6, "
        "and en passant is allowed only straight after the double step",
    ),
    (
        None,
        "d4 a6 Nf3 a5 Nd2",
        "it is ambiguous, since the knight on b1 and the knight on f3 can go to d2",
    ),
    (PROMOTER, "b8", "a promotion must name its piece: a queen, rook, bishop or knight"),
    (PROMOTER, "b8=K", "a pawn is promoted to a queen, rook, bishop or knight, not to a king"),
    (None, "e4=Q", "only a pawn that reaches the last rank is promoted"),
    ("k3r3/8/8/8/8/8/4N3/4K3 w - -", "Nc3", "the knight on e2 is pinned by the rook on e8"),
    ("8/8/8/8/2k2p1Q/8/6P1/K7 w - -", "g4 fxg3", "the pawn on f4 is pinned by the queen on h4"),
    ("k2r4/8/8/8/8/8/8/4K3 w - -", "Kd1", "the king would be attacked on d1 by the rook on d8"),
    ("k3r3/8/8/8/8/8/P7/4K3 w - -", "a3", "the king would still be in check from the rook on e8"),
    (None, "O-O", "the bishop on f1 is in the way of castling"),
    (None, "e1g1", "the bishop on f1 is in the way of castling"),
    (
        CASTLERS,
        "Rh2 Rh7 Rh1 Rh8 O-O",
        "white has no right to castle there: the king or that rook has moved",
    ),
    ("k3r3/8/8/8/8/8/8/4K2R w K -", "O-O", "the king is in check from the rook on e8"),
    (
        "k4r2/8/8/8/8/8/8/4K2R w K -",
        "O-O",
        "the king would cross f1, which is attacked by the rook on f8",
    ),
    (
        "k5r1/8/8/8/8/8/8/4K2R w K -",
        "e1g1",
        "the king would land on g1, which is attacked by the rook on g8",
    ),
    (CASTLERS, "Ke1g1", "castling is written O-O or O-O-O"),
    ("k7/8/8/8/8/8/8/4KR2 w - -", "e1f1", "the rook on f1 is in the way"),
    (CASTLERS, "Kg1", "castling is written O-O or O-O-O"),
]
EXAM = [
    (
        None,
        "e4 a6 e5 d5 exd6",
        "the pawn on e5 has nothing to capture on d6, and the exam rules have no en passant",
    ),
    (CASTLERS, "Ke2 Ke7 Ke1 Ke8 O-O", "a king that has moved or been in check may not castle"),
    (CASTLERS, "Rh2 Rh7 O-O", "there is no white rook on h1 to castle with"),
]
CHESS960 = [
    (CASTLERS, "e1g1", "in Chess960 the king castles by moving on to its rook, or write O-O"),
    (
        "7k/8/8/8/8/8/8/rRK5 w B -",
        "O-O-O",
        "the king would land on c1, which is attacked by the rook on a1",
    ),
]


@pytest.mark.parametrize(
    ("rules", "fen", "moves", "reason"),
    [
        (rules, *case)
        for rules, cases in [("standard", STANDARD), ("exam", EXAM), ("chess960", CHESS960)]
        for case in cases
    ],
)
def test_the_reason_is_given(rules, fen, moves, reason):
    *earlier, move = moves.split()
    board = bw.ChessBoard(fen, rules=rules)
    board.push(*earlier)
    assert board.make_move(move) is False
    for attempt in (board.push, board.parse_move, board.position.after):
        with pytest.raises(bw.IllegalMoveError) as refusal:
            attempt(move)
        assert str(refusal.value) == f"'{move}' cannot be played: {reason}"


def reasons(position, texts):
    for text in texts:
        try:
            position.after(text)
        except bw.IllegalMoveError as refusal:
            yield text, str(refusal).partition(": ")[2]


@pytest.mark.parametrize("rules", ["standard", "exam", "chess960"])
def test_every_reason_is_true_of_the_board(rules):
    for theirs in scattered(60, chess960=rules == "chess960", seed=4):
        ours = bw.Position(theirs.fen(en_passant="fen"), rules=rules)
        movers = [chess.square_name(square) for square in theirs.piece_map()]
        starts = [*movers, "", *"NBRQK", "ax", "bx", "ex", "Nx", "Kx"]
        texts = ["O-O", "O-O-O", *map("".join, itertools.product(starts, chess.SQUARE_NAMES))]
        for text, reason in reasons(ours, texts):
            assert not reason.endswith(" "), (ours, text, reason)
            # These name a square after the move, or one that is empty.
            standing = re.sub(r"no \w+ rook on ..|(capture|attacked|land|piece) on ..", "", reason)
            for name, square in re.findall(r"(\w+) on ([a-h][1-8])", standing):
                piece_type = theirs.piece_type_at(chess.parse_square(square))
                assert chess.piece_name(piece_type) == name, (ours, text, reason)
            if "castling is written" in reason:
                assert any(ours.san(move).startswith("O-O") for move in ours.legal_moves())


def test_a_long_text_is_cut_short_and_control_characters_are_escaped():
    with pytest.raises(bw.IllegalMoveError) as refusal:
        bw.ChessBoard().push("\x1b[2J" + "e4" * 10**6)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 250


def test_a_refusal_has_its_move_and_reason_as_fields():
    board = bw.ChessBoard()
    board.push("e4", "e5", "Qh5")
    players = (bw.players.Scripted(["a3", "f6"]), lambda game, rng: "f6")
    attempts = [
        lambda: board.push("f6"),
        lambda: board.copy().play(players=(None, players[0])),
        lambda: board.copy().play(players=(None, players[1])),
    ]
    for attempt in attempts:
        with pytest.raises(bw.IllegalMoveError) as refusal:
            attempt()
        assert refusal.value.move == "f6"
        assert refusal.value.reason == "the pawn on f7 is pinned by the queen on h5"
    plain = bw.IllegalMoveError("no")
    assert (plain.move, plain.reason) == (None, "no")
