"""Chess positions for the tests, made with python-chess so that they owe nothing to our engine."""

import random

import chess

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
CASTLERS = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"

UNPLAYABLE = chess.STATUS_OPPOSITE_CHECK | chess.STATUS_PAWNS_ON_BACKRANK


def scattered(count, *, chess960=False, seed=0):
    """Playable boards of scattered pieces, rich in checks, pins, castling and en passant."""
    chance = random.Random(seed)
    while count:
        board = chess.Board(None, chess960=chess960)
        board.turn = chance.random() < 0.5
        for square in chance.sample(chess.SQUARES, chance.randint(0, 14)):
            board.set_piece_at(square, chess.Piece.from_symbol(chance.choice("PPNBRQppnbrq")))
        if chance.random() < 0.5:
            _add_double_step(board, chance)
        for colour in chess.COLORS:
            _add_king(board, colour, chance)
        board.castling_rights = board.clean_castling_rights()
        has_kings = all(len(board.pieces(chess.KING, colour)) == 1 for colour in chess.COLORS)
        if has_kings and not board.status() & (UNPLAYABLE | chess.STATUS_INVALID_EP_SQUARE):
            count -= 1
            yield board


def _add_double_step(board, chance):
    file, rank = chance.randint(1, 6), 4 if board.turn else 3
    board.set_piece_at(chess.square(file, rank), chess.Piece(chess.PAWN, not board.turn))
    for beside in chance.sample([file - 1, file + 1], chance.randint(1, 2)):
        board.set_piece_at(chess.square(beside, rank), chess.Piece(chess.PAWN, board.turn))
    board.ep_square = chess.square(file, 5 if board.turn else 2)


def _add_king(board, colour, chance):
    king = chance.choice(chess.SQUARES)
    if chance.random() < 0.5:
        files = sorted(chance.sample(range(8), 3)) if board.chess960 else (0, 4, 7)
        left, king, right = (chess.square(file, 0 if colour else 7) for file in files)
        for rook in (left, right):
            board.set_piece_at(rook, chess.Piece(chess.ROOK, colour))
            board.castling_rights |= chess.BB_SQUARES[rook] * (chance.random() < 0.8)
    board.set_piece_at(king, chess.Piece(chess.KING, colour))


def ucis(moves):
    return sorted(move.uci() for move in moves)
