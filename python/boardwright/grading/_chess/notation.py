"""The ways in which a submission's method might take a move, guessed from its signature."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .._classes import INTEGER_TYPES, TEXT_TYPES, Class, Member, Parameter
from .._program import Command, call, slot

Arguments = Callable[[str], list[Any]]
"""Turns a square such as "e2" into arguments."""
Build = Callable[[str, str], tuple[list[Command], list[Any]]]
"""Turns two squares into any commands that must come first, and a move's arguments."""

_FILES: list[Callable[[str], Any]] = [
    str,
    str.upper,
    lambda file: ord(file) - ord("a") + 1,
    lambda file: ord(file) - ord("a"),
    ord,
]
_RANKS: list[Callable[[str], Any]] = [
    int,
    lambda rank: int(rank) - 1,
    lambda rank: 8 - int(rank),
    lambda rank: 9 - int(rank),
    str,
]


@dataclass(frozen=True)
class Notation:
    """One way to hand a move to a method."""

    method: Member
    build: Build
    needs_piece: bool = False
    """Whether it takes the piece itself, so that an empty square cannot be named."""


def notations(method: Member, board: Class, classes: Sequence[Class]) -> Iterator[Notation]:
    """Every notation that fits the method's parameters. One more may follow, for promotion."""
    plain: list[Arguments] = [*_squares(), lambda square: [square], lambda square: [square.upper()]]
    for square in plain:
        if _fits(method, square("e2") * 2):
            yield Notation(method, _of_squares(square))
    for joint in ("", " ", "-"):
        if _fits(method, ["e2e4"]):
            yield Notation(method, _of_text(joint))
    for square in _squares():
        if _fits(method, [square("e2")] * 2):
            yield Notation(method, _of_pairs(square))
        yield from _with_objects(method, square, board, classes)


def _squares() -> list[Arguments]:
    def square(file: Callable[[str], Any], rank: Callable[[str], Any], order: int) -> Arguments:
        return lambda name: [rank(name[1]), file(name[0])][::order]

    return [
        square(file, rank, order)
        for order in (1, -1)
        for file, rank in itertools.product(_FILES, _RANKS)
    ]


def _of_squares(square: Arguments) -> Build:
    return lambda origin, target: ([], square(origin) + square(target))


def _of_pairs(square: Arguments) -> Build:
    return lambda origin, target: ([], [square(origin), square(target)])


def _of_text(joint: str) -> Build:
    return lambda origin, target: ([], [origin + joint + target])


def _with_objects(
    method: Member, square: Arguments, board: Class, classes: Sequence[Class]
) -> Iterator[Notation]:
    """Notations for a method that takes a piece, two square objects or a move object."""
    if not method.parameters:
        return
    first, sample = method.parameters[0], square("e2")

    def maker(members: Sequence[Member], arguments: list[Any]) -> Member | None:
        return next(
            (m for m in members if len(m.required) == len(arguments) and _fits(m, arguments)), None
        )

    getters = [m for m in board.matching("piece|square|at$") if m.returns == first.type]
    getter = maker(getters, sample) if first.type or "piece" in first.name else None
    if getter and _fits(method, [None, *sample]) and first.type not in ("boolean", *INTEGER_TYPES):
        yield Notation(
            method,
            lambda a, b: ([call(getter, "board", square(a), keep="a")], [slot("a"), *square(b)]),
            needs_piece=True,
        )
    constructors = [
        m for kind in classes if first.type and kind.name == first.type for m in kind.constructors
    ]
    if (new := maker(constructors, sample)) and _fits(method, [None, None]):
        yield Notation(
            method,
            lambda a, b: (
                [call(new, None, square(a), keep="a"), call(new, None, square(b), keep="b")],
                [slot("a"), slot("b")],
            ),
        )
    if (whole := maker(constructors, sample * 2)) and _fits(method, [None]):
        yield Notation(
            method, lambda a, b: ([call(whole, None, square(a) + square(b), keep="a")], [slot("a")])
        )


def _fits(method: Member, arguments: list[Any]) -> bool:
    counted = method.takes(len(arguments)) or len(method.required) == len(arguments) + 1
    return counted and all(map(accepts, method.parameters, arguments))


def accepts(parameter: Parameter, value: object) -> bool:
    """Whether the value has the parameter's type. None stands for an object of the submission."""
    if not parameter.type:
        return True
    if isinstance(value, list):
        return parameter.type == "int[]" and all(type(item) is int for item in value)
    if isinstance(value, str):
        return parameter.type in (TEXT_TYPES if len(value) == 1 else ("String",))
    if isinstance(value, bool):
        return parameter.type in ("boolean", "Boolean")
    if isinstance(value, int):
        return parameter.type in INTEGER_TYPES
    return parameter.type not in (*INTEGER_TYPES, *TEXT_TYPES, "boolean")
