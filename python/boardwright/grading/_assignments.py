"""The assignments that have a judge. Nothing else in the core knows a game."""

from . import _chess, _funky, _knight
from ._rubric import Assignment

BUILT_IN = {each.name: each for each in (_knight.ASSIGNMENT, _funky.ASSIGNMENT, _chess.ASSIGNMENT)}


def find_assignment(name: str) -> Assignment:
    """The assignment of that name: one of ours, or else the instructor's own."""
    if not isinstance(name, str):
        raise TypeError(f"assignment must be a str, not {type(name).__name__}")
    return BUILT_IN.get(name) or Assignment(name, {})
