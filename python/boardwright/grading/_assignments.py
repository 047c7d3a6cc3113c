"""The assignments that have a judge. Nothing else in the core knows a game."""

import os
from dataclasses import replace
from typing import Any

from boardwright._paths import PathLike
from boardwright._playable import Playable, offers
from boardwright.errors import BoardwrightError

from . import _chess, _funky, _knight
from ._rubric import Assignment
from ._setups import read_setup
from ._turns import own_game

BUILT_IN = {each.name: each for each in (_knight.ASSIGNMENT, _funky.ASSIGNMENT, _chess.ASSIGNMENT)}


def find_assignment(name: str, setup: Playable | PathLike | None = None) -> Assignment:
    """The assignment of that name, one of ours or the instructor's own, under a set-up's rules."""
    if not isinstance(name, str):
        raise TypeError(f"assignment must be a str, not {type(name).__name__}")
    assignment = BUILT_IN.get(name) or Assignment(name, {})
    if setup is None:
        return assignment
    game, files = read_setup(setup) if isinstance(setup, str | os.PathLike) else (setup, ())
    if files and not offers(game):
        raise BoardwrightError(f"setup in {files[0].name} must be a game, not {_kind(game)}")
    if not offers(game):
        raise TypeError(f"setup must be a game or a Python file's path, not {_kind(game)}")
    return replace(_under(assignment, game), files=files)


def _under(assignment: Assignment, game: Any) -> Assignment:
    name = assignment.name
    if assignment.changed:
        return assignment.changed(game)
    if assignment.judge:
        raise BoardwrightError(
            f"the assignment {name!r} takes no setup, as its games begin in the opening position: "
            "rules and without change its rules, and a TurnGame needs an assignment of another name"
        )
    if not offers(game, "moves_from", "after"):
        raise BoardwrightError(
            f"the setup of the assignment {name!r} must be a TurnGame, not a {_kind(game)}: "
            "changed rules of one of ours go under that assignment's name"
        )
    return own_game.assignment(name, game)


def _kind(game: object) -> str:
    return f"the class {game.__name__}" if isinstance(game, type) else type(game).__name__
