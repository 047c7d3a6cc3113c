"""The funky game's tokens: ordinary Python classes over movement rules that live in Rust."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeAlias

from boardwright._arguments import checked_flag
from boardwright._native import FunkyBoard, check_steps, check_symbol, kind_of
from boardwright.errors import BoardwrightError

__all__ = ["FunkyToken", "MoveOneToken", "RandomToken", "StepToken"]

# A kind of movement and its options, as Rust reads them.
_Movement: TypeAlias = tuple[str, object]


class FunkyToken(ABC):
    """A token whose symbol is one visible character. A subclass says how it moves."""

    # Name-mangled, so that a subclass's own attributes cannot collide with them.
    __symbol: str | None = None
    __board: FunkyBoard | None = None

    def __init__(self, symbol: str) -> None:
        vars(self)["_FunkyToken__symbol"] = check_symbol(symbol)

    @property
    def token(self) -> str:
        """The symbol that stands for it on the board."""
        if self.__symbol is None:
            name = type(self).__name__
            raise TypeError(f"{name}.__init__ must call super().__init__(symbol)")
        return self.__symbol

    @property
    def active(self) -> bool:
        """True until it is captured."""
        return self.position is not None or not self._is_placed()

    @property
    def position(self) -> tuple[int, int] | None:
        """Its row and column, or None before it is placed and after it is captured."""
        return None if self.__board is None else self.__board._position_of(self)

    @abstractmethod
    def move(self, board: FunkyBoard) -> None:
        """Take one turn, by calling `board.move_token(self, row, column)`."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__symbol!r})"

    def __setstate__(self, state: Any) -> None:
        if inherited := getattr(super(), "__setstate__", None):
            inherited(state)
            return
        # The state is Python's usual one, which for a subclass with slots is a pair.
        attributes, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
        try:
            attributes, slots = {**(attributes or {})}, {**(slots or {})}
            _check_saved(type(self), attributes)
        except (KeyError, TypeError, ValueError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            message = f"the saved state of this {type(self).__name__} is damaged: {cause}"
            raise BoardwrightError(message) from error
        vars(self).update(attributes)
        for name, value in slots.items():
            setattr(self, name, value)

    # The board calls the three methods below.

    def _approach(self, board: FunkyBoard) -> None:
        # Through `vars`, so that a frozen dataclass can be a token.
        vars(self)["_FunkyToken__board"] = board

    def _is_placed(self) -> bool:
        return self.__board is not None and self.__board._holds(self)

    def _built_in_movement(self) -> _Movement | None:
        """How Rust can move it alone, or None if the `move` in force is not one of ours."""
        move = self.move
        describe = _MOVEMENTS.get(getattr(move, "__func__", None))
        return describe(self) if describe and getattr(move, "__self__", None) is self else None


class MoveOneToken(FunkyToken):
    """Steps to a neighbouring square at random: one of eight, or without `diagonals` of four."""

    def __init__(self, symbol: str, *, diagonals: bool = True) -> None:
        super().__init__(symbol)
        self.diagonals = checked_flag("diagonals", diagonals)

    def move(self, board: FunkyBoard) -> None:
        """Draw a direction, again while the step would leave the board, and take it."""
        _move(self, board, _step(self))


class RandomToken(FunkyToken):
    """Jumps to any other square at random, or with `may_stay` to any square at all."""

    def __init__(self, symbol: str, *, may_stay: bool = False) -> None:
        super().__init__(symbol)
        self.may_stay = checked_flag("may_stay", may_stay)

    def move(self, board: FunkyBoard) -> None:
        """Draw a row and then a column, again while that is its own square, and go there."""
        _move(self, board, _jump(self))


class StepToken(FunkyToken):
    """Takes one of its own `steps` at random: pairs `(down, right)`, which may be negative.

    With `wrap`, a step off one edge comes in at the other. A step listed twice is twice as likely.

    >>> import boardwright as bw
    >>> bw.StepToken("B", [(-1, -1), (-1, 1), (1, -1), (1, 1)], wrap=True)
    StepToken('B', [(-1, -1), (-1, 1), (1, -1), (1, 1)], wrap=True)
    """

    steps: tuple[tuple[int, int], ...] = ()
    wrap: bool = False

    def __init__(
        self, symbol: str, steps: Iterable[Iterable[SupportsIndex]], *, wrap: bool = False
    ) -> None:
        super().__init__(symbol)
        self.steps = tuple(check_steps(steps))
        self.wrap = checked_flag("wrap", wrap)

    def move(self, board: FunkyBoard) -> None:
        """Draw a step, again while it would leave the board or wrap round to its own square.

        With no step to take, it stays and draws nothing.
        """
        _move(self, board, _steps(self))

    def __repr__(self) -> str:
        wrap = ", wrap=True" if self.wrap else ""
        return f"{super().__repr__().removesuffix(')')}, {list(self.steps)}{wrap})"


def _steps(token: StepToken) -> _Movement:
    return "steps", (token.steps, token.wrap)


def _step(token: MoveOneToken) -> _Movement:
    return "step", token.diagonals


def _jump(token: RandomToken) -> _Movement:
    return "jump", token.may_stay


# Taken now, so that a `move` patched in later is not mistaken for the built-in one.
_MOVEMENTS: dict[object, Callable[[Any], _Movement]] = {
    MoveOneToken.move: _step,
    RandomToken.move: _jump,
    StepToken.move: _steps,
}


_OPTIONS: dict[type, list[str]] = {
    MoveOneToken: ["diagonals"],
    RandomToken: ["may_stay"],
    StepToken: ["steps", "wrap"],
}


def _check_saved(kind: type, attributes: dict[str, Any]) -> None:
    """A subclass may have put anything under the names of the options, so only ours are checked."""
    if kind in _OPTIONS or "_FunkyToken__symbol" in attributes:
        check_symbol(attributes["_FunkyToken__symbol"])
    if not isinstance(board := attributes.get("_FunkyToken__board"), FunkyBoard | None):
        raise TypeError(f"its board is a {kind_of(board)}")
    for name in _OPTIONS.get(kind, ()):
        if name == "steps":
            check_steps(attributes[name])
        else:
            checked_flag(name, attributes[name])


def _move(token: FunkyToken, board: FunkyBoard, movement: _Movement) -> None:
    if not isinstance(board, FunkyBoard):
        raise TypeError(f"board must be a FunkyBoard, not {kind_of(board)}")
    board.move_token(token, *board._draw_target(token, movement))
