"""The rules that are graded: a board's size, its tokens' classes and their starting squares."""

from collections.abc import Mapping
from dataclasses import dataclass

from boardwright._assignments import demo_board
from boardwright._native import FunkyBoard
from boardwright.errors import BoardwrightError
from boardwright.tokens import FunkyToken, StepToken

from .._selection import simplified
from .display import Square, is_readable
from .movement import TokenClass

MAX_SIZE = 16
MAX_TOKENS = 8
COMMON_CLASSES = ("FunkyBoard", "FunkyToken")
METHODS = ("place_token", "display_board", "get_winner", "move")
_RULES_OF_THE_BOARD = ("move_token", "step", "play", "turn", "get_winner", "winner")


@dataclass(frozen=True)
class Rules:
    """A set-up as plain values, so that later moves on the instructor's board change nothing."""

    size: int
    squares: Mapping[str, Square]
    """Where each symbol starts, in the order of play."""
    kinds: Mapping[str, TokenClass]
    """The class of each symbol."""

    @classmethod
    def of(cls, board: object) -> "Rules":
        """Read a set-up, or refuse it with the cause."""
        if not isinstance(board, FunkyBoard):
            raise BoardwrightError(
                "the setup of the assignment 'funky' must be a FunkyBoard, "
                f"not a {type(board).__name__}"
            )
        _check_board(board)
        rules = cls(
            board.size,
            {token.token: (row, column) for token, row, column, _ in board._placements()},
            {token.token: _class_of(token) for token in board.tokens},
        )
        _check_tokens(rules.kinds)
        return rules

    @property
    def classes(self) -> list[TokenClass]:
        """Each class once, those that step first."""
        by_name = {kind.name: kind for kind in self.kinds.values()}
        return sorted(by_name.values(), key=lambda kind: kind.jumps)

    @property
    def lead(self) -> str:
        """The token that is looked at where any would do."""
        return self.symbols_of(self.classes[0])[0]

    @property
    def other_sizes(self) -> tuple[int, int]:
        """A small board, on which games are short, and one that is larger than the set-up's."""
        return 5 if self.size == 4 else 4, self.size + 3

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for rules that grade alike."""
        return self.size, *((s, square, self.kinds[s].key) for s, square in self.squares.items())

    def symbols_of(self, kind: TokenClass) -> list[str]:
        """The tokens of a class."""
        return [symbol for symbol, each in self.kinds.items() if each.name == kind.name]


def _check_board(board: FunkyBoard) -> None:
    if board._moves_made_:
        raise BoardwrightError("the setup is under way; give a board on which no token has moved")
    if not 2 <= len(board.tokens) <= MAX_TOKENS:
        raise BoardwrightError(
            f"the setup must have from 2 to {MAX_TOKENS} tokens placed, not {len(board.tokens)}"
        )
    if board.size > MAX_SIZE:
        raise BoardwrightError(f"the setup's size must be at most {MAX_SIZE}, not {board.size}")
    for name in _RULES_OF_THE_BOARD:
        if getattr(type(board), name) is not getattr(FunkyBoard, name):
            raise BoardwrightError(
                f"{type(board).__name__} has a {name} of its own, which the grader cannot follow"
            )


def _class_of(token: FunkyToken) -> TokenClass:
    name = type(token).__name__
    if (movement := token._built_in_movement()) is None:
        raise BoardwrightError(
            f"{name}'s move is written in Python, so the grader cannot know every square that it "
            "may go to, nor tell a wrong move from a rare one. Derive it from StepToken, "
            "MoveOneToken or RandomToken and leave move as it is, or test it in a harness"
        )
    if isinstance(token, StepToken):  # Its steps may have been replaced by any iterable.
        movement = StepToken(token.token, token.steps, wrap=token.wrap)._built_in_movement()
    assert movement is not None
    return TokenClass(name, movement)


def _check_tokens(kinds: Mapping[str, TokenClass]) -> None:
    taken = {simplified(name) for name in (*COMMON_CLASSES, *METHODS)}
    first: dict[str, str] = {}
    for symbol, kind in kinds.items():
        if not is_readable(symbol):
            raise BoardwrightError(
                f"the symbol {symbol!r} cannot be told from the numbers, lines and empty squares "
                "that students print; choose another"
            )
        if not kind.name.isidentifier() or simplified(kind.name) in taken:
            raise BoardwrightError(f"a token's class cannot be called {kind.name!r}")
        other = first.setdefault(simplified(kind.name), symbol)
        if kinds[other].name != kind.name:
            raise BoardwrightError(
                f"the classes {kinds[other].name} and {kind.name} need names that differ "
                "in more than case and underscores"
            )
        if kinds[other].key != kind.key:
            raise BoardwrightError(
                f"the tokens {other!r} and {symbol!r} are both of the class {kind.name}, but move "
                "differently; give each way of moving a subclass of its own"
            )


USUAL = Rules.of(demo_board())
