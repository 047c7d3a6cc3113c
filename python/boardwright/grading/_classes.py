"""A submission's classes as its probe describes them, the same for Java and Python."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ._selection import simplified

INTEGER_TYPES = ("int", "Integer", "long", "Long", "short", "byte")
TEXT_TYPES = ("char", "Character", "String")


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


@dataclass(frozen=True)
class Member:
    """A constructor or method."""

    index: int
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
