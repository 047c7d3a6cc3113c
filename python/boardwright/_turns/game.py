"""`TurnGame`."""

import copy
import copyreg
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, SupportsIndex

from boardwright import _native
from boardwright._fouls import asked_move
from boardwright._playable import Player, Players, try_move
from boardwright._saved import pack, unpack
from boardwright._turns import attributes, landings, rules, views
from boardwright._turns.cache import TableCache
from boardwright._turns.line import Line
from boardwright._turns.table import StateGraph
from boardwright.constants import Termination
from boardwright.errors import BoardwrightError, IllegalMoveError

if TYPE_CHECKING:
    import numpy as np
    from anywidget import AnyWidget
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from boardwright._native import _Rng, _Theme
    from boardwright.display import Picture, Replay


class TurnGame(ABC):
    """A game of your own, for two players who take turns.

    A subclass gives `start`, `moves_from` and `after`, and may give `winner_at` and `grid`. They
    are pure functions of a state, which is anything hashable. A player is 1 or 2, and 1 starts.
    `rng` is a generator, a seed, or None for a fresh seed.

    >>> import boardwright as bw
    >>> class Countdown(bw.TurnGame):
    ...     start = 10
    ...
    ...     def moves_from(self, state, player):
    ...         return [move for move in "12" if int(move) <= state]
    ...
    ...     def after(self, state, player, move):
    ...         return state - int(move)
    >>> Countdown().play(players=(bw.players.perfect, bw.players.random))
    1
    """

    start: Any
    """The state in which a game begins."""

    _unit_: ClassVar[str] = "moves"
    _drawing_: ClassVar[str] = "boardwright.display._turns:scene"
    _controls_: ClassVar[str] = "boardwright._widget.turns:Turns"

    # Name-mangled, so that a subclass's own attributes cannot collide with them.
    __cache: TableCache = attributes.unset()
    __line: Line = attributes.unset()
    __rng: Any = attributes.unset()

    def __init__(self, rng: "_Rng" = None) -> None:
        self.__rng, self.__line, self.__cache = _native.generator_from(rng), Line(), TableCache()

    @abstractmethod
    def moves_from(self, state: Any, player: int) -> Iterable[str]:
        """The moves that `player` may make, as text. There are none once the game is over."""

    @abstractmethod
    def after(self, state: Any, player: int, move: str) -> Any:
        """The state after `player` has made one of those moves."""

    def winner_at(self, state: Any, player: int) -> int | None:
        """Who has won when `player` has no move: 1, 2, or None. By default, the last mover."""
        return 3 - player

    def grid(self, state: Any) -> Iterable[Iterable[str | int]] | None:
        """Rows of symbols, with "." for an empty square, for text, arrays and pictures."""
        return None

    @property
    def rng(self) -> Any:
        """The generator, shared with whoever passed it. It can be set to anything `rng=` takes."""
        return self.__rng

    @rng.setter
    def rng(self, rng: "_Rng") -> None:
        self.__rng = _native.generator_from(rng)

    @property
    def state(self) -> Any:
        """The state that the moves so far have led to."""
        return self.__line.state(self)

    @property
    def turn(self) -> int:
        """The player to move: 1 or 2."""
        return self.__line.turn

    @property
    def winner(self) -> int | None:
        """The player who has won. None while the game goes on, and after a draw."""
        return self.__line.winner(self)

    @property
    def history(self) -> tuple[str, ...]:
        """The moves so far, oldest first."""
        return tuple(self.__line.moves)

    def legal_moves(self) -> list[str]:
        """The moves that may be made now. There are none once the game is over."""
        return self.__line.legal_moves(self).copy()

    def make_move(self, move: str) -> bool:
        """Makes the move for the player whose turn it is, or answers False and changes nothing."""
        if self.__line.refusal(self, move):
            return False
        self.__line.push(self, move)
        return True

    def reset(self) -> None:
        """Goes back to the start. The generator goes on from where it is."""
        self.__line = Line()

    def play(
        self,
        *,
        players: Iterable[Player | None] | None = None,
        max_moves: SupportsIndex | None = None,
    ) -> int | None:
        """Plays on to the end and returns the winner, or None for a draw.

        `players` is a pair, both `random` by default. After `max_moves` more moves, a million by
        default, the game is cut off and the answer is None.
        """
        pair, rng, limit = _native.play_arguments(players, self.rng, max_moves)
        for _ in range(limit):
            if not self.__line.legal_moves(self):
                break
            seat = self.__line.turn
            try:
                self.__take_turn(pair[seat - 1], rng)
            except IllegalMoveError as error:
                raise _foul(seat, pair[seat - 1], error) from error
        return self.__line.winner(self)

    def __take_turn(self, player: Player, rng: Any) -> None:
        move = asked_move(player, self, rng, (str,))
        if not try_move(self, move):
            turned_down = IllegalMoveError(f"make_move turned down {rules.shown(move)}", move=move)
            raise self.__line.refusal(self, move) or turned_down

    def to_numpy(self) -> "NDArray[np.int64]":
        """The grid as a fresh array: "." is 0, a number is itself, and a symbol is its `ord`."""
        return views.array(self, self.__line.state(self))

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[Any]":
        if copy is False:
            raise BoardwrightError(
                "a game's array is always a fresh copy, so copy=False cannot be met"
            )
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def picture(
        self,
        *,
        flipped: bool = False,
        theme: "_Theme" = "auto",
        arrows: Iterable[Any] = (),
        highlight: Iterable[Any] = (),
        heat: "ArrayLike | None" = None,
        size: SupportsIndex | None = None,
    ) -> "Picture":
        """A drawing of the grid, which shows itself in Jupyter and has `save(path)`.

        `flipped` turns it round. `theme` is "auto", "light" or "dark". `highlight` is squares, as
        `(row, column)`, and `arrows` are pairs of them. `heat` is an array of the grid's shape.
        `size` is the width in pixels.
        """
        from boardwright.display._draw import picture

        return picture(
            self,
            flipped=flipped,
            theme=theme,
            arrows=arrows,
            highlight=highlight,
            heat=heat,
            size=size,
        )

    def replay(
        self,
        *,
        flipped: bool = False,
        theme: "_Theme" = "auto",
        seconds_per_move: float = 0.6,
        size: SupportsIndex | None = None,
    ) -> "Replay":
        """The game so far as an animation, which shows itself in Jupyter and has `save(path)`."""
        from boardwright.display._draw import replay

        return replay(
            self, flipped=flipped, theme=theme, seconds_per_move=seconds_per_move, size=size
        )

    def widget(self, opponent: Player | None = None) -> "AnyWidget":
        """A board to play on by clicking, in Jupyter. Its moves are made in this very game.

        You have the side that is to move, and `opponent`, which is any player, replies. Without
        one you move for both sides. A move that the grid does not show is a button.
        """
        from boardwright._widget import widget

        return widget(self, opponent)

    def _repr_svg_(self) -> str:
        return self.picture()._repr_svg_()

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()

    def __str__(self) -> str:
        return views.text(self, self.__line.state(self))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {views.status(self, self.__line)}>"

    def copy(self) -> Self:
        """An independent copy, with the same class, attributes, history and generator state."""
        return copy.deepcopy(self)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        attributes.put(twin, copy.deepcopy(attributes.of(self), memo))
        twin.__rng, twin.__line = copy.deepcopy(self.__rng, memo), self.__line.copy()
        twin.__cache = self.__cache.shared(self, twin)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        # The object is made before its state is read, so that the state may refer back to it.
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> object:
        return pack(moves=tuple(self.__line.moves), rng=self.rng, attributes=attributes.of(self))

    def __setstate__(self, state: object) -> None:
        types = {"moves": tuple[str, ...], "rng": Any, "attributes": dict[str, Any]}
        with unpack(type(self), state, **types) as saved:
            # The moves are played again, on another object, so that a failure changes nothing.
            trial, line = object.__new__(type(self)), Line()
            attributes.put(trial, saved["attributes"])
            for move in saved["moves"]:
                if refusal := line.refusal(trial, move):
                    raise refusal
                line.push(trial, move)
        attributes.put(self, saved["attributes"])
        self.__rng, self.__line, self.__cache = saved["rng"], line, TableCache()

    # The rest is `boardwright._playable`, and what `perfect` and the drawing ask.

    @property
    def _seats_(self) -> list[str]:
        return ["Player 1", "Player 2"]

    @property
    def _moves_made_(self) -> int:
        return len(self.__line.moves)

    @property
    def _ending_(self) -> tuple[int, Termination] | None:
        if self.__line.legal_moves(self):
            return None
        return self.__line.winner(self) or 0, Termination.NO_MOVES

    @property
    def _line_(self) -> Line:
        return self.__line

    def _check_(self, players: object, max_moves: object, /) -> None:
        pair, _, _ = _native.play_arguments(players, self.rng, max_moves)
        if self._ending_:
            raise BoardwrightError("this set-up is a finished game, so there is nothing to play")
        if any(player is _native.perfect for player in pair):
            self.__node()

    def _play_(self, rng: Any, options: dict[str, Any], /) -> None:
        self.__rng = rng
        self.play(**options)

    def _transcript_(self, since: int, /) -> list[int]:
        return self.__line.choices[since:]

    def _follow_(self, numbers: Sequence[int], /) -> None:
        for choice in numbers:
            legal = sorted(self.__line.legal_moves(self))
            if choice >= len(legal):
                raise BoardwrightError(f"the rules no longer give the moves that {self!r} had")
            self.__line.push(self, legal[choice])

    def _fill_(
        self, recipe: Any, columns: Any, threads: int, report: Callable[[int], object], /
    ) -> bool:
        if found := self.__start_in_table(recipe.players):
            table, start = found
            table.native.fill(start, recipe, columns, threads, report)
        return bool(found)

    def _count_(
        self,
        recipe: Any,
        columns: Any,
        threads: int,
        report: Callable[[int], object],
        captures: bool,
        /,
    ) -> "NDArray[np.int64] | None":
        if not (found := self.__start_in_table(recipe.players)):
            return None
        table, start = found
        uses = table.native.count(start, recipe, columns, threads, report)
        return landings.of_table(self, table, uses, captures)

    @property
    def _shape_(self) -> tuple[int, ...]:
        return landings.start_shape(self)

    def _landings_(self, since: int, captures: bool, /) -> list[int]:
        return landings.of_moves(self, self.__line.moves, since, captures)

    def _odds_(
        self, players: Players, lengths: SupportsIndex | None, report: Callable[[float], object], /
    ) -> tuple[list[float], float, list[float] | None]:
        is_perfect = self.__built_in(players)
        if is_perfect is None:
            raise BoardwrightError(
                "exact odds need the players perfect and random, but a subclass or a player "
                "overrides how the moves are chosen: use simulate instead"
            )
        table, node = self.__node()
        return table.native.odds((node, is_perfect), lengths, report)

    def _perfect_move_(self) -> str:
        legal = self.__line.legal_moves(self)
        if not legal:
            raise BoardwrightError("the game is over, so there is no move to choose")
        table, node = self.__node()
        return legal[table.native.perfect_move(node)]

    def __built_in(self, players: Players) -> list[bool] | None:
        """Which players are perfect, if the table alone plays just the game that `play` would."""
        pair = players or (None, None)
        ours = (None, _native.random, _native.perfect)
        if not all(any(player is built_in for built_in in ours) for player in pair):
            return None
        if any(getattr(getattr(self, name), "__func__", None) is not own for name, own in _OWN):
            return None
        return [player is _native.perfect for player in pair]

    def __start_in_table(
        self, players: Players
    ) -> tuple[StateGraph, tuple[int, list[bool]]] | None:
        is_perfect = self.__built_in(players)
        if is_perfect is None or self.__cache.load(self) is None:
            return None
        table, node = self.__node()
        return table, (node, is_perfect)

    def __node(self) -> tuple[StateGraph, int]:
        table = self.__cache.load(self)
        if table is None:
            raise self.__cache.too_large(self)
        return table, table.node(self, self.__line.state(self), self.__line.turn)


# Taken now, so that a method patched in later is not mistaken for the built-in one.
_OWN = [(name, getattr(TurnGame, name)) for name in ("play", "make_move", "legal_moves")]


def _foul(seat: int, player: Player, error: IllegalMoveError) -> IllegalMoveError:
    """The same error, naming the player."""
    name = getattr(player, "__name__", None) or rules.shown(player)
    move, reason = getattr(error, "move", None), getattr(error, "reason", None)
    return IllegalMoveError(f"player {seat} ({name}): {error}", move=move, reason=reason)
