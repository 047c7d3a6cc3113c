"""The moves to try in a position: legal ones, and illegal ones of each sort."""

import functools
import itertools
import random
from collections.abc import Collection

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
        found = self._candidates(board)
        for move in (*(move.uci()[:4] for move in board.legal_moves()), *_KING_TO_ROOK):
            found.pop(move, None)
            found.pop(f"{move}q", None)
        near = {move: sort for move, sort in found.items() if sort in _NEAR_MISSES}
        others = list(itertools.filterfalse(near.__contains__, found))
        if chance:  # Sometimes an odd number, in case each refusal passes the turn.
            others = chance.sample(others, min(len(others), SAMPLED_ILLEGAL + chance.randrange(2)))
        return {move: found[move] for move in (*near, *others) if self.allows(board, move)}

    def _candidates(self, board: ChessBoard) -> dict[str, str]:
        driver, turn, found, taken = self._driver, board.turn, dict[str, str](), set()
        for piece in board.pieces():
            taken.add(origin := f"{piece.column}{piece.row}")
            if piece.colour == turn:
                found |= _of_piece(board, piece, origin)
                found[origin + origin] = "standing still"
                if not driver.adapted:  # An adapter is promised real squares.
                    found |= {origin + o: "off" for o in _OFF_BOARD if _distance(origin, o) == 1}
            elif driver.keeps_turns:
                found |= {origin + target: "out of turn" for target in _targets(origin)[:4]}
        if not driver.notation.needs_piece:
            # A piece left behind by castling or en passant would answer from an empty square.
            steps = _steps_ahead(1 if turn == WHITE else -1)
            found |= {square + ahead: "empty" for square, ahead in steps if square not in taken}
        return found


def _of_piece(board: ChessBoard, piece: ChessPiece, origin: str) -> dict[str, str]:
    sorts, tries = _tries(piece.piece_type, origin)
    can_move = piece.can_make_move
    return sorts | {move: "check" for move, row, column in tries if can_move(row, column, board)}


@functools.cache
def _tries(kind: PieceType, origin: str) -> tuple[dict[str, str], list[tuple[str, int, str]]]:
    """The sort of each move worth trying, and the target of those that are not like castling."""
    sorts, tries = {}, []
    for target in _targets(origin):
        move = origin + target + ("q" if kind == PAWN and target[1] in "18" else "")
        if kind == KING and target[1] == origin[1] and _distance(origin, target) == 2:
            sorts[move] = "castling"
        else:
            sorts[move] = kind.name
            tries.append((move, int(target[1]), target[0]))
    return sorts, tries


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
