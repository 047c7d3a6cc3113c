"""Finds a funky submission's classes, and what their parameters ask for."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from .._classes import INTEGER_TYPES, TEXT_TYPES, Class, Member, Parameter
from .._errors import LoadError, UnverifiableError
from .._findings import Fault, General
from .._program import Program
from .._selection import simplified
from .movement import USUAL_CLASSES
from .rules import Rules

_ROLE_BY_NAME = (
    ("size", r"size|dim|length|width|^n$"),
    ("tokens", r"^tokens$"),
    ("board", r"board|game|grid|^b$"),
    ("flag", r"active|alive"),
    ("number", r"row|col|^[xyrcij]$|^(start|pos|init)_?[xy]$|^[xy]_?pos"),
    ("square", r"pos|loc|square|coord"),
)


class MissingClassError(Exception):
    """A class of token is not there, and nothing that the student wrote could be meant for it."""


@dataclass(frozen=True)
class Parts:
    """The submission's classes."""

    board: Class
    base: Class | None
    tokens: Mapping[str, Class]
    """By the name that the set-up gives each."""
    squares: Mapping[str, Member]
    """For each class that is made from two coordinates, its constructor."""
    guessed: frozenset[str]
    """Those of `tokens` that have another name in the submission."""
    _roles: dict[Parameter, str | None] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def find(cls, program: Program, rules: Rules, names: Mapping[str, str]) -> "Parts":
        """Find them by name. Tokens with other names are the base's other subclasses."""
        board, base = program.find(names["FunkyBoard"]), program.find(names["FunkyToken"])
        found = {kind.name: program.find(names[kind.name]) for kind in rules.classes}
        missing = [name for name, kind in found.items() if not kind]
        if not board:
            raise UnverifiableError(Fault(General.CLASS_NOT_FOUND, name=names["FunkyBoard"]))
        if missing:
            others = (
                [k for k in _subclasses(program, base) if k not in found.values()] if base else []
            )
            others.sort(key=lambda kind: bool(re.search("rand|jump|tele", kind.name.lower())))
            unknown = [kind for kind in others if not is_usual(kind.name)]
            guesses = unknown if len(unknown) == len(missing) else others
            if len(guesses) != len(missing):
                new = [names[name] for name in missing if not is_usual(name)]
                if new and base and not unknown:
                    raise MissingClassError(new[0])
                raise UnverifiableError(Fault(General.CLASS_NOT_FOUND, name=names[missing[0]]))
            found |= zip(missing, guesses, strict=True)
        tokens = {name: kind for name, kind in found.items() if kind}
        squares = {
            kind.name: constructor
            for kind in program.classes
            for constructor in kind.constructors
            if [p.type for p in constructor.parameters] == ["int", "int"]
            and kind not in (board, base, *tokens.values())
        }
        return cls(board, base, tokens, squares, frozenset(missing))

    def role(self, parameter: Parameter) -> str | None:
        """What a parameter asks for, by its type or else its name."""
        if parameter not in self._roles:
            self._roles[parameter] = self._role(parameter)
        return self._roles[parameter]

    def _role(self, parameter: Parameter) -> str | None:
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
        bases = [base for token in self.tokens.values() for base in token.bases]
        roles |= dict.fromkeys(["List", "ArrayList", *(f"{base}[]" for base in bases)], "tokens")
        return (roles | dict.fromkeys([*bases, "Object"], "token")).get(kind)


def is_usual(name: str) -> bool:
    """Whether a class is named as one of the usual assignment's tokens."""
    return simplified(name) in map(simplified, USUAL_CLASSES)


def _subclasses(program: Program, base: Class) -> list[Class]:
    sources = program.project.sources
    names = [
        name for source in sources for name, words in source.classes.items() if base.name in words
    ]
    for name in names:
        with contextlib.suppress(LoadError, UnverifiableError):  # It may be a draft that was left.
            program.find(name)
    return [kind for kind in program.classes if base.name in kind.bases and not kind.abstract]
