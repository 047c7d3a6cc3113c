"""A submission's classes as its probe describes them, the same for Java and Python."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ._selection import simplified

INTEGER_TYPES = ("int", "Integer", "long", "Long", "short", "byte")
TEXT_TYPES = ("char", "Character", "String")
_FRACTION_TYPES = ("double", "Double", "float", "Float")
_PLAIN_TYPES = (*INTEGER_TYPES, *TEXT_TYPES, *_FRACTION_TYPES, "boolean", "Boolean")
_NATURAL_TYPES = {bool: "boolean", int: "int", float: "double", str: "String"}


class Parameter(NamedTuple):
    """A parameter. In Python it has no type."""

    name: str
    type: str
    optional: bool

    @property
    def is_generator(self) -> bool:
        """Whether it asks for a random number generator."""
        if self.type:
            return self.type in ("Random", "RandomGenerator")
        return re.search(r"rng|rand|gen", self.name.lower()) is not None

    def accepts(self, argument: object) -> bool:
        """Whether an argument, as it is sent to a probe, can have this type."""
        if self.type in ("", "Object"):
            return True
        match argument:
            case bool():
                return self.type in ("boolean", "Boolean")
            case int():
                return self.type in (*INTEGER_TYPES, *_FRACTION_TYPES)
            case float():
                return self.type in _FRACTION_TYPES
            case str():
                text = self.type in TEXT_TYPES and (len(argument) == 1 or self.type == "String")
                return text or self.type not in _PLAIN_TYPES  # It may name an enum's constant.
        return self.type not in _PLAIN_TYPES or (argument is None and self.type[0].isupper())


@dataclass(frozen=True)
class Member:
    """A constructor or method."""

    key: str
    name: str
    parameters: tuple[Parameter, ...]
    returns: str
    access: str

    @property
    def required(self) -> tuple[Parameter, ...]:
        """The parameters that have no default."""
        return tuple(parameter for parameter in self.parameters if not parameter.optional)

    def takes(self, count: int) -> bool:
        """Whether it can be called with that many arguments."""
        any_number = any(parameter.name.startswith("*") for parameter in self.parameters)
        return len(self.required) <= count and (any_number or count <= len(self.parameters))

    def fits(self, arguments: Sequence[object]) -> bool:
        """Whether it can be called with these arguments."""
        return self.takes(len(arguments)) and all(
            map(Parameter.accepts, self.parameters, arguments)
        )

    def distance(self, arguments: Sequence[object]) -> int:
        """How many arguments would be converted. Of several overloads, the nearest is meant."""
        pairs = zip(self.parameters, arguments, strict=False)
        return sum(p.type != _NATURAL_TYPES.get(type(argument)) for p, argument in pairs)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(p.type or p.name for p in self.parameters)})"


@dataclass(frozen=True)
class Class:
    """A class, with inherited methods. A Python module is a class with no name."""

    name: str
    bases: tuple[str, ...]
    abstract: bool
    constants: Mapping[str, Any]
    constructors: tuple[Member, ...]
    methods: tuple[Member, ...]

    @classmethod
    def from_json(cls, json: Mapping[str, Any]) -> "Class":
        """Read a probe's description."""
        constructors, methods = (
            tuple(
                Member(
                    **{**member, "parameters": tuple(Parameter(*p) for p in member["parameters"])}
                )
                for member in json[kind]
            )
            for kind in ("constructors", "methods")
        )
        bases = tuple(json["bases"])
        return cls(json["name"], bases, json["abstract"], json["constants"], constructors, methods)

    def named(self, name: str) -> list[Member]:
        """The methods of that name, in any case and with any underscores; public ones first."""
        found = (method for method in self.methods if simplified(method.name) == simplified(name))
        return sorted(found, key=lambda method: (method.access != "public", len(method.required)))

    def matching(self, pattern: str) -> Iterator[Member]:
        """The methods in whose simplified name the pattern is found."""
        return (method for method in self.methods if re.search(pattern, simplified(method.name)))
