"""Lets an instructor's own tests call a submission's classes, in Java or Python."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from boardwright._native import check_integer
from boardwright._paths import PathLike
from boardwright.errors import BoardwrightError

from ._classes import Class, Member
from ._files import UnreadableError
from ._grade import existing, find_assignment, loaded, make_settings
from ._program import Answer, Command, LoadError, Program, UnverifiableError, call, slot
from ._rubric import printable
from ._selection import simplified

_MOST_DRAWS = 100_000


class Submission:
    """A submission running in its child process, for use in a ``with`` block.

    Whatever goes wrong in the submission, from a compile error to an endless loop, raises
    AssertionError with the cause, and so fails the test at hand.
    """

    def __init__(
        self,
        assignment: str,
        path: PathLike,
        *,
        names: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> None:
        self.path: Path = existing(path)
        """What was handed in."""
        self.output = ""
        """What the latest call printed."""
        self._assignment = find_assignment(assignment)
        self._settings = make_settings(self._assignment, names=names, timeout=timeout)
        self._exits = contextlib.ExitStack()
        self._slots = (f"object {number}" for number in itertools.count())

    def new(self, name: str, *arguments: object) -> Any:
        """An object of the submission's class. Its methods and fields are reached as attributes.

        Java's ``camelCase`` names also answer to ``snake_case``. Arguments are numbers, text,
        lists, and objects from `new` or `generator`.
        """
        __tracebackhide__ = True
        if not isinstance(name, str):
            raise TypeError(f"a class's name must be a str, not {type(name).__name__}")
        kind = self._program.find(self._settings.names.get(name, name))
        if kind is None:
            raise AssertionError(f"the submission has no class {name}")
        return self._call(kind.constructors, name, None, *arguments)

    def generator(self, seed: int = 0, *, draws: Sequence[int] | None = None) -> Any:
        """``java.util.Random(seed)`` to hand to the submission, or one that repeats `draws`."""
        seed = check_integer("seed", seed, -(2**63), 2**63 - 1)
        name = next(self._slots)
        self._run(("generator", name, seed, _checked_draws(draws)), "the generator")
        return _Remote(self, name, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._exits.close()
        vars(self).pop("_program", None)

    @functools.cached_property
    def _program(self) -> Program:
        try:
            return self._exits.enter_context(loaded(self._assignment, [self.path], self._settings))
        except (UnreadableError, LoadError, UnverifiableError) as error:
            raise AssertionError(printable(str(error))) from None

    def _call(
        self, members: Sequence[Member], name: str, target: str | None, *given: object
    ) -> Any:
        __tracebackhide__ = True
        member = next((member for member in members if member.takes(len(given))), None)
        if member is None:
            raise AssertionError(f"the submission has no {name} that takes {len(given)} arguments")
        arguments = [slot(each._slot) if isinstance(each, _Remote) else each for each in given]
        kept = next(self._slots)
        answer = self._run(call(member, target, arguments, keep=kept, observe="output"), name)
        self.output = answer.output
        return self._imported(answer.value)

    def _run(self, command: Command, name: str) -> Answer:
        __tracebackhide__ = True
        try:
            [answer] = self._program.run(command)
        except UnverifiableError as error:
            raise AssertionError(str(error)) from None
        if answer.error:
            raise AssertionError(printable(f"{name} {answer.error}"))
        return answer

    def _imported(self, value: Any) -> Any:
        """A value from the child. An object is known by the oldest slot that holds it."""
        if isinstance(value, list):
            return [self._imported(item) for item in value]
        if not isinstance(value, dict):
            return value
        oldest = min(value["slots"], key=lambda name: (len(name), name), default=None)
        return (
            _Remote(self, oldest, self._program.find(value["class"])) if oldest else value["class"]
        )


def _checked_draws(draws: Sequence[int] | None) -> list[int] | None:
    given = [] if draws is None else itertools.islice(draws, _MOST_DRAWS + 1)
    checked = [check_integer("a draw", draw, 0, 2**31 - 1) for draw in given]
    if len(checked) > _MOST_DRAWS:
        raise BoardwrightError(f"at most {_MOST_DRAWS} draws can be given")
    return checked or None


class _Remote:
    """An object in the child process."""

    def __init__(self, submission: Submission, name: str, kind: Class | None) -> None:
        self._submission = submission
        self._slot = name
        self._kind = kind

    def __getattr__(self, name: str) -> Callable[..., Any] | Any:
        __tracebackhide__ = True
        if name.startswith("__"):
            raise AttributeError(name)
        submission = self._submission
        if self._kind and (methods := self._kind.named(submission._settings.names.get(name, name))):
            return functools.partial(submission._call, methods, name, self._slot)
        for field in submission._run(("fields", self._slot), name).value:
            if simplified(field["name"]) == simplified(name):
                return submission._imported(field["value"])
        raise AttributeError(f"{self!r} has no method or field {name}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Remote) and other._slot == self._slot

    def __hash__(self) -> int:
        return hash(self._slot)

    def __repr__(self) -> str:
        return f"<the submission's {self._kind.name if self._kind else 'object'}>"
