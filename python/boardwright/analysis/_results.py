"""`Results`: a run of games, as columns."""

import pickle
import warnings
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from boardwright._extras import require
from boardwright._native import check_integer
from boardwright._saved import from_bytes, insist, lies_within, pack, to_bytes, unpack
from boardwright.analysis._columns import Columns
from boardwright.analysis._plot import plot
from boardwright.analysis._recipe import Recipe
from boardwright.analysis._statistics import tally
from boardwright.analysis._summary import Summary, with_unit
from boardwright.constants import Termination
from boardwright.errors import BoardwrightError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_DTYPES = {"winner": "i2", "length": "i4", "termination": "i1"}
_SAVED = {
    "seed": int,
    "seats": tuple[str, ...],
    "unit": str,
    "recipe": bytes | None,
    "first": int,
    "forfeits": dict[int, str],
    **dict.fromkeys(_DTYPES, bytes),
}


class Results:
    """What `simulate` returns: a row for each game, and the means to play any of them again."""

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
        results = cls.__new__(cls)
        results._hold(
            columns, recipe.seed, tuple(recipe.setup._seats_), recipe.setup._unit_, recipe
        )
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
        pandas = require("pandas", "to_pandas()")
        endings = sorted(tally(self.termination))
        codes = np.zeros(len(Termination) + 1, np.int8)
        codes[endings] = range(len(endings))
        frame: DataFrame = pandas.DataFrame(
            {
                "winner": pandas.Categorical.from_codes(self.winner, ["nobody", *self._seats]),
                "length": self.length,
                "termination": pandas.Categorical.from_codes(
                    codes[self.termination], [Termination(ending).name for ending in endings]
                ),
            }
        )
        frame.index.name = "game"
        return frame

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the games' lengths, stacked by who won, with matplotlib. Returns the axes."""
        return plot(self._columns, self._seats, self._unit, ax)

    def game(self, i: SupportsIndex) -> Any:
        """Play game `i` again and return it, finished. A negative number counts back."""
        number = check_integer("the game's number", i, -len(self), len(self) - 1) % len(self)
        played = self._opened_recipe().play(self._columns.first + number)
        stored = (self.winner[number], self.length[number], self.termination[number])
        if (played.winner, played.length, played.termination) != stored:
            raise BoardwrightError(
                f"game {number} went differently this time: its players or tokens must draw only "
                "from the generator that they are given, and remember nothing between games"
            )
        return played.game

    def _opened_recipe(self) -> Recipe:
        if self._recipe is None:
            raise BoardwrightError(
                "these results were saved without their set-up, which could not be pickled"
            )
        if isinstance(self._recipe, bytes):
            try:
                setup, players, max_moves, forfeits = pickle.loads(self._recipe)
            except (AttributeError, ImportError) as error:
                raise BoardwrightError(
                    f"replaying a game needs the players and classes that played it: {error}"
                ) from error
            except (pickle.UnpicklingError, EOFError, TypeError, ValueError) as error:
                raise BoardwrightError(f"the saved set-up is damaged: {error}") from error
            self._recipe = Recipe(setup, players, max_moves, self._seed, forfeits)
        return self._recipe

    def _saved_recipe(self) -> bytes | None:
        if not isinstance(recipe := self._recipe, Recipe):
            return recipe
        try:
            return pickle.dumps((recipe.setup, recipe.players, recipe.max_moves, recipe.forfeits))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            message = (
                f"the results are saved, but game(i) will not work once they are opened: {error}"
            )
            warnings.warn(message, stacklevel=3)
            return None

    def __getstate__(self) -> object:
        return pack(
            seed=self._seed,
            seats=self._seats,
            unit=self._unit,
            recipe=self._saved_recipe(),
            first=self._columns.first,
            forfeits=self._columns.forfeits,
            **{name: to_bytes(getattr(self, name), dtype) for name, dtype in _DTYPES.items()},
        )

    def __setstate__(self, state: object) -> None:
        state = with_unit(state, seats="seats", unit="unit")
        with unpack(type(self), state, **_SAVED) as saved:
            winner, length, ending = (from_bytes(saved[name], to) for name, to in _DTYPES.items())
            seats, first, forfeits = saved["seats"], saved["first"], saved["forfeits"]
            insist(0 < len(winner) == len(length) == len(ending), "its columns differ in length")
            insist(len(set(seats)) == len(seats), "two seats have one name")
            insist(
                lies_within(winner, 0, len(seats))
                and length.min() >= 0
                and lies_within(ending, 1, len(Termination))
                and not winner[ending == Termination.MOVE_LIMIT].any()
                and all(
                    0 <= game - first < len(winner) and winner[game - first] for game in forfeits
                ),
                "a game has a result that none can have",
            )
        columns = Columns(first, winner, length, ending, forfeits)
        self._hold(columns, saved["seed"], seats, saved["unit"], saved["recipe"])

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Results of {len(self):,} games, seed {self._seed}>"

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
