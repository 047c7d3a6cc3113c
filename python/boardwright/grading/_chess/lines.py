"""The games to try: prepared lines that end where a rule matters, and seeded random ones."""

import functools
from collections.abc import Callable, Iterator, Sequence

from boardwright._native import ChaCha, ChessBoard

Allows = Callable[[ChessBoard, str], bool]

MAX_PLIES = 140
KING_SIDE = "e4 e5 Nf3 Nf6 Bc4 Bc5"
QUEEN_SIDE = "d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7"
BEFORE_PROMOTION = "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6"
WHITE_MATES = "e4 f6 d4 g5 Qh5#"
BLACK_MATES = "f3 e5 g4 Qh4#"
KINGS_DISTURBED = "e4 e6 d4 Bb4+ Ke2 d5 a4 h6 Kf3 h5 Bb5+ Ke7 h3"

_PREPARED = {
    "the opening position": "",
    "a blocked pawn": "e4 e5",
    "a pawn's capture": "e4 d5",
    "a knight in front of a pawn": "Nf3 Nf6",
    "a pawn that has moved": "e3 e6",
    "a double step onto a piece": "a3 e5 a4 e4",
    "open lines for every piece": "d4 d5 e4 e5 a4 a5 h4 h5 Ra3 Ra6",
    "en passant": "e4 a6 e5 d5",
    "after en passant": "e4 a6 e5 d5 exd6",
    "en passant, a move too late": "e4 a6 e5 d5 a3 a5",
    "no en passant after a single step": "e4 d6 e5 d5",
    "en passant that uncovers the king": "e4 a6 Ke2 a5 Kf3 a4 Kg4 b6 e5 Ra5 Kh5 d5",
    "castling short": KING_SIDE,
    "after castling short": f"{KING_SIDE} O-O O-O",
    "castling long": QUEEN_SIDE,
    "after castling long": f"{QUEEN_SIDE} O-O-O O-O-O",
    "castling long past the knight": "d4 d5 Bf4 Bf5 Qd2 Qd7",
    "castling long with b1 attacked": "c4 d6 Nc3 Bf5 d4 a6 Bf4 a5 Qd2 h6",
    "castling after the king has moved": f"{KING_SIDE} Ke2 Ke7 Ke1 Ke8",
    "castling after the rook has moved": f"{KING_SIDE} Rg1 Rg8 Rh1 Rh8",
    "castling long after the rook has moved": f"{QUEEN_SIDE} Rb1 Rb8 Ra1 Ra8",
    "castling with no rook": f"{KING_SIDE} h4 h5 Rh3 Rh6",
    "castling with the rook captured": "g3 b6 Bh3 Bb7 Nf3 g6 Nd4 Bxh1",
    "castling across an attack": "g3 b6 Bg2 Ba6 Nf3 e6 e3 h6",
    "castling into check": "e4 e6 f4 Bc5 Nh3 a6 Bc4 a5",
    "castling out of check": "e4 e6 d4 a6 Nf3 a5 Bd3 Bb4+",
    "castling after a check": "e4 e6 d4 a6 Nf3 a5 Bd3 Bb4+ c3 Be7",
    "castling after a refused move of a pinned piece": "e4 e6 Nf3 a6 Bc4 a5 Nc3 h6 d3 Bb4",
    "a capture by a pinned piece": "Nc3 e6 d3 Bb4 a3 d5",
    "kings face to face": "e4 e5 Ke2 Ke7 Kd3 Kd6 Kc4 Kc6",
    "a check that can only be blocked": "e4 f6 Qh5+",
    "a check that the king must take": "e4 e5 Qh5 Nc6 Qxf7+",
    "a check that another piece must take": "e4 c6 Nc3 a6 Nb5 a5 Nc7+",
    "a check that the king must flee": "e4 e6 Nc3 f6 Nd5 Qe7 Nxc7+",
    "a discovered check": "e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2 Nf6 Nc6+",
    "a double check": "e4 c6 d4 d5 Nc3 dxe4 Nxe4 e5 Qe2 exd4 Nd6+",
    "fool's mate": BLACK_MATES,
    "mate by a guarded queen": "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#",
    "mate with the defender pinned": "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2 Ngf6 Nd6#",
    "stalemate": "e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6",
    "promotion": BEFORE_PROMOTION,
    **{f"a promoted {piece}": f"{BEFORE_PROMOTION} bxa8={piece} h6" for piece in "QRBN"},
}
_WAITING_MOVES = ("h2h3", "a2a3", "b2b3", "g2g3", "c2c3", "f2f3")
_FLIP_RANKS = str.maketrans("12345678", "87654321")


@functools.cache
def uci(line: str, rules: str) -> tuple[str, ...] | None:
    """The moves of a line as squares, or None where these rules forbid one."""
    board = ChessBoard(rules=rules)
    return (
        tuple(m.uci() for m in board.history) if all(map(board.make_move, line.split())) else None
    )


def prepared(rules: str) -> list[tuple[str, ...]]:
    """Each prepared line, for White and for Black, shortest first."""
    lines = [moves for line in _PREPARED.values() if (moves := uci(line, rules)) is not None]
    return sorted(
        [*lines, *(flipped for line in lines for flipped in _for_black(line, rules))], key=len
    )


def _for_black(moves: Sequence[str], rules: str) -> Iterator[tuple[str, ...]]:
    """The line with colours swapped, after a waiting move that does not spoil it."""
    flipped = " ".join(moves).translate(_FLIP_RANKS)
    lines = (uci(f"{wait} {flipped}", rules) for wait in _WAITING_MOVES)
    if found := next(filter(None, lines), None):
        yield found


def is_allowed(moves: Sequence[str], rules: str, allows: Allows) -> bool:
    """Whether every move of a line may be tried."""
    board = ChessBoard(rules=rules)
    return all(allows(board, move) and board.make_move(move) for move in moves)


def random_game(seed: int, rules: str, allows: Allows) -> list[str]:
    """A game that leans to captures and checks, so that it thins out and often ends in mate."""
    chance, board = ChaCha(seed % 2**64), ChessBoard(rules=rules)
    while len(board.history) < MAX_PLIES and not board.outcome(claim_draw=True):
        moves = [move for move in board.legal_moves() if allows(board, move.uci())]
        if not moves:
            break
        tried = {board.san(move): move for move in (chance.choice(moves) for _ in range(3))}
        keenest = max(tried, key=lambda san: sum(map(san.count, "x+##OO=")))
        board.push(tried[keenest])
    return [move.uci() for move in board.history]
