"""What can go wrong in a call of a submission, where it happens, and how it is told."""

import enum
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal, NamedTuple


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
