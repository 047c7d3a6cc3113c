"""Each game's moves as clicks. A game names its class in `_controls_`; the rules stay with it."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from boardwright._native import ChessBoard, FunkyBoard, Game, Move
from boardwright._playable import try_move
from boardwright._turns import TurnGame, rules, views
from boardwright.constants import BLACK, WHITE
from boardwright.display import _pieces
from boardwright.display._chess import square_of
from boardwright.display._grid import Square
from boardwright.errors import IllegalMoveError

# A `TurnGame`'s rules are run for each move, to see which squares it changes.
_MOST_MOVES_TRIED = 1000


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
        move = Move(*map(_index, clicks))  # type: ignore[arg-type]
        try:
            self.game.position.after(move)
        except IllegalMoveError as error:
            return error.reason
        return f"{move} is not among this game's legal_moves()"

    def has_own_piece(self, square: Square) -> bool:
        return _index(square) in self.game.position.squares(colour=self.game.turn)

    def faces_away(self) -> bool:
        return self.game.turn is BLACK


def _index(square: Square) -> int:
    return (7 - square[0]) * 8 + square[1]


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


class Turns(Controls):
    """A move is text, so its squares are told from what it does to the grid."""

    game: TurnGame

    def options(self) -> list[Option]:
        game, moves = self.game, list(dict.fromkeys(self.game.legal_moves()))
        state, player = game._line_.state(game), game._line_.turn
        before = _symbols(game, state)
        if before is None or len(moves) > _MOST_MOVES_TRIED:
            return [Option(move, (), move) for move in moves]
        grids = (_symbols(game, rules.after(game, state, player, move)) for move in moves)
        paths = [_clicks(before, after or {}) for after in grids]
        # A first click on a piece picks it up, so it cannot be a whole move as well.
        lifted = {path[:1] for path in paths if len(path) == 2}
        return [
            Option(move, () if path in lifted else path, move)
            for move, path in zip(moves, paths, strict=True)
        ]

    def refusal(self, clicks: Sequence[Square]) -> str:
        legal = self.game._line_.named_moves(self.game)
        return f"no move is made by clicking {' and then '.join(map(str, clicks))}: {legal}"


def _symbols(game: TurnGame, state: object) -> dict[Square, str] | None:
    rows = rules.grid(game, state)
    return None if rows is None else dict(views.occupied(rows))


def _clicks(before: dict[Square, str], after: dict[Square, str]) -> tuple[Square, ...]:
    """The squares of the one piece that a move shifts, places, changes or removes, if any."""
    emptied = [square for square in before if square not in after]
    changed = [square for square in after if after[square] != before.get(square)]
    filled = [square for square in changed if square not in before]
    # What a move turns over or takes on its way is not where the player put the piece.
    landed = filled or changed
    if len(landed) != 1:
        return tuple(emptied) if len(emptied) == 1 and not landed else ()
    sources = [square for square in emptied if before[square] == after[landed[0]]] or emptied
    return (*sources, *landed) if len(sources) <= 1 else ()
