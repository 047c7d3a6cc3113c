"""A run's recipe as it is saved. Columns that have every move can do without its players."""

import pickle
from dataclasses import replace
from typing import Any

from boardwright.analysis._columns import Columns
from boardwright.analysis._recipe import Recipe
from boardwright.errors import BoardwrightError

UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)


def saved(recipe: Recipe, columns: Columns) -> bytes:
    """The recipe but for its seed. It may raise one of `UNPICKLABLE`."""
    try:
        return _pickled(recipe)
    except UNPICKLABLE:
        if columns.has_all_moves:
            return _pickled(recipe.without_players())
        raise


def opened(data: bytes, seed: int, columns: Columns) -> Recipe:
    """What `saved` was given."""
    try:
        setups, players, max_moves, *rest = pickle.loads(data)
        # Format 1 had one set-up, and its players were no pickle of their own.
        setups = setups if isinstance(setups, tuple) else (setups,)
        return _with_players(Recipe(setups, None, max_moves, seed, *rest), players, columns)
    except (AttributeError, ImportError) as error:
        raise BoardwrightError(
            f"replaying a game needs the players and classes that played it: {error}"
        ) from error
    except (pickle.UnpicklingError, EOFError, TypeError, ValueError) as error:
        raise BoardwrightError(f"the saved set-up is damaged: {error}") from error


def _pickled(recipe: Recipe) -> bytes:
    rest = recipe.max_moves, recipe.forfeits, recipe.first, recipe.has_players
    return pickle.dumps((recipe.setups, pickle.dumps(recipe.players), *rest))


def _with_players(recipe: Recipe, players: Any, columns: Columns) -> Recipe:
    try:
        return replace(
            recipe, players=pickle.loads(players) if isinstance(players, bytes) else players
        )
    except Exception:
        if columns.has_all_moves:
            return recipe.without_players()
        raise
