"""Finds a funky submission's four classes, and what their parameters ask for."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from .._classes import INTEGER_TYPES, TEXT_TYPES, Class, Member, Parameter
from .._errors import LoadError, UnverifiableError
from .._findings import Fault, General
from .._program import Program

_ROLE_BY_NAME = (
    ("size", r"size|dim|length|width|^n$"),
    ("tokens", r"^tokens$"),
    ("board", r"board|game|grid|^b$"),
    ("flag", r"active|alive"),
    ("number", r"row|col|^[xyrcij]$|^(start|pos|init)_?[xy]$|^[xy]_?pos"),
    ("square", r"pos|loc|square|coord"),
)


@dataclass(frozen=True)
class Parts:
    """The submission's four classes."""

    board: Class
    base: Class | None
    stepper: Class
    jumper: Class
    squares: Mapping[str, Member]
    """For each class that is made from two coordinates, its constructor."""
    guessed: bool = False
    """Whether a token's class has another name than the assignment's."""

    @classmethod
    def find(cls, program: Program, names: Mapping[str, str]) -> "Parts":
        """Find them by name. A token with another name is the base's one other subclass."""
        board, base, stepper, jumper = (
            program.find(names[name])
            for name in ("FunkyBoard", "FunkyToken", "MoveOneToken", "RandomToken")
        )
        guessed = not (stepper and jumper)
        if guessed and base:
            others = [kind for kind in _subclasses(program, base) if kind not in (stepper, jumper)]
            others.sort(key=lambda kind: bool(re.search("rand|jump|tele", kind.name.lower())))
            if len(others) == [stepper, jumper].count(None):
                stepper, jumper = stepper or others[0], jumper or others[-1]
        if board and stepper and jumper:
            squares = {
                kind.name: constructor
                for kind in program.classes
                for constructor in kind.constructors
                if [p.type for p in constructor.parameters] == ["int", "int"]
                and kind not in (board, base, stepper, jumper)
            }
            return cls(board, base, stepper, jumper, squares, guessed)
        missing = "FunkyBoard" if not board else "MoveOneToken" if not stepper else "RandomToken"
        raise UnverifiableError(Fault(General.CLASS_NOT_FOUND, name=names[missing]))

    def role(self, parameter: Parameter) -> str | None:
        """What a parameter asks for, by its type or else its name."""
        kind, name = parameter.type, parameter.name.lower()
        if parameter.is_generator:
            return "rng"
        if not kind:
            return next((role for role, words in _ROLE_BY_NAME if re.search(words, name)), "any")
        if kind.endswith("[][]"):
            return "grid"
        if kind in INTEGER_TYPES:
            return "size" if re.search(_ROLE_BY_NAME[0][1], name) else "number"
        roles = {self.board.name: "board", "boolean": "flag", "int[]": "square"}
        roles |= dict.fromkeys(self.squares, "square")
        roles |= dict.fromkeys(TEXT_TYPES, "symbol")
        roles |= dict.fromkeys(
            ["List", "ArrayList", *(f"{b}[]" for b in self.stepper.bases)], "tokens"
        )
        return (roles | dict.fromkeys([*self.stepper.bases, "Object"], "token")).get(kind)


def _subclasses(program: Program, base: Class) -> list[Class]:
    sources = program.project.sources
    names = [
        name for source in sources for name, words in source.classes.items() if base.name in words
    ]
    for name in names:
        with contextlib.suppress(LoadError, UnverifiableError):  # It may be a draft that was left.
            program.find(name)
    return [kind for kind in program.classes if base.name in kind.bases and not kind.abstract]
