"""Lets an instructor's own tests call a submission's classes, in Java or Python."""

import contextlib
import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from boardwright._native import check_integer
from boardwright._paths import PathLike
from boardwright._playable import Playable
from boardwright.errors import BoardwrightError

from ._assignments import find_assignment
from ._check import printable
from ._class_signs import refuse_a_class
from ._classes import Member
from ._errors import GraderError, LoadError, UnverifiableError
from ._findings import Fault, Finding, General, failed, unverified
from ._mishaps import Cause
from ._option_checks import check_options, options_among
from ._options import existing
from ._program import Program
from ._protocol import Command, call
from ._remote import MOST_DRAWS, Calls, Generator, Remote, exported
from ._session import Session

_EXPECTABLE = (Cause.EXCEPTION, Cause.EXIT)
"""What a test may rightly expect of a call."""


class Failure(AssertionError):
    """A failed call, with the finding that a harness reports for it."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(printable(finding.faults[0].told()))
        self.finding = finding


class Submission:
    """A submission running in its child process, for use in a ``with`` block.

    `assignment` is one of ours, or any other name for one of your own. The options are those of
    `grade`. Whatever goes wrong in the submission, from a compile error to an endless loop, raises
    AssertionError with the cause, and so fails the test at hand.
    """

    def __init__(
        self,
        assignment: str,
        path: PathLike,
        *,
        seeds: Iterable[int] | None = None,
        rules: str = "exam",
        names: Mapping[str, str] | None = None,
        points: Mapping[str, float] | None = None,
        timeout: float | None = None,
        given: PathLike | Iterable[PathLike] | None = None,
        adapter: PathLike | None = None,
        without: str | Iterable[str] | None = None,
        hints: bool = False,
        setup: Playable | PathLike | None = None,
        visibility: Mapping[str, str] | None = None,
    ) -> None:
        options = options_among(locals())
        chosen = find_assignment(assignment, setup)
        self.path: Path = existing(path)
        """What was handed in."""
        self.output = ""
        """What the latest call printed."""
        checked = check_options(chosen, **options)
        refuse_a_class(self.path, checked.main_class)
        self._join(Session(chosen, [self.path], checked))

    @classmethod
    def _sharing(cls, session: Session, path: Path) -> Self:
        """A submission that starts afresh in a session that has compiled it already."""
        submission = cls.__new__(cls)
        submission.path, submission.output = path, ""
        submission._join(session)
        return submission

    def _join(self, session: Session) -> None:
        self._session = session
        self._halt: Finding | None = None
        """What fails the test at hand, even if the test has caught the exception."""
        self._objects: dict[str, Remote] = {}
        self._slots = (f"object {number}" for number in itertools.count())
        self._spare = next(self._slots)

    @property
    def sources(self) -> dict[str, str]:
        """The text of each source file that was handed in, by its name."""
        with self._as_failures():
            return {str(name): text for name, text in self._session.files.items()}

    def new(self, name: str, *arguments: object) -> Any:
        """An object of the submission's class. Its methods and fields are reached as attributes.

        Java's ``camelCase`` names also answer to ``snake_case``. Arguments are numbers, text,
        lists, dicts, and objects from the submission or from `generator`.
        """
        __tracebackhide__ = True
        if not isinstance(name, str):
            raise TypeError(f"a class's name must be a str, not {type(name).__name__}")
        name = self._session.options.names.get(name, name)
        with self._as_failures():
            kind = self._program.find(name)
        if kind is None:
            raise self._halted(failed(Fault(Calls.MISSING_CLASS, name=name)))
        return self._call(kind.constructors, name, None, *arguments)

    def generator(self, seed: int = 0, *, draws: Sequence[int] | None = None) -> Any:
        """``java.util.Random(seed)`` to hand to the submission, or one that repeats `draws`.

        Its attribute ``draws`` lists the values that it has given out.
        """
        seed = check_integer("seed", seed, -(2**63), 2**63 - 1)
        name = next(self._slots)
        script = _checked_draws(draws)
        self._run("the generator", ("generator", name, seed, script, True), ("reseed", seed, False))
        return self._objects.setdefault(name, Generator(self, name, None))

    def __repr__(self) -> str:
        return "<the submission>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._session.close()
        vars(self).pop("_program", None)

    @functools.cached_property
    def _program(self) -> Program:
        return self._session.program()

    @contextlib.contextmanager
    def _as_failures(self) -> Iterator[None]:
        try:
            yield
        except LoadError as error:
            raise self._halted(failed(error.fault)) from None
        except UnverifiableError as error:
            raise self._halted(unverified(error.fault)) from None
        except GraderError as error:
            self._halt = unverified(Fault(General.GRADER_TROUBLE, cause=error))
            raise

    def _halted(self, finding: Finding) -> Failure:
        self._halt = finding
        return Failure(finding)

    def _call(self, members: Sequence[Member], name: str, target: str | None, *given: Any) -> Any:
        __tracebackhide__ = True
        arguments = list(map(exported, given))
        fitting = [member for member in members if member.fits(arguments)]
        if not fitting:
            kinds = f"({', '.join(type(value).__name__.strip('_') for value in given)})"
            offered = " and ".join(map(str, members)) or "none at all"
            fault = Fault(Calls.WRONG_PARAMETERS, name=name, arguments=kinds, members=offered)
            raise self._halted(failed(fault))
        member = min(fitting, key=lambda member: member.distance(arguments))
        command = call(member, target, arguments, keep=self._spare, observe="output")
        return self._run(name, ("no_step_limit",), command, ("read", self._spare, None))

    def _run(self, name: str, *commands: Command) -> Any:
        """The value of the last command."""
        __tracebackhide__ = True
        with self._as_failures():
            answers = self._program.run(*commands)
        if commands[0][0] == "no_step_limit":
            self.output = answers[1].output
        if mishap := next((answer.error for answer in answers if answer.error), None):
            finding = failed(Fault(Calls.CRASH_IN_A_TEST, name=name, mishap=mishap))
            raise Failure(finding) if mishap.kind in _EXPECTABLE else self._halted(finding)
        return (
            answers[-1].value if commands[0][0] == "fields" else self._imported(answers[-1].value)
        )

    def _imported(self, value: Any) -> Any:
        match value:
            case list():
                return list(map(self._imported, value))
            case {"map": items}:
                return {_hashable(key): item for key, item in self._imported(items)}
            case {"class": kind, "slots": names}:
                name = next((name for name in names if name in self._objects), names[0])
                if name == self._spare:
                    self._spare = next(self._slots)
                loaded = next((c for c in self._program.classes if c.name == kind), None)
                return self._objects.setdefault(name, Remote(self, name, loaded))
        return value


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key


def _checked_draws(draws: Sequence[int] | None) -> list[int] | None:
    given = [] if draws is None else itertools.islice(draws, MOST_DRAWS + 1)
    checked = [check_integer("a draw", draw, 0, 2**31 - 1) for draw in given]
    if len(checked) > MOST_DRAWS:
        raise BoardwrightError(f"at most {MOST_DRAWS} draws can be given")
    return checked or None
