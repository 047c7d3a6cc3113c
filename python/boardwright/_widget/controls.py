"""Each game's moves as clicks. A game names its class in `_controls_`; the rules stay with it."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from boardwright._native import ChessBoard, FunkyBoard, Game, Move
from boardwright._playable import try_move
from boardwright.constants import BLACK, WHITE
from boardwright.display import _pieces
from boardwright.display._chess import index_of, square_of
from boardwright.display._grid import Square
from boardwright.errors import IllegalMoveError


class Option(NamedTuple):
    """A legal move, and how to make it."""

    move: Any
    clicks: tuple[Square, ...]
    """Where it goes, perhaps after where it comes from. With none, it is a button."""
    label: str
    """On its button, which it also has when other moves take the same clicks."""
    icon: str = ""


class Controls:
    """What is asked only while the game goes on."""

    moves_itself: ClassVar[bool] = False
    """Whether there is nothing to choose, so that any click makes the one move."""

    def __init__(self, game: Any) -> None:
        self.game = game

    def options(self) -> list[Option]:
        """The legal moves."""
        raise NotImplementedError

    def refusal(self, clicks: Sequence[Square]) -> str:
        """Why these clicks are no move."""
        raise NotImplementedError

    def has_own_piece(self, square: Square) -> bool:
        """Whether the mover may pick up what stands there, even if it has no move."""
        return False

    def mover(self) -> str:
        """Whose turn it is."""
        return str(self.game._seats_[self.game.turn - 1])

    def faces_away(self) -> bool:
        """Whether the mover would rather have the board turned round."""
        return False

    def make(self, move: Any) -> None:
        """Makes the move through the method in force."""
        if not try_move(self.game, move):
            raise IllegalMoveError(f"make_move turned down {move}")


class Chess(Controls):
    """Click a piece, then its square."""

    game: ChessBoard

    def options(self) -> list[Option]:
        return [self._option(move) for move in self.game.legal_moves()]

    def _option(self, move: Move) -> Option:
        ends = (move.from_index, move.to_index)
        clicks = tuple(square_of(index) for index in ends if index is not None)
        kind = move.promotion
        if kind is None:
            return Option(move, clicks, move.uci())
        icon = _pieces.icon(kind if self.game.turn is WHITE else -kind)
        return Option(move, clicks, _pieces.NAMES[kind - 1].capitalize(), icon)

    def refusal(self, clicks: Sequence[Square]) -> str:
        if len(clicks) == 1:
            return f"Click one of {self.mover()}'s pieces first"
        move = Move(*map(index_of, clicks))  # type: ignore[arg-type]
        try:
            self.game.position.after(move)
        except IllegalMoveError as error:
            return error.reason
        return f"{move} is not among this game's legal_moves()"

    def has_own_piece(self, square: Square) -> bool:
        return index_of(square) in self.game.position.squares(colour=self.game.turn)

    def faces_away(self) -> bool:
        return self.game.turn is BLACK


class Knight(Controls):
    """There is one piece, so click where it is to go."""

    game: Game

    def options(self) -> list[Option]:
        steps, _ = self.game._rules_()
        row, column = self.game.position
        return [
            Option(move, ((row + steps[move][0], column + steps[move][1]),), move)
            for move in self.game.legal_moves()
        ]

    def refusal(self, clicks: Sequence[Square]) -> str:
        *others, last = (f"{option.clicks[0]}" for option in self.options())
        allowed = f"{', '.join(others)} or {last}" if others else last
        return f"the knight cannot reach {clicks[-1]}: it can go to {allowed}"

    def has_own_piece(self, square: Square) -> bool:
        return square == self.game.position


class Funky(Controls):
    """The tokens choose their own moves."""

    game: FunkyBoard
    moves_itself = True

    def options(self) -> list[Option]:
        return [Option(None, (), "Next move")]

    def mover(self) -> str:
        return self.game.turn.token if self.game.turn is not None else "Nobody"

    def make(self, move: None) -> None:
        self.game.step()
