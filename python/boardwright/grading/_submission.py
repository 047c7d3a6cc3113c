"""Lets an instructor's own tests call a submission's classes, in Java or Python."""

import contextlib
import functools
import itertools
import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from boardwright._native import check_integer
from boardwright._paths import PathLike
from boardwright._playable import Playable
from boardwright.errors import BoardwrightError

from ._assignments import find_assignment
from ._class_signs import refuse_a_class
from ._classes import Class, Member
from ._errors import GraderError, LoadError, UnverifiableError
from ._findings import Fault, Finding, General, Kind, Words, failed, unverified
from ._options import check_options, existing, options_among
from ._program import Program
from ._protocol import Cause, Command, call, slot
from ._report import printable
from ._selection import simplified
from ._session import Session

_MOST_DRAWS = 100_000
_EXPECTABLE = (Cause.EXCEPTION, Cause.EXIT)
"""What a test may rightly expect of a call."""


class Calls(Kind):
    """What can go wrong in an instructor's call."""

    MISSING_CLASS = Words("the submission has no class {name}")
    MISSING_MEMBER = Words("{owner} has no method or field {name}")
    WRONG_PARAMETERS = Words("the submission has no {name} that takes {arguments}, only {members}")
    CRASH_IN_A_TEST = Words("{name} {mishap}")


class Failure(AssertionError):
    """A failed call, with the finding that a harness reports for it."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(printable(finding.faults[0].told()))
        self.finding = finding


class MissingMemberError(AttributeError):
    """Fails a test, unless it only asks ``hasattr``."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(printable(fault.told()))
        self.finding = failed(fault)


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
        self._objects: dict[str, _Remote] = {}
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
        return self._objects.setdefault(name, _Generator(self, name, None))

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
        arguments = list(map(_exported, given))
        fitting = [member for member in members if member.fits(arguments)]
        if not fitting:
            kinds = f"({', '.join(type(value).__name__.strip('_') for value in given)})"
            offered = " and ".join(map(str, members)) or "none at all"
            fault = Fault(Calls.WRONG_PARAMETERS, name=name, arguments=kinds, members=offered)
            raise self._halted(failed(fault))
        member = min(fitting, key=lambda member: member.distance(arguments))
        command = call(member, target, arguments, keep=self._spare, observe="output")
        return self._run(name, ("patience",), command, ("read", self._spare, None))

    def _run(self, name: str, *commands: Command) -> Any:
        """The value of the last command."""
        __tracebackhide__ = True
        with self._as_failures():
            answers = self._program.run(*commands)
        if commands[0][0] == "patience":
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
                return self._objects.setdefault(name, _Remote(self, name, loaded))
        return value


def _exported(value: Any) -> Any:
    match value:
        case _Remote():
            return slot(value._slot)
        case None | bool() | str():
            return value
        case numbers.Real():
            return int(value) if isinstance(value, numbers.Integral) else float(value)
        case tuple():
            return list(map(_exported, value))
        case list():
            return {"list": list(map(_exported, value))}
        case dict():
            return {"map": list(map(_exported, value.items()))}
    raise TypeError(
        "an argument must be a number, text, a list, a dict or an object of the submission, "
        f"not {type(value).__name__}"
    )


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key


def _checked_draws(draws: Sequence[int] | None) -> list[int] | None:
    given = [] if draws is None else itertools.islice(draws, _MOST_DRAWS + 1)
    checked = [check_integer("a draw", draw, 0, 2**31 - 1) for draw in given]
    if len(checked) > _MOST_DRAWS:
        raise BoardwrightError(f"at most {_MOST_DRAWS} draws can be given")
    return checked or None


class _Remote:
    """An object in the child process. There is one of these for each, so identity carries over."""

    _submission: Submission
    _slot: str
    _kind: Class | None

    def __init__(self, submission: Submission, name: str, kind: Class | None) -> None:
        vars(self).update(_submission=submission, _slot=name, _kind=kind)

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name.startswith("__"):
            raise AttributeError(name)
        theirs = self._submission._session.options.names.get(name, name)
        return self._method(theirs) or self._submission._run(
            name, ("read", self._slot, self._field(name))
        )

    def __setattr__(self, name: str, value: object) -> None:
        self._submission._run(name, ("set", self._slot, self._field(name), _exported(value)))

    def __str__(self) -> str:
        method = self._method("toString", "__str__")
        return str(method()) if method else repr(self)

    def __eq__(self, other: object) -> bool:
        method = isinstance(other, _Remote) and self._method("equals", "__eq__")
        return method(other) is True if method else self is other

    def __hash__(self) -> int:
        return hash(self._kind and self._kind.name)

    def __repr__(self) -> str:
        return f"<the submission's {self._kind.name if self._kind else 'object'}>"

    def _method(self, *names: str) -> "_Method | None":
        members = [member for name in names if self._kind for member in self._kind.named(name)]
        return _Method(self, members) if members else None

    def _field(self, name: str) -> str:
        __tracebackhide__ = True
        fields: list[str] = [
            each["name"] for each in self._submission._run(name, ("fields", self._slot))
        ]
        if found := next((each for each in fields if simplified(each) == simplified(name)), None):
            return found
        raise MissingMemberError(Fault(Calls.MISSING_MEMBER, owner=repr(self), name=name))


class _Method(NamedTuple):
    owner: _Remote
    members: Sequence[Member]

    def __call__(self, *arguments: object) -> Any:
        __tracebackhide__ = True
        return self.owner._submission._call(self.members, repr(self), self.owner._slot, *arguments)

    def __repr__(self) -> str:  # pytest shows it to the student, in a failed assertion.
        return self.members[0].name


class _Generator(_Remote):
    @property
    def draws(self) -> list[Any]:
        drawn = self._submission._run("the generator", ("draws", self._slot, _MOST_DRAWS))
        return [value for _, value in drawn]
