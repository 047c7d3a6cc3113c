"""The ways in which a submission's method might take a move, guessed from its signature."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .._classes import INTEGER_TYPES, TEXT_TYPES, Class, Member, Parameter
from .._program import Program
from .._protocol import Command, call, slot
from .exam import supplied_piece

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

    @property
    def needs_more(self) -> bool:
        """Whether every move needs a further argument, which is taken for a promotion's piece."""
        return len(self.method.required) > len(self.build("e2", "e4")[1])


def as_text(method: Member) -> Notation:
    """The notation of an adapter."""
    return Notation(method, _of_text(""))


def notations(program: Program, board: Class, method: Member) -> Iterator[Notation]:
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
        yield from _with_objects(program, board, method, square)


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
    program: Program, board: Class, method: Member, square: Arguments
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
    piece = supplied_piece(program) if first.type == "ChessPiece" and not getter else None

    def fetch(name: str) -> Command:
        if getter:
            return call(getter, "board", square(name), keep="a")
        assert piece is not None
        return call(piece.named("on")[0], None, [slot("board"), int(name[1]), name[0]], keep="a")

    if (getter or piece) and _fits(method, [None, *sample]) and accepts(first, None):
        yield Notation(method, lambda a, b: ([fetch(a)], [slot("a"), *square(b)]), needs_piece=True)
    constructors = [
        m
        for kind in program.classes
        if first.type and kind.name == first.type
        for m in kind.constructors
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
