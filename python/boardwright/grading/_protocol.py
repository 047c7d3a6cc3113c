"""What the grader and its two probes say to each other. One test holds both probes to it.

A request is a list of commands. A probe answers each in turn, and stops after a fatal mishap or a
tenth of a second, so that the timeout is in effect for each call. Files are known by their
numbers, and objects stay in the probe, in named slots.

``open FOLDER PATHS GIVEN JARS``
    Name the source files, from the submission's working folder. The first GIVEN are the course's.
    Java is compiled by one probe, which opens many submissions in turn, and run by another.
``compile FILES``, ``load FILES``, ``unload``
    Compile these files and what they need, and list the methods that cannot be watched; run them
    and describe every class; forget every object and static field.
``call MEMBER TARGET ARGUMENTS SLOT OBSERVE``
    Call a constructor or method, and keep the result in SLOT. See `call`.
``no_step_limit``
    Let the next call loop for as long as the clock allows.
``fields SLOT``, ``get SLOT NAME``, ``set SLOT NAME VALUE``
    Glance at an object's fields or write one, private and static ones too.
``read SLOT NAME``
    The whole of a field, or with no name of the slot's own value.
``generator SLOT SEED SCRIPT REPEATS``, ``draws SLOT MOST``
    Make a ``java.util.Random(SEED)``; list the number of outcomes and the value of each draw. A
    script picks the outcomes of the first draws, or if it REPEATS of them all. A draw from a wide
    range has three outcomes, unless the script repeats and the draw has a bound. Unless it
    REPEATS, which is how instructors' tests make it, too many draws stop the call.
``reseed SEED VARY``
    Seed the generators that the submission makes without a seed. VARY changes its own seeds too.
``mark NAME``, ``rewind NAME``
    Remember the state of every object and static field; put it back.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict

from ._classes import Member
from ._mishaps import Mishap

Command = tuple[Any, ...]
RESTART: Command = ("rewind", "loaded")
"""Puts static fields back as they were on loading. What the slots held is not to be used again."""


class Answer(NamedTuple):
    """What came of one command."""

    value: Any = None
    """Plain data, with ``{"class": ..., "slots": [...]}`` for an object."""
    error: Mishap | None = None
    output: str = ""
    events: Sequence[Any] = ()
    """Of a watched call: names and values in turn. See `Watch`."""
    overflowed: bool = False
    """Whether some events may have been missed."""

    @property
    def fatal(self) -> bool:
        """Whether the call had to be stopped."""
        return self.error is not None and self.error.fatal


class Watch(TypedDict):
    """Asks for a trace of a call: each variable's name and new value as it changes.

    Variables are named like ``this.board[2][3]``, ``static.count`` and ``play:row``. The other
    events are ``#start`` after the opening state, ``#draw``, ``#print``, and these two.
    """

    sites: bool
    """Whether ``#site`` says where the next changes are made, and ``#end`` where the call returns.
    A site is "FILE:LINE" for each of the outermost calls, set apart by spaces. Java adds ":INDEX",
    the place in the bytecode."""
    returns: str | None
    """A method whose results are reported as ``#return``."""


def call(
    member: Member,
    target: str | None = None,
    arguments: Sequence[Any] = (),
    *,
    keep: str | None = None,
    observe: Literal["output"] | Watch | None = None,
) -> Command:
    """The command that calls a constructor, or a method of the object in slot `target`."""
    return ("call", member.key, target, arguments, keep, observe)


def slot(name: str) -> dict[str, str]:
    """An argument that stands for the object in a slot."""
    return {"slot": name}


def inside(name: str) -> dict[str, str]:
    """An argument for Java: the field of the parameter's type that the object in a slot has."""
    return {"inside": name}


def constant(name: str) -> dict[str, str]:
    """An argument that stands for the submission's own constant of that name."""
    return {"constant": name}


def is_in_slot(value: object, name: str) -> bool:
    """Whether a value from the probe is the very object in that slot."""
    return isinstance(value, dict) and name in value["slots"]
