"""One thing that was checked, and all that it has to show."""

import re
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Literal, Self

from boardwright._saved import Record, fields_of_format, insist
from boardwright.display import Picture

from ._findings import Status, Weight
from ._options import Visibility

Verdict = Literal["correct", "faulty", "unverified"]
Excerpt = tuple[str, int, int, str]
"""A file's name, the line that matters, the number of the first line shown, and the lines."""

_MAX_TEXT = 4_000
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """A submission's text, safe for a terminal and for saving as UTF-8."""
    return _UNPRINTABLE.sub("\ufffd", text[:_MAX_TEXT])


class NotPassedError(AssertionError):
    """Carries the check, so that a harness can tell a failure from a doubt."""

    def __init__(self, message: str, check: "Check | None" = None) -> None:
        super().__init__(message)
        self.check = check


class _FeedbackParts:
    """What only feedback needs of a check. It is saved, but is none of the dataclass's fields."""

    _title: str = ""
    _weight: Weight = "behaviour"
    _cause: str = ""
    """Equal for checks that one fault holds back."""
    _advice: str = ""
    """The end of the message, which is not for the student."""
    _remark: str = ""
    """On the submission as a whole. The first check carries it."""
    _code: tuple[Excerpt, ...] = ()
    _picture: Picture | None = None


@dataclass(frozen=True)
class Check(Record, _FeedbackParts):
    """One thing that was checked. An unverified check scores 0 until a person has looked."""

    name: str
    """What was checked, as `points` names it."""
    status: Status
    """One of "passed", "failed" and "unverified"."""
    message: str
    """What was seen. An unverified check adds what the instructor can do about it."""
    score: float
    """The points earned."""
    max_score: float
    """The points that it is worth."""
    game: Any = field(default=None, repr=False, compare=False)
    """For a failure in play, the engine's game as far as the fault; else None."""
    _: KW_ONLY
    kind: str = ""
    """The kind of fault or doubt, such as "losing move". Empty if the check passed."""
    visibility: Visibility = "visible"
    """When students see it: "visible", "hidden", "after_due_date" or "after_published"."""
    file: str | None = None
    """The student's file, where the code at fault is known; else None."""
    line: int | None = None
    """The line of that file, from 1."""

    _FORMAT_VERSION: ClassVar[int] = 2
    _SAVED_TOO: ClassVar[dict[str, Any]] = _FeedbackParts.__annotations__

    @classmethod
    def _of(cls, name: str, status: Status, told: str, worth: float, **rest: Any) -> Self:
        """A check with any of its fields and `_FeedbackParts`, named without the underscore."""
        advice = printable(rest.get("advice", ""))
        rest["advice"] = advice and f"\n\nFor the instructor: {advice}"
        score = worth if status == "passed" else 0
        return cls(name, status, printable(told) + rest["advice"], score, worth)._with(**rest)

    def _with(self, **changes: Any) -> Self:
        """A copy with these fields changed, private ones too."""
        check = object.__new__(type(self))
        known = self.__dataclass_fields__
        vars(check).update(
            vars(self), **{n if n in known else f"_{n}": v for n, v in changes.items()}
        )
        return check

    def assert_passed(self) -> None:
        """Raise AssertionError, with the evidence, unless the check passed."""
        __tracebackhide__ = True
        if self.status != "passed":
            raise NotPassedError(f"{self.name} {self.status}: {evidence(self)}", self)

    def __setstate__(self, state: object) -> None:
        if fields := fields_of_format(1, state):
            added = ("kind", "visibility", "file", "line", *self._SAVED_TOO)
            state = 2, {name: getattr(Check, name) for name in added} | fields
        super().__setstate__(state)

    def _adopt(self, fields: dict[str, Any]) -> None:
        insist(fields["game"] is None or hasattr(fields["game"], "replay"), "game is no game")
        super()._adopt(fields)

    def __str__(self) -> str:
        told = evidence(self).replace("\n", "\n    ")
        return f"{self.status:<10} {self.name} ({self.score:g}/{self.max_score:g}): {told}"


def evidence(check: Check, *, advice: bool = True) -> str:
    """All that a check has to show, as text."""
    parts = [check.message.removesuffix(check._advice), *map(_listing, check._code)]
    if check.game is not None:
        parts.append(str(check.game).rstrip())
    return "\n\n".join(parts) + (check._advice if advice else "")


def numbered(excerpt: Excerpt) -> Iterator[tuple[bool, str]]:
    """Each line with its number, and whether it is the one that matters."""
    _, line, first, lines = excerpt
    for number, content in enumerate(lines.split("\n"), first):
        yield number == line, f"{'>' if number == line else ' '}{number:>4}  {content}".rstrip()


def _listing(excerpt: Excerpt) -> str:
    return "\n".join([f"{excerpt[0]}, line {excerpt[1]}:", *(t for _, t in numbered(excerpt))])
