"""What a judge finds, as values. They are put into words last, and nothing reads the words."""

import enum
import hashlib
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from ._mishaps import Mishap, Place

_LONGEST_QUOTED = 200

Status = Literal["passed", "failed", "unverified"]
Weight = Literal["essential", "behaviour", "structure"]
"""What a failure costs: the whole score; its points and the verdict; its points alone."""


class Words(NamedTuple):
    """How a kind of fault is told. Each part is a format for the fault's evidence."""

    sentence: str
    hint: str = ""
    """Gives away something of the solution, so it is told only with ``hints=True``."""
    advice: str = ""
    """What the instructor can do about a doubt."""


class Kind(enum.Enum):
    """The base of each table of faults. A member's name is the kind, and its value the `Words`."""

    @property
    def label(self) -> str:
        """The kind as `Check.kind` gives it."""
        return self.name.lower().replace("_", " ")


class Sketch(NamedTuple):
    """A picture to draw: a game, with a square or the two ends of a move marked."""

    game: Any
    squares: Sequence[tuple[int, int]] = ()
    caption: str = ""


class Fault:
    """Something wrong, or in an unverified finding what kept the grader from telling."""

    def __init__(
        self,
        kind: Kind,
        *,
        places: Sequence[Place] = (),
        game: Any = None,
        sketch: Sketch | None = None,
        recurs: bool = False,
        **evidence: Any,
    ) -> None:
        self.kind = kind
        self._recurs = recurs
        self.evidence = evidence
        self.mishap: Mishap | None = evidence.get("mishap")
        self.places = [p for p in (self.mishap.places if self.mishap else places) if not p.given]
        """Lines of the student's code, the one at fault first."""
        self.sketch = sketch
        self.game = game or (sketch and sketch.game)
        """The engine's game, as far as the fault is known to go."""

    @property
    def cause(self) -> str:
        """Equal for two faults that are one. One that `recurs` is, whichever game shows it."""
        evidence = () if self._recurs else map(str, self.evidence.values())
        parts = self.kind.name, *map(str, self.places[:1]), *evidence
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]

    def told(self, *, hints: bool = False) -> str:
        """What the student reads."""
        words: Words = self.kind.value
        text = f"{words.sentence} {words.hint}" if hints and words.hint else words.sentence
        return text.format_map(self.evidence).strip()

    def advice(self) -> str:
        """What the instructor reads."""
        return str(self.kind.value.advice.format_map(self.evidence))

    def __str__(self) -> str:
        return self.told()


class Finding(NamedTuple):
    """A check's outcome, before it has a name and points."""

    status: Status
    faults: tuple[Fault, ...] = ()
    note: str = ""
    """What a check that passed has tried."""
    weight: Weight = "behaviour"
    void: bool = False
    """The instructor left it nothing to try, so it is worth nothing."""


Findings = Iterator[tuple[str, Finding]]


class General(Kind):
    """Faults and doubts that any assignment may have."""

    UNREADABLE_FILES = Words("What was handed in cannot be graded: {cause}.")
    WORK_NOT_READ = Words(
        "It has not been graded, as some of the work may be in a file that was not read: {cause}.",
        advice="Mend or remove that file, and grade it again.",
    )
    COMPILE_ERROR = Words("It {mishap}")
    CRASH_WHILE_LOADING = Words("While it was being loaded, it {mishap}.")
    NOT_TRIED = Words("This could not be tried, because of a fault that comes before it.")
    NOTHING_TO_TRY = Words(
        "The grader's games gave it no chance to try this.", advice="Give these points yourself."
    )
    CLASS_NOT_FOUND = Words(
        "No class {name} was found.",
        advice="If it has another name, give names={{{name!r}: ...}}.",
    )
    MISSING_LIBRARY = Words(
        "It needs {name} at {place}, which is neither in the submission nor on this machine.",
        advice="If the course allows it, install it, or add its jar or source with given=[...].",
    )
    NEWER_JAVA = Words(
        "This machine's Java rejects it, and a later one might not:\n{problem}",
        advice="Grade it with a later JDK, by setting JAVA_HOME.",
    )
    MISSING_FROM_GIVEN = Words(
        "It uses {name} in a way that the supplied classes do not offer:\n{problem}",
        advice="If that is a fair assumption, add it to a class of your own and use given=[...].",
    )
    GIVEN_DOES_NOT_FIT = Words(
        "A file that the course supplies does not compile with it:\n{problem}",
        advice="Fit that file to this submission, or grade it by reading.",
    )
    TOO_SLOW = Words(
        "Checking it was not finished after {seconds:g} seconds.",
        advice="A larger timeout allows more.",
    )
    CAUSE_UNKNOWN = Words(
        "In a call that the grader made, it {mishap}. That need not be a fault of the submission.",
        advice="If that is in a file of yours, mend it. Else run the submission yourself.",
    )
    NO_CODE_SEEN = Words(
        "The grader saw no code, as {cause}.",
        advice="Put the source files in a folder with the student's name and grade that, or "
        "give a score yourself.",
    )
    GRADER_TROUBLE = Words(
        "It has not been graded: {cause}", advice="Mend that, and grade it again."
    )


class Tests(Kind):
    """What can come of an instructor's test, short of passing."""

    FAILED_TEST = Words("{text}")
    SKIPPED_TEST = Words("This test was left to a person: {text}")
    TEST_NOT_RUN = Words("This test was not run.", advice="See what stopped pytest.")
    ERROR_IN_TEST = Words(
        "The test itself stopped, with {text}",
        advice="If that means that the submission is wrong, have the test assert so.",
    )


def quoted(value: object) -> str:
    """What a call has returned, as a sentence gives it."""
    match value:
        case None:
            return "nothing"
        case {"class": kind}:
            return f"a {kind}"
        case bool():
            return str(value).lower()
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}…"


def passed(note: str, weight: Weight = "behaviour") -> Finding:
    """The check passed."""
    return Finding("passed", note=note, weight=weight)


def failed(*faults: Fault, weight: Weight = "behaviour") -> Finding:
    """The check failed, unless all that went wrong may have been somebody else's doing."""
    proven = tuple(f for f in faults if f.mishap is None or f.mishap.is_the_students)
    if proven:
        return Finding("failed", proven, weight=weight)
    return unverified(Fault(General.CAUSE_UNKNOWN, mishap=faults[0].mishap))


def unverified(doubt: Fault, weight: Weight = "behaviour") -> Finding:
    """A person should look."""
    return Finding("unverified", (doubt,), weight=weight)
