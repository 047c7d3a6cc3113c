"""Keeps a Python submission to its limits, and away from the engines it is meant to write."""

import contextlib
import io
import os
import random
import sys
import time
from typing import Any, NoReturn, Protocol, TextIO

MAX_MEMORY = 1 << 30
MAX_OUTPUT = 1 << 20
ENGINES = (
    *("Game", "FunkyBoard", "FunkyToken", "MoveOneToken", "RandomToken"),
    *("ChessBoard", "ChessPiece", "Position", "ChessBatch"),
)


class Stopped(BaseException):
    """Ends the call under way. The cause outlasts a submission that catches it."""

    cause: str | None = None

    def __init__(self, cause: str) -> None:
        Stopped.cause = Stopped.cause or cause


class Listener(Protocol):
    """What watches a call."""

    events: list[Any]

    @property
    def overflowed(self) -> bool:
        """Whether changes may have been missed."""

    def printed(self, text: str) -> None:
        """Take note of output."""

    def drew(self) -> None:
        """Take note of a random draw."""


class Console(io.TextIOBase):
    """Stands in for the standard streams: keeps what is printed, and has no input."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._printed = io.StringIO()
        self.trace: Listener | None = None

    def begin_call(self) -> None:
        """Forget the call before."""
        self._printed = io.StringIO()
        self.trace = Stopped.cause = None

    def write(self, text: str) -> int:
        """Keep the text, up to the limit."""
        if self._printed.tell() + len(text) > MAX_OUTPUT:
            raise Stopped("printed more than 1 MiB of output")
        if self.trace:
            self.trace.printed(text)
        return self._printed.write(text)

    def text(self) -> str:
        """What this call has printed."""
        return self._printed.getvalue()

    def read(self, size: int | None = -1) -> NoReturn:
        """Stop the call."""
        raise Stopped("read from standard input, where nobody is typing")

    readline = read

    def reconfigure(self, **options: object) -> None:
        """Accept a request for UTF-8, which scripts make on Windows."""


def take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes from and to the grader, and leave the null device in their place."""
    pipes = os.fdopen(os.dup(0), encoding="ascii"), os.fdopen(os.dup(1), "w", encoding="ascii")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    return pipes


def limit_process() -> None:
    """Cap the memory, skip pauses made for show, and withhold the engines."""
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS refuses.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    sleep = time.sleep
    time.sleep = lambda seconds: sleep(0)
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] == "boardwright":
            for name in vars(module).keys() & ENGINES:
                setattr(module, name, _withheld(name))


def _withheld(name: str) -> type:
    def refuse(*arguments: object, **options: object) -> NoReturn:
        raise Stopped(f"uses boardwright's own {name}, which is not the student's work")

    class Refusing(type):
        __call__ = __getattr__ = refuse

    return Refusing(name, (), {"__init_subclass__": refuse})


def reseed(seed: int) -> None:
    """Make the ``random`` module's own draws repeatable."""
    random.seed(seed)
