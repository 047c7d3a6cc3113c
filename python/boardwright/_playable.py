"""What the package asks of a game. It never asks which class the game is.

Names like `_seats_` belong to this protocol, so that a subclass's own cannot collide with them.
A game for two may also have these, which are looked up by name:

- `_perfect_move_()`, for `players.perfect`: the first move that keeps the best result;
- `_filed_(tags)`, if it has a file format: its record in that format, with these tags;
- `_encoding_`, for the environments: names its `envs._encodings.Encoding`, as "module:class".
"""

import copy
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, SupportsIndex, TypeAlias

from boardwright._native import kind_of
from boardwright.constants import Termination

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Player: TypeAlias = Callable[[Any, Any], Any]
Players: TypeAlias = tuple[Player | None, ...] | None

MAX_REPLAYED_MOVES = 1000
"""How far back a game must be able to draw itself."""


class Drawable(Protocol):
    """A game, or a position of one."""

    _drawing_: ClassVar[str]
    """Names the function `(game, view) -> Scene`, as "module:function"."""

    def to_numpy(self) -> "NDArray[np.integer[Any]]":
        """Its board."""


class Playable(Drawable, Protocol):
    """Any game."""

    _unit_: ClassVar[str]
    """What its length counts, such as "moves"."""

    _controls_: ClassVar[str]
    """Names its `_widget.controls.Controls`, which say what a click means, as "module:class"."""

    @property
    def rng(self) -> Any:
        """Its generator, or None."""

    @property
    def _seats_(self) -> list[str]:
        """What each seat is called in tables and plots."""

    @property
    def _moves_made_(self) -> int:
        """Passed turns count."""

    @property
    def _ending_(self) -> tuple[int, Termination] | None:
        """The winning seat, from 1 or else 0, and why the game ended. None while it goes on."""

    @property
    def history(self) -> tuple[Any, ...]:
        """Its moves, oldest first."""

    def copy(self) -> Self:
        """An independent copy."""

    def _check_(self, players: object, max_moves: object, /) -> None:
        """Refuse these arguments of `play`, or a state, with which no games can be played."""

    def _play_(self, rng: Any, options: dict[str, Any], /) -> None:
        """Call the `play` in force with these options, and have it draw from `rng`."""

    def _transcript_(self, since: int, /) -> list[int]:
        """Its history from an index on, as numbers under 0xFFFF. Saved results hold them."""

    def _follow_(self, numbers: Sequence[int], /) -> None:
        """Make the moves of a transcript, calling nothing that a subclass may override."""

    def _fill_(
        self, recipe: Any, columns: Any, threads: int, report: Callable[[int], object], /
    ) -> bool:
        """Play a run's games in Rust, or answer False if only Python can."""

    def _count_(
        self,
        recipe: Any,
        columns: Any,
        threads: int,
        report: Callable[[int], object],
        captures: bool,
        /,
    ) -> "NDArray[np.int64] | None":
        """The same, but give for each square the number of `_landings_`, or else None."""

    @property
    def _shape_(self) -> tuple[int, ...]:
        """That of `to_numpy()` at the start."""

    def _landings_(self, since: int, captures: bool, /) -> list[int]:
        """Where its moves from an index on ended, or just those that captured.

        A square is its place in a flattened array of that shape.
        """


class TwoPlayer(Playable, Protocol):
    """A game in which two players choose the moves."""

    @property
    def turn(self) -> int:
        """The seat to move."""

    def legal_moves(self) -> list[Any]:
        """The moves that it may make."""


class Solvable(Playable, Protocol):
    """A game with exact odds."""

    def _odds_(
        self, players: Players, lengths: SupportsIndex | None, report: Callable[[float], object], /
    ) -> tuple[list[float], float, list[float] | None]:
        """Each seat's chance to win, the mean length, and the chance of each up to `lengths`.

        `report` hears the share done of the first two, and then 1 more than that of the last.
        """


def offers(game: object, *members: str) -> bool:
    """Whether it is a game, with these members."""
    # The class is asked, so that no getter runs and a class is not taken for its instance.
    return all(hasattr(type(game), member) for member in ("_fill_", *members))


def check_offers(setup: object, games: str, *members: str) -> None:
    """Refuse what is not such a game. `games` names those that are."""
    if not offers(setup, *members):
        given = f"the class {setup.__name__}" if isinstance(setup, type) else kind_of(setup)
        raise TypeError(f"setup must be {games}, not {given}")


def copy_with(setup: Playable, rng: object) -> Playable:
    """A copy in which `rng` stands wherever the set-up's generator did, even inside a token."""
    return setup.copy() if setup.rng is None else copy.deepcopy(setup, {id(setup.rng): rng})


def try_move(game: Any, move: object) -> bool:
    """Call the `make_move` in force, and say whether it moved: an override may answer anything."""
    before = game._moves_made_
    game.make_move(move)
    return bool(game._moves_made_ != before)


def overrides_play(game: object) -> bool:
    """Whether the user's code may do something of its own as a move is made."""
    owners = [game, *(owner for owner in type(game).__mro__ if owner.__module__ != "boardwright")]
    return any(name in vars(owner) for owner in owners for name in ("play", "make_move"))
