"""Stand-ins for a submission's objects, which stay in its child process."""

import numbers
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from ._check import printable
from ._classes import Class, Member
from ._findings import Fault, Kind, Words, failed
from ._protocol import Command, slot
from ._selection import simplified
from ._session import Session

MOST_DRAWS = 100_000


class Calls(Kind):
    """What can go wrong in an instructor's call."""

    MISSING_CLASS = Words("the submission has no class {name}")
    MISSING_MEMBER = Words("{owner} has no method or field {name}")
    WRONG_PARAMETERS = Words("the submission has no {name} that takes {arguments}, only {members}")
    CRASH_IN_A_TEST = Words("{name} {mishap}")


class MissingMemberError(AttributeError):
    """Fails a test, unless it only asks ``hasattr``."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(printable(fault.told()))
        self.finding = failed(fault)


def exported(value: Any) -> Any:
    """An argument as a probe takes it."""
    match value:
        case Remote():
            return slot(value._slot)
        case None | bool() | str():
            return value
        case numbers.Real():
            return int(value) if isinstance(value, numbers.Integral) else float(value)
        case tuple():
            return list(map(exported, value))
        case list():
            return {"list": list(map(exported, value))}
        case dict():
            return {"map": list(map(exported, value.items()))}
    raise TypeError(
        "an argument must be a number, text, a list, a dict or an object of the submission, "
        f"not {type(value).__name__}"
    )


class _Caller(Protocol):
    """What a stand-in needs of its `Submission`."""

    _session: Session

    def _run(self, name: str, *commands: Command) -> Any: ...

    def _call(
        self, members: Sequence[Member], name: str, target: str | None, *given: Any
    ) -> Any: ...


class Remote:
    """An object in the child process. There is one of these for each, so identity carries over."""

    _submission: _Caller
    _slot: str
    _kind: Class | None

    def __init__(self, submission: _Caller, name: str, kind: Class | None) -> None:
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
        self._submission._run(name, ("set", self._slot, self._field(name), exported(value)))

    def __str__(self) -> str:
        method = self._method("toString", "__str__")
        return str(method()) if method else repr(self)

    def __eq__(self, other: object) -> bool:
        method = isinstance(other, Remote) and self._method("equals", "__eq__")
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
    owner: Remote
    members: Sequence[Member]

    def __call__(self, *arguments: object) -> Any:
        __tracebackhide__ = True
        return self.owner._submission._call(self.members, repr(self), self.owner._slot, *arguments)

    def __repr__(self) -> str:  # pytest shows it to the student, in a failed assertion.
        return self.members[0].name


class Generator(Remote):
    """A random number generator that a test has made."""

    @property
    def draws(self) -> list[Any]:
        """The values that it has given out."""
        drawn = self._submission._run("the generator", ("draws", self._slot, MOST_DRAWS))
        return [value for _, value in drawn]
