"""Follows a funky game on the engine's board, and says what is wrong with a step."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from boardwright._native import FunkyBoard
from boardwright.tokens import FunkyToken

from .._findings import Fault, Sketch
from .display import PrintedBoard, Square
from .faults import Faults
from .movement import TokenClass


class Referee:
    """The game as it should stand, given the moves that were seen."""

    def __init__(
        self, size: int, start: Iterable[tuple[str, Square]], kinds: Mapping[str, TokenClass]
    ) -> None:
        self.board = FunkyBoard(size, 0)
        self._kinds = kinds
        self._tokens: dict[str, FunkyToken] = {}
        self.squares = dict(start)
        """Where each token that is still in the game stands."""
        for symbol, square in self.squares.items():
            self._tokens[symbol] = kinds[symbol].token(symbol)
            self.board.place_token(self._tokens[symbol], *square)

    @property
    def winner(self) -> str | None:
        """The symbol of the last token standing."""
        return self.board.winner.token if self.board.winner else None

    def can_move(self, symbol: str) -> bool:
        """Whether the token is in the game, and has somewhere to go."""
        square = self.squares.get(symbol)
        return square is not None and self._kinds[symbol].can_leave(self.board.size, square)

    def follow(self, mover: str, seen: PrintedBoard, when: str) -> Fault | None:
        """Make the move that the picture shows, and compare the rest of it with the board."""
        size, origin = self.board.size, self.squares[mover]

        def fault(kind: Faults, squares: Sequence[Square], caption: str, **evidence: Any) -> Fault:
            sketch = Sketch(self.board, squares, caption)
            return Fault(kind, sketch=sketch, when=when, mover=mover, **evidence)

        shown, before = seen.squares_of(mover), f"Before {mover} moves"
        if (seen.rows, seen.columns) != (size, size):
            return fault(Faults.WRONG_SIZE, [origin], before, rows=seen.rows, columns=seen.columns)
        if not shown:
            return fault(Faults.TOKEN_VANISHES, [origin], before)
        if len(shown) > 1:
            squares = [origin, *(square for square in shown if square != origin)]
            return fault(
                Faults.GHOST_LEFT_BEHIND,
                squares,
                before,
                squares_shown=" and ".join(map(str, shown)),
            )
        [target] = shown
        if target != origin:
            role = self._kinds[mover]
            if not role.jumps and target not in role.targets(size, origin):
                any_step = role.settings.get("diagonals")
                return fault(
                    Faults.NOT_ONE_STEP if any_step else Faults.IMPOSSIBLE_MOVE,
                    [origin, target],
                    before,
                    origin=origin,
                    target=target,
                    **role.told,
                )
            captured = self.board.move_token(self._tokens[mover], *target)
            self.squares[mover] = target
            if captured:
                del self.squares[captured.token]
        for kind, token, square in self._differences(seen):
            return fault(
                kind, [square], "What it should show", target=target, token=token, square=square
            )
        return None

    def _differences(self, seen: PrintedBoard) -> Iterator[tuple[Faults, str, Square]]:
        for symbol, square in seen.tokens:
            if symbol in self._tokens and symbol not in self.squares:
                yield Faults.CAPTURED_TOKEN_SHOWN, symbol, square
            elif self.squares.get(symbol) != square:
                yield Faults.TOKEN_TURNS_UP, symbol, square
        for symbol, square in self.squares.items():
            if (symbol, square) not in seen.tokens:
                yield Faults.OTHER_TOKEN_VANISHES, symbol, square
