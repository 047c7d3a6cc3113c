"""The assignments that have a judge. Nothing else in the core knows a game."""

import os
import runpy
from typing import Any

from boardwright._paths import PathLike
from boardwright._playable import Playable, offers
from boardwright.errors import BoardwrightError

from . import _chess, _funky, _knight
from ._options import existing
from ._rubric import Assignment

BUILT_IN = {each.name: each for each in (_knight.ASSIGNMENT, _funky.ASSIGNMENT, _chess.ASSIGNMENT)}


def find_assignment(name: str, setup: Playable | PathLike | None = None) -> Assignment:
    """The assignment of that name, one of ours or the instructor's own, under a set-up's rules."""
    if not isinstance(name, str):
        raise TypeError(f"assignment must be a str, not {type(name).__name__}")
    assignment = BUILT_IN.get(name) or Assignment(name, {})
    if setup is None:
        return assignment
    game = _game_in(setup) if isinstance(setup, str | os.PathLike) else setup
    if not offers(game):
        raise TypeError(f"setup must be a game or a Python file's path, not {type(game).__name__}")
    if assignment.changed is None:
        raise BoardwrightError(
            f"the setup of the assignment {name!r} must be a TurnGame, not a {type(game).__name__}"
        )
    return assignment.changed(game)


def _game_in(path: PathLike) -> Any:
    file = existing(path, "setup")
    if file.suffix != ".py" or "setup" not in (names := runpy.run_path(str(file))):
        raise BoardwrightError(
            f"setup must be a Python file with a line such as setup = bw.Game(rows=10), "
            f"and {str(file)!r} is not"
        )
    return names["setup"]
