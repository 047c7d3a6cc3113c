"""Moves, FEN, SAN and endings agree with python-chess."""

import itertools
import random

import chess
import pytest

import boardwright as bw
from support.positions import scattered, ucis

both_rule_sets = pytest.mark.parametrize("rules", ["standard", "chess960"])


def assert_same_position(ours, theirs):
    assert ours.fen() == theirs.fen()
    assert ours.fen(en_passant="always") == theirs.fen(en_passant="fen")
    assert ucis(ours.legal_moves()) == ucis(theirs.legal_moves), theirs.fen()
    for query in ("is_check", "is_checkmate", "is_stalemate", "is_insufficient_material"):
        assert getattr(ours, query)() == getattr(theirs, query)(), (query, theirs.fen())


def assert_same_ending(ours, theirs, claim_draw):
    found, expected = ours.outcome(claim_draw=claim_draw), theirs.outcome(claim_draw=claim_draw)
    if expected is None:
        assert found is None
    else:
        winner = {True: bw.WHITE, False: bw.BLACK, None: None}[expected.winner]
        assert found == (bw.Termination[expected.termination.name], winner, expected.result())


@both_rule_sets
def test_whole_random_games(rules):
    for seed in range(12):
        chance = random.Random(seed)
        theirs = chess.Board()
        if rules == "chess960":
            theirs = chess.Board.from_chess960_pos(chance.randrange(960))
        ours = bw.ChessBoard(theirs.fen(), rules=rules)
        while ours.outcome() is None:
            moves = list(theirs.legal_moves)
            # Random play would seldom castle.
            move = chance.choice(moves + list(theirs.generate_castling_moves()) * 10)
            san = theirs.san(move)
            assert ours.san(move.uci()) == san
            assert ours.make_move(chance.choice([san, move.uci(), bw.Move.from_uci(move.uci())]))
            theirs.push(move)
            assert_same_position(ours, theirs)
            assert_same_ending(ours, theirs, claim_draw=False)
        assert [move.uci() for move in ours.history] == [move.uci() for move in theirs.move_stack]


@both_rule_sets
def test_every_move_of_scattered_positions(rules):
    for theirs in scattered(500, chess960=rules == "chess960"):
        ours = bw.Position(theirs.fen(en_passant="fen"), rules=rules)
        assert_same_position(ours, theirs)
        assert ours == bw.Position(theirs.shredder_fen(), rules=rules)
        assert ours.count_legal_moves() == theirs.legal_moves.count()
        assert str(ours) == str(theirs)
        for move in list(theirs.legal_moves):
            san = theirs.san_and_push(move)
            assert (ours.san(move.uci()), ours.parse_move(san).uci()) == (san, move.uci())
            assert ours.after(san).fen() == theirs.fen()
            theirs.pop()


@both_rule_sets
def test_of_all_pairs_of_squares_just_the_legal_ones_are_played(rules):
    pairs = ["".join(pair) for pair in itertools.permutations(chess.SQUARE_NAMES, 2)]
    for theirs in scattered(60, chess960=rules == "chess960", seed=1):
        ours = bw.ChessBoard(theirs.fen(), rules=rules)
        played = set()
        for pair in pairs:
            for move in (pair, bw.Move.from_uci(pair), pair + "n", bw.Move.from_uci(pair + "n")):
                if ours.make_move(move):
                    assert ours.history[0] == bw.Move.from_uci(theirs.parse_uci(str(move)).uci())
                    played.add(str(ours.history[0]))
                    ours = ours.at(0)
        assert played == {move.uci() for move in theirs.legal_moves if move.promotion in (None, 2)}


@pytest.mark.parametrize(
    "fen",
    [
        "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1",
        "7k/8/8/8/1pP5/8/8/K5n1 b - c3 0 1",
        "k7/8/1K6/8/8/8/8/7R w - - 90 100",
        "k7/p7/P7/8/8/8/8/KB6 w - - 135 100",
    ],
)
def test_repetitions_and_claims_when_pieces_shuffle(fen):
    for seed in range(4):
        chance = random.Random(seed)
        ours, theirs = bw.ChessBoard(fen), chess.Board(fen)
        while (moves := list(theirs.legal_moves)) and len(theirs.move_stack) < 30:
            earlier = theirs.move_stack[-2:-1]
            back = [chess.Move(move.to_square, move.from_square) for move in earlier]
            move = chance.choice(moves + [move for move in back if move in moves] * 50)
            ours.push(move.uci())
            theirs.push(move)
            assert theirs.is_repetition(ours.repetitions())
            assert not theirs.is_repetition(ours.repetitions() + 1)
            assert ours.can_claim_draw() == theirs.can_claim_draw()
            assert_same_ending(ours, theirs, claim_draw=False)
            assert_same_ending(ours, theirs, claim_draw=True)


def test_the_arrays_hold_the_same_pieces():
    for theirs in scattered(50, seed=2):
        ours = bw.Position(theirs.fen())
        grid, planes = ours.to_numpy(), ours.to_planes()
        assert (grid.dtype, planes.dtype, planes.shape) == ("int8", "uint8", (12, 8, 8))
        assert planes.sum() == (grid != 0).sum() == len(theirs.piece_map()) == len(ours.pieces())
        for square, piece in theirs.piece_map().items():
            row, column = 7 - square // 8, square % 8
            assert grid[row, column] == (piece.piece_type if piece.color else -piece.piece_type)
            assert planes[piece.piece_type - 1 + 6 * (not piece.color), row, column] == 1
