"""`Results`: a run of games, as columns."""

import warnings
from functools import partial
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from boardwright._arrow import ArrowStream
from boardwright._native import check_integer, kind_of
from boardwright._progress import Progress
from boardwright._saved import fields_of_format, insist, pack, unpack
from boardwright.analysis import _column_format, _frames, _recipe_format
from boardwright.analysis._columns import Columns
from boardwright.analysis._comparison import differences
from boardwright.analysis._exact import Odds
from boardwright.analysis._plot import plot
from boardwright.analysis._recipe import Recipe
from boardwright.analysis._squares import count_squares
from boardwright.analysis._statistics import Estimate
from boardwright.analysis._summary import Summary, unit_of_format_1
from boardwright.errors import BoardwrightError

if TYPE_CHECKING:
    import pyarrow as pa
    from matplotlib.axes import Axes
    from pandas import DataFrame

_SAVED = {"seed": int, "seats": tuple[str, ...], "unit": str, "recipe": bytes | None}


class Results(ArrowStream):
    """What `simulate` returns: a row for each game, and the means to show any of them."""

    _FORMAT_VERSION = 2

    _columns: Columns
    _seed: int
    _seats: tuple[str, ...]
    _unit: str
    # Saved results keep the recipe as a pickle of its own, opened only by `game`, so that they
    # open even where the user's players and tokens cannot be imported. None if it would not pickle.
    _recipe: Recipe | bytes | None

    def __init__(self) -> None:
        raise TypeError("Results are made by simulate()")

    @classmethod
    def _of(cls, recipe: Recipe, columns: Columns) -> Self:
        results, setup, kept = cls.__new__(cls), recipe.setups[0], columns.transcripts
        # A player in another process may never answer, so it is not asked again.
        if kept and kept.has_every_row and (recipe.out_of_process or not kept.are_partial):
            recipe = recipe.without_players()
        results._hold(columns, recipe.seed, tuple(setup._seats_), setup._unit_, recipe)
        return results

    def _hold(
        self,
        columns: Columns,
        seed: int,
        seats: tuple[str, ...],
        unit: str,
        recipe: Recipe | bytes | None,
    ) -> None:
        for column in (columns.winner, columns.length, columns.termination):
            column.flags.writeable = False
        self._columns, self._seed, self._seats, self._recipe = columns, seed, seats, recipe
        self._unit = unit

    def __len__(self) -> int:
        return len(self._columns)

    @property
    def seed(self) -> int:
        """The seed that repeats the run."""
        return self._seed

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats' names: the players, the colours, or the tokens' symbols."""
        return self._seats

    @property
    def winner(self) -> NDArray[np.int16]:
        """Each game's winning seat, counted from 1, or 0 for nobody. White is 1."""
        return self._columns.winner

    @property
    def length(self) -> NDArray[np.int32]:
        """How many new moves each game had."""
        return self._columns.length

    @property
    def termination(self) -> NDArray[np.int8]:
        """Why each game ended, as values of `Termination`."""
        return self._columns.termination

    def summary(self) -> Summary:
        """Win rates with 95% confidence intervals, lengths and terminations."""
        return Summary._of(self._columns, self._seats, self._seed, self._unit)

    def to_pandas(self) -> "DataFrame":
        """A row for each game. `winner` is a seat's name or "nobody"; it and `termination` are
        categorical."""
        frame = _frames.to_pandas(self._frame())
        frame.index.name = "game"
        return frame

    def to_arrow(self) -> "pa.Table":
        """The same as a pyarrow table, with `game` as a column and the seed in its metadata."""
        return _frames.to_arrow({"game": np.arange(len(self)), **self._frame()}, self._seed)

    def _frame(self) -> _frames.Frame:
        return {
            "winner": _frames.Categories(self.winner, ["nobody", *self._seats]),
            "length": self.length,
            "termination": _frames.terminations(self.termination),
        }

    def plot(self, ax: "Axes | None" = None, *, exact: Odds | None = None) -> "Axes":
        """Draw the games' lengths, stacked by who won, with matplotlib. Returns the axes.

        `exact` is what `exact(setup, lengths=n)` gave, and is drawn over them as a line.
        """
        if exact is not None and not isinstance(exact, Odds):
            raise TypeError(f"exact must be the Odds that exact() gives, not {kind_of(exact)}")
        if exact is not None and exact.length_probability is None:
            raise BoardwrightError("these odds have no lengths: ask for exact(setup, lengths=n)")
        if exact is not None and exact.seats != self._seats:
            raise BoardwrightError(f"these odds are of another game, with the seats {exact.seats}")
        chances = None if exact is None else exact.length_probability
        return plot(self._columns, self._seats, self._unit, ax, chances)

    def visits(self, *, progress: bool | None = None) -> NDArray[np.int64]:
        """How many moves ended on each square, as an array of the board's shape.

        Built-in players play their games again for it. `progress` is as for `simulate`.
        """
        return self._count_squares(progress, captures=False)

    def captures(self, *, progress: bool | None = None) -> NDArray[np.int64]:
        """As `visits`, for just the moves that captured."""
        return self._count_squares(progress, captures=True)

    def _count_squares(self, progress: bool | None, *, captures: bool) -> NDArray[np.int64]:
        recipe, game = self._opened_recipe(), partial(self._game, moves_only=True)
        with Progress(len(self), " games", progress) as bar:
            return count_squares(recipe, self._columns, game, bar.report, captures=captures)

    def compare(self, other: "Results") -> dict[str, Estimate]:
        """For each seat that both have, its win rate here less that in the other results.

        Where the interval holds 0, chance alone can explain the difference.
        """
        if not isinstance(other, Results):
            raise TypeError(f"other must be Results, not {kind_of(other)}")
        if not set(self._seats) & set(other._seats):
            seats = " and ".join(", ".join(results._seats) for results in (self, other))
            raise BoardwrightError(f"these results share no seat: they have {seats}")
        is_paired = self._seed == other._seed
        return differences(self._columns, self._seats, other._columns, other._seats, is_paired)

    def game(self, i: SupportsIndex) -> Any:
        """Game `i`, as it ended. A negative number counts back."""
        row = check_integer("the game's number", i, -len(self), len(self) - 1) % len(self)
        return self._game(row, moves_only=False)

    def _game(self, row: int, *, moves_only: bool) -> Any:
        recipe, number = self._opened_recipe(), self._columns.number(row)
        kept = self._columns.transcripts
        if kept and (transcript := kept.get(row)) is not None:
            return (recipe.without_players() if moves_only else recipe).show(number, transcript)
        played = recipe.play(number)
        stored = (self.winner[row], self.length[row], self.termination[row])
        if (played.winner, played.length, played.termination) != stored:
            raise BoardwrightError(
                f"game {row} went differently this time: these results have no record of its "
                "moves, and its rules or its players have changed"
            )
        return played.game

    def _opened_recipe(self) -> Recipe:
        if self._recipe is None:
            raise BoardwrightError(
                "these results were saved without their set-up, which could not be pickled"
            )
        if isinstance(self._recipe, bytes):
            self._recipe = _recipe_format.opened(self._recipe, self._seed, self._columns)
        return self._recipe

    def _saved_recipe(self) -> bytes | None:
        if not isinstance(self._recipe, Recipe):
            return self._recipe
        try:
            return _recipe_format.saved(self._recipe, self._columns)
        except _recipe_format.UNPICKLABLE as error:
            lost = "the results are saved, but game(i) will not work once they are opened"
            warnings.warn(f"{lost}: {error}", stacklevel=3)
            return None

    def __getstate__(self) -> object:
        return pack(
            self._FORMAT_VERSION,
            seed=self._seed,
            seats=self._seats,
            unit=self._unit,
            recipe=self._saved_recipe(),
            **_column_format.fields(self._columns),
        )

    def __setstate__(self, state: object) -> None:
        if fields := fields_of_format(1, state):
            unit = unit_of_format_1(fields.get("seats"))
            state = 2, {**fields, "unit": unit, "transcripts": None, "numbers": None}
        with unpack(type(self), state, **_SAVED, **_column_format.TYPES) as saved:
            seats = saved["seats"]
            insist(len(set(seats)) == len(seats), "two seats have one name")
            insist(0 <= saved["seed"] < 2**64, "its seed is out of range")
            columns = _column_format.columns(saved, len(seats))
        self._hold(columns, saved["seed"], seats, saved["unit"], saved["recipe"])

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Results of {len(self):,} games, seed {self._seed}>"

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
