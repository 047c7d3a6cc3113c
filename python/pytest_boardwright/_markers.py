"""Reads the markers ``assignment`` and ``points``."""

from __future__ import annotations  # pytest 6 lacks the classes that the annotations name.

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from boardwright.errors import BoardwrightError
from boardwright.grading._arguments import amount, items
from boardwright.grading._assignments import find_assignment
from boardwright.grading._option_checks import check_options, checked_visibility, portable_options
from boardwright.grading._options import Options, Visibility
from boardwright.grading._rubric import Assignment

if TYPE_CHECKING:
    import pytest

HINT = 'say which assignment to grade, as in pytestmark = pytest.mark.assignment("knight")'
_BY_TEST = ("points", "visibility")


class Task(NamedTuple):
    """An assignment with its options."""

    assignment: Assignment
    options: Options


def task_of(marker: pytest.Mark, folder: Path, overrides: Mapping[str, Any]) -> Task:
    """What the marker asks for. Its paths start from `folder`, and `overrides` outweigh it."""
    if len(marker.args) != 1:
        raise BoardwrightError(HINT)
    options = portable_options(marker.kwargs, folder)
    assignment = find_assignment(marker.args[0], overrides.get("setup", options.get("setup")))
    for name, value in overrides.items():
        if name in _BY_TEST:  # The other keys name the instructor's tests.
            value = {key: each for key, each in value.items() if key in assignment.checks}
        options[name] = options.get(name, {}) | value if isinstance(value, dict) else value
    return Task(assignment, check_options(assignment, **options))


def worth_of(
    item: pytest.Item, name: str, overrides: Mapping[str, Any]
) -> tuple[float | None, Visibility | None]:
    """The points and the visibility that are set for a test, where they are."""
    of_the_case = getattr(getattr(item, "callspec", None), "marks", ())
    marks = (mark for mark in (*of_the_case, *item.iter_markers()) if mark.name == "points")
    marker = next(marks, None)
    points, visibility = _points(*marker.args, **marker.kwargs) if marker else (None, None)
    points, visibility = (
        dict(items(option, overrides.get(option))).get(name, marked)
        for option, marked in zip(_BY_TEST, (points, visibility), strict=True)
    )
    return (
        None if points is None else amount("points", points),
        None if visibility is None else checked_visibility(visibility),
    )


def unknown_keys(overrides: Mapping[str, Any], names: set[str]) -> list[str]:
    """The keys of `points` and `visibility` that name no test."""
    return [key for option in _BY_TEST for key in overrides.get(option, ()) if key not in names]


def _points(*arguments: object, **keywords: object) -> tuple[object, object]:
    given = dict(zip(("amount", "visibility"), arguments, strict=False))
    repeated = len(arguments) > len(given) or given.keys() & keywords.keys()
    given |= keywords
    if repeated or not {"amount"} <= given.keys() <= {"amount", "visibility"}:
        raise TypeError('the marker is points(amount) or points(amount, visibility="hidden")')
    return given["amount"], given.get("visibility")
