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
``patience``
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

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple, TypedDict

from ._classes import Member

Command = tuple[Any, ...]
RESTART: Command = ("rewind", "loaded")
"""Puts static fields back as they were on loading. What the slots held is not to be used again."""


class Place(NamedTuple):
    """A line of a source file."""

    file: PurePosixPath
    line: int
    given: bool = False
    """Whether the file is the course's or ours, and not the student's."""

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}"


class Problem(NamedTuple):
    """One of the compiler's errors."""

    place: Place | None
    message: str
    lacks: Literal["import", "member", "name", "version"] | None = None
    """What was not there. A "version" is a feature of a later Java."""
    name: str = ""
    owner: str = ""
    """The class that lacks the member."""

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class Cause(enum.Enum):
    """The kinds of mishap."""

    EXCEPTION = "exception"
    STACK = "stack"
    MEMORY = "memory"
    EXIT = "exit"
    INPUT = "input"
    OUTPUT = "output"
    ENDLESS = "endless"
    ENGINE = "engine"
    COMPILE = "compile"
    LACKING = "lacking"
    """It needs a screen or a library that is not here."""
    MISFIT = "misfit"
    """The command could not be carried out, as when an argument has the wrong type."""
    UNSURE = "unsure"
    """A class that we supply could not do its part."""
    # The rest are seen from outside the probe.
    TIMEOUT = "timeout"
    ENDED = "ended"
    KILLED = "killed"
    CHANNEL = "channel"


_NOT_THE_STUDENTS = (Cause.LACKING, Cause.MISFIT, Cause.UNSURE, Cause.KILLED)
_WORDS = {
    Cause.EXCEPTION: "threw {name}{at}{detail_after_colon}",
    Cause.STACK: "overflowed the stack ({name}){at}",
    Cause.MEMORY: "ran out of memory ({name}){at}",
    Cause.EXIT: "called {name}({detail}){at}",
    Cause.INPUT: "read from standard input{at}, where nobody is typing",
    Cause.OUTPUT: "printed more than 1 MiB of output",
    Cause.ENDLESS: "was stopped{at} after {detail} {name}, as it seems to be in an endless loop",
    Cause.ENGINE: "used boardwright's own {name}{at}, which is not the student's work",
    Cause.COMPILE: "does not compile:\n{problems}",
    Cause.LACKING: "needed something that this machine lacks ({name}{at}{detail_after_colon})",
    Cause.MISFIT: "could not be called by the grader ({name}{detail_after_colon})",
    Cause.UNSURE: "was stopped{at}, because {detail}",
    Cause.TIMEOUT: "timed out after {detail} seconds, perhaps in an endless loop",
    Cause.ENDED: "ended its process with {name}{detail_after_colon}",
    Cause.KILLED: "was ended by the system, perhaps for want of memory",
    Cause.CHANNEL: "closed or wrote over the grader's channel",
}
_PROBLEMS_TOLD = 3


@dataclass(frozen=True)
class Mishap:
    """What kept a command from ending well. As text, it follows "it" or a method's name."""

    kind: Cause
    name: str = ""
    detail: str = ""
    places: tuple[Place, ...] = ()
    """Where it happened, and then the calls that led there."""
    deliberate: bool = False
    """The exception is of a kind that the author threw on purpose."""
    problems: tuple[Problem, ...] = ()

    @property
    def fatal(self) -> bool:
        """Whether the call had to be stopped, as opposed to an ordinary exception."""
        return self.kind not in (Cause.EXCEPTION, Cause.MISFIT)

    @property
    def is_the_students(self) -> bool:
        """False when the machine, the grader or a given file alone may be the cause."""
        only_given = self.places and all(place.given for place in self.places)
        return self.kind not in _NOT_THE_STUDENTS and not only_given

    def __str__(self) -> str:
        own = [place for place in self.places if not place.given]
        own = own or ([] if self.kind is Cause.UNSURE else list(self.places))
        words = _WORDS[self.kind]
        if own and own[0].file.suffix == ".py":
            words = words.replace("threw", "raised")
        return words.format(
            name=self.name,
            detail=self.detail,
            detail_after_colon=self.detail and f": {self.detail}",
            at=f" at {own[0]}" if own else "",
            problems="\n".join(map(str, self.problems[:_PROBLEMS_TOLD])),
        )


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
    A site is "FILE:LINE" for each of the outermost calls."""
    returns: str | None
    """A method whose results, if they are text, are reported as ``#return``."""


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
