"""The moves to try in a position: legal ones, and illegal ones of each sort."""

import functools
import random
from collections.abc import Collection, Iterator

from boardwright._native import ChessBoard, ChessPiece
from boardwright.constants import KING, PAWN, WHITE, PieceType

from .driver import ChessDriver

SAMPLED_LEGAL = 6
SAMPLED_ILLEGAL = 24
SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
_KING_TO_ROOK = ("e1a1", "e1h1", "e8a8", "e8h8")  # A fair way to ask for castling, so left open.
_OFF_BOARD = ("e9", "e0", "i4", "`4")
_NEAR_MISSES = ("castling", "check")


def special_rule(board: ChessBoard, move: str) -> str | None:
    """The rule, of those that a course may leave out, which the move would call on."""
    piece = board.piece_at(move[:2])
    if piece is None or move[2:4] not in SQUARES:
        return None
    files, ranks = (abs(ord(a) - ord(b)) for a, b in zip(move[:2], move[2:4], strict=True))
    if piece.piece_type == KING and (files, ranks) == (2, 0):
        return "castling"
    if piece.piece_type == PAWN and move[3] in "18":
        return "promotion"
    passing = move[1] + move[3] == ("56" if piece.colour == WHITE else "43") and files == 1
    return (
        "en passant"
        if piece.piece_type == PAWN and passing and not board.piece_at(move[2:4])
        else None
    )


class Attempts:
    """Chooses moves that the course has set and the driver can express."""

    def __init__(self, driver: ChessDriver, without: Collection[str]) -> None:
        self._driver = driver
        self._without = {*without, *([] if driver.promotions else ["promotion"])}

    def allows(self, board: ChessBoard, move: str) -> bool:
        """Whether the move may be tried."""
        left_out = self._without and special_rule(board, move) in self._without
        return not left_out and move[4:] in self._driver.promotions

    def ending_is_set(self, board: ChessBoard) -> bool:
        """False where the only moves are ones that the course has left out."""
        moves = [move.uci() for move in board.legal_moves()] if self._without else []
        return not moves or any(special_rule(board, move) not in self._without for move in moves)

    def legal(self, board: ChessBoard, chance: random.Random | None) -> list[str]:
        """Moves to play. A sample always has those that mate."""
        moves = [uci for move in board.legal_moves() if self.allows(board, uci := move.uci())]
        if chance is None or len(moves) <= SAMPLED_LEGAL:
            return moves
        mates = [move for move in moves if board.position.after(move).is_checkmate()]
        return mates + chance.sample(moves, SAMPLED_LEGAL)

    def illegal(self, board: ChessBoard, chance: random.Random | None) -> dict[str, str]:
        """Moves to refuse, each with its sort. A sample always has the near misses."""
        legal = {move.uci()[:4] for move in board.legal_moves()}
        left_open = {*legal, *_KING_TO_ROOK}
        found = {move: sort for move, sort in self._candidates(board) if move[:4] not in left_open}
        near = [move for move, sort in found.items() if sort in _NEAR_MISSES]
        others = [move for move, sort in found.items() if sort not in _NEAR_MISSES]
        if chance:  # Sometimes an odd number, in case each refusal passes the turn.
            others = chance.sample(others, min(len(others), SAMPLED_ILLEGAL + chance.randrange(2)))
        return {move: found[move] for move in near + others if self.allows(board, move)}

    def _candidates(self, board: ChessBoard) -> Iterator[tuple[str, str]]:
        driver = self._driver
        for piece in board.pieces():
            origin = f"{piece.column}{piece.row}"
            if piece.colour == board.turn:
                yield from _of_piece(board, piece, origin)
                yield origin + origin, "standing still"
                beyond = (
                    () if driver.adapted else _OFF_BOARD
                )  # An adapter is promised real squares.
                yield from ((origin + off, "off") for off in beyond if _distance(origin, off) == 1)
            elif driver.keeps_turns:
                yield from ((origin + target, "out of turn") for target in _targets(origin)[:4])
        if not driver.notation.needs_piece:
            # A piece left behind by castling or en passant would answer from an empty square.
            for square, ahead in _steps_ahead(1 if board.turn == WHITE else -1):
                if not board.piece_at(square):
                    yield square + ahead, "empty"


def _of_piece(board: ChessBoard, piece: ChessPiece, origin: str) -> list[tuple[str, str]]:
    kind, name = piece.piece_type, piece.piece_type.name
    can_move = piece.can_make_move
    return [
        (move, "castling" if castles else "check" if can_move(row, column, board) else name)
        for move, row, column, castles in _tries(kind, origin)
    ]


@functools.cache
def _tries(kind: PieceType, origin: str) -> list[tuple[str, int, str, bool]]:
    """Each move worth trying, its target's row and column, and whether it looks like castling."""
    return [
        (
            origin + target + ("q" if kind == PAWN and target[1] in "18" else ""),
            int(target[1]),
            target[0],
            kind == KING and target[1] == origin[1] and _distance(origin, target) == 2,
        )
        for target in _targets(origin)
    ]


@functools.cache
def _steps_ahead(forward: int) -> list[tuple[str, str]]:
    steps = ((square, f"{square[0]}{int(square[1]) + forward}") for square in SQUARES)
    return [(square, ahead) for square, ahead in steps if ahead in SQUARES]


@functools.cache
def _distance(origin: str, target: str) -> int:
    return max(abs(ord(a) - ord(b)) for a, b in zip(origin, target, strict=True))


@functools.cache
def _targets(origin: str) -> list[str]:
    """Squares that are near, or in line with the origin; the nearest first."""

    def worth_trying(target: str) -> bool:
        files, ranks = (abs(ord(a) - ord(b)) for a, b in zip(origin, target, strict=True))
        return target != origin and (files == ranks or not files * ranks or files + ranks <= 4)

    return sorted(filter(worth_trying, SQUARES), key=lambda target: _distance(origin, target))
