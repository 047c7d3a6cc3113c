"""Exact, fast engines for a knight race, a last-token-standing game and chess.

>>> import boardwright as bw
>>> bw.Game(bw.JavaRandom(1)).play()
1
"""

from importlib import import_module as _import_module

from boardwright import players
from boardwright._native import (
    ChaCha,
    ChessBatch,
    ChessBoard,
    ChessPiece,
    FunkyBoard,
    Game,
    JavaRandom,
    Move,
    Position,
    __version__,
)
from boardwright.constants import (
    BISHOP,
    BLACK,
    CASTLE,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    SQUARES,
    WHITE,
    Colour,
    PieceType,
    Termination,
)
from boardwright.errors import BoardwrightError, FenError, IllegalMoveError, PgnError, RulesError
from boardwright.records import Outcome
from boardwright.tokens import FunkyToken, MoveOneToken, RandomToken, StepToken

__all__ = [
    "BISHOP",
    "BLACK",
    "CASTLE",
    "KING",
    "KNIGHT",
    "PAWN",
    "QUEEN",
    "ROOK",
    "SQUARES",
    "WHITE",
    "BoardwrightError",
    "ChaCha",
    "ChessBatch",
    "ChessBoard",
    "ChessPiece",
    "Colour",
    "FenError",
    "FunkyBoard",
    "FunkyToken",
    "Game",
    "IllegalMoveError",
    "JavaRandom",
    "Move",
    "MoveOneToken",
    "Outcome",
    "PgnError",
    "PieceType",
    "Position",
    "RandomToken",
    "Results",
    "RulesError",
    "StepToken",
    "Termination",
    "TurnGame",
    "__version__",
    "exact",
    "players",
    "round_robin",
    "simulate",
]

# These load on first use, so that `import boardwright` stays quick: a name, and the module that
# has it. A submodule is its own home. Type checkers read the imports below instead.
_LAZY = {
    "Results": "analysis",
    "TurnGame": "_turns",
    "analysis": "analysis",
    "display": "display",
    "exact": "analysis",
    "round_robin": "analysis",
    "pgn": "pgn",
    "simulate": "analysis",
    "envs": "envs",
    "grading": "grading",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from boardwright import analysis as analysis
    from boardwright import display as display
    from boardwright import envs as envs
    from boardwright import grading as grading
    from boardwright import pgn as pgn
    from boardwright._turns import TurnGame
    from boardwright.analysis import Results, exact, round_robin, simulate
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'boardwright' has no attribute {name!r}")
        home = _import_module(f"boardwright.{_LAZY[name]}")
        globals()[name] = home if name == _LAZY[name] else getattr(home, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})


del TYPE_CHECKING
