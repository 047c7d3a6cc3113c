"""A submission, loaded in a child process, whose classes the grader can call.

Both probes take a list of commands and answer each in turn, stopping after a fatal error or a
tenth of a second, so that the timeout is in effect for each call.
Objects stay in the child, in named slots.

``call MEMBER TARGET ARGUMENTS SLOT OBSERVE``
    Call a constructor or method, keep the result in SLOT, and observe its "output", its "state",
    or its "state and sites": also where in the code each change was made.
``fields SLOT``, ``get SLOT NAME``, ``set SLOT NAME VALUE``
    Read or write an object's fields, private and static ones too.
``generator SLOT SEED SCRIPT``, ``draws SLOT``
    Make a generator, scripted or not; list how many outcomes each of its draws had.
``mark NAME``, ``rewind NAME``
    Remember the state of every object and static field; put it back. The mark "loaded" is
    always there.
"""

import re
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any, Literal, NamedTuple

from . import _jdk
from ._classes import Class, Member
from ._files import Files
from ._process import Child, ChildError
from ._selection import simplified

LOAD_SECONDS = 60.0
TIMEOUTS_IN_ALL = 60
_BATCH = 400  # Small enough for a pipe, so that writing never waits for the child.

Command = tuple[Any, ...]


class Answer(NamedTuple):
    """What came of one command."""

    value: Any = None
    error: str | None = None
    fatal: bool = False
    """The call had to be stopped; this was no ordinary exception."""
    deliberate: bool = False
    """The exception is of a kind that the author threw on purpose."""
    output: str = ""
    events: Sequence[Any] = ()
    overflowed: bool = False


class LoadError(Exception):
    """The submission does not compile, or fails while it is loaded."""


class UnverifiableError(Exception):
    """The grader cannot tell, and a person should look."""


def slot(name: str) -> dict[str, str]:
    """An argument that stands for the object in a slot."""
    return {"slot": name}


def inside(name: str) -> dict[str, str]:
    """An argument for Java: the field of the parameter's type that the object in a slot has."""
    return {"inside": name}


def constant(name: str) -> dict[str, str]:
    """An argument that stands for the submission's own constant of that name."""
    return {"constant": name}


def call(
    member: Member,
    target: str | None = None,
    arguments: Sequence[Any] = (),
    *,
    keep: str | None = None,
    observe: Literal["output", "state", "state and sites"] | None = None,
) -> Command:
    """The command that calls a constructor, or a method of the object in slot `target`."""
    return ("call", member.index, target, arguments, keep, observe)


def is_in_slot(value: object, name: str) -> bool:
    """Whether a value from the child is the very object in that slot."""
    return isinstance(value, dict) and name in value["slots"]


class Program:
    """The running submission. A child that has to be ended is replaced when next needed."""

    def __init__(
        self,
        files: Files,
        chosen: Sequence[PurePosixPath],
        scratch: Path,
        timeout: float,
        cancelled: threading.Event,
    ) -> None:
        self.is_java = chosen[0].suffix == ".java"
        self.instrumented = not self.is_java
        """Whether local variables can be watched."""
        self.stopped = False
        """Whether a call has ever had to be stopped."""
        self._scratch = scratch
        self._timeout = timeout
        self._cancelled = cancelled
        self._child: Child | None = None
        self._paths = self._write(files, chosen)
        self._command = (
            _jdk.probe_command(scratch)
            if self.is_java
            else [sys.executable, "-B", "-P", "-m", f"{__package__}._python_probe"]
        )
        self.classes = [Class.from_json(json) for json in self._start(first=True)]
        self._seconds_left = timeout * TIMEOUTS_IN_ALL

    def find(self, name: str) -> Class | None:
        """The class of that name, in any case."""
        return next((c for c in self.classes if simplified(c.name) == simplified(name)), None)

    def run(self, *commands: Command) -> list[Answer]:
        """An answer for each command. From a fatal error on, they are all that error."""
        answers: list[Answer] = []
        while (start := len(answers)) < len(commands):
            answers += self._run(commands[start : start + _BATCH])
            if answers[-1].fatal:
                self.stopped = True
                break
        return answers + answers[-1:] * (len(commands) - len(answers))

    def close(self) -> None:
        """End the child."""
        if self._child:
            self._child.close()
            self._child = None

    def _run(self, commands: Sequence[Command]) -> list[Answer]:
        if self._seconds_left < 0:
            allowed = self._timeout * TIMEOUTS_IN_ALL
            raise UnverifiableError(f"too slow to finish checking in {allowed:g} seconds")
        began = time.monotonic()
        try:
            if self._child is None:
                self._start(first=False)
            answers = self._ask(commands, self._timeout)
        except (ChildError, LoadError) as error:
            self.close()
            answers = [Answer(error=str(error), fatal=True)]
        self._seconds_left -= time.monotonic() - began
        if "out of memory" in (answers[-1].error or ""):  # Static fields may still hold it all.
            self.close()
        return answers

    def _ask(self, commands: Sequence[Command], timeout: float) -> list[Answer]:
        assert self._child is not None
        return [Answer(**answer) for answer in self._child.ask(commands, timeout)]

    def _start(self, *, first: bool) -> Any:
        self._child = Child(self._command, self._scratch, self._cancelled)
        try:
            # Starting and compiling are our work, and are not held to the submission's timeout.
            self._ask([], LOAD_SECONDS)
            if first and self.is_java:
                self.instrumented = self._prepare(("compile", self._paths), LOAD_SECONDS)
            classes = self._prepare(("load", self._paths), 2 * self._timeout)
            self._prepare(("mark", "loaded"), LOAD_SECONDS)
        except ChildError as error:
            raise LoadError(f"while loading, it {error}") from None
        return classes

    def _prepare(self, command: Command, timeout: float) -> Any:
        [answer] = self._ask([command], timeout)
        if answer.error:
            self.close()
            when = "" if answer.error.startswith("does not compile") else "while loading, "
            raise LoadError(f"{when}it {answer.error}")
        return answer.value

    def _write(self, files: Files, chosen: Sequence[PurePosixPath]) -> list[str]:
        """Save the files as UTF-8. Gives the paths of the chosen ones, from the scratch folder."""
        if self.is_java:  # Names in ASCII, which a JVM can open in any locale.
            plain = (re.sub(r"[^\w.-]", "_", name.name[-80:], flags=re.ASCII) for name in chosen)
            paths = [f"source/{number}/{name}" for number, name in enumerate(plain)]
            texts = {path: files[name] for path, name in zip(paths, chosen, strict=True)}
        else:
            paths = [f"source/{name}" for name in chosen]
            texts = {
                f"source/{name}": re.sub(r"\A((?:.*\n)?#.*coding[:=]\s*)[\w.-]+", r"\1utf-8", text)
                for name, text in files.items()
                if name.suffix == ".py"
            }
        for path, text in texts.items():
            target = self._scratch / path
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_text(text, encoding="utf-8")
            except OSError as error:
                if path in paths:
                    raise LoadError(f"{target.name} cannot be unpacked: {error.strerror}") from None
        return paths
