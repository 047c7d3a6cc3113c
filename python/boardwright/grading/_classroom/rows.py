"""One student's row of a gradebook, and how a new grade finds the row that it belongs to."""

import re
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import ClassVar, Self

from boardwright._saved import Record, fields_of_format, insist
from boardwright.errors import BoardwrightError

from .._check import printable
from .._feedback import topics
from .._lists import listed
from .._report import Report
from .students import Student

_EARLIER_TERMS = {"release": ""}
"""Those of a row from a release that did not save them."""
_RESERVED = ("gradebook.csv", "gradebook.json", "index.html", "_grades")
_WITHOUT_IDS = ("folder", "path")


@dataclass(frozen=True)
class Row(Record):
    """A student, the machine's grade and a person's decision."""

    _FORMAT_VERSION: ClassVar[int] = 2

    report: Report
    key: str
    """The system, a colon, and what tells this student from all others there."""
    id: str = ""
    late: bool | None = None
    page: str = ""
    """The name of the student's folder, once there is one."""
    terms: dict[str, str] = field(default_factory=dict)
    """The release that graded it, and a digest of each option. Empty if they are not known."""
    work: str = ""
    """A digest of the files that were graded."""
    superseded: str = ""
    """The same of the download's files, if others have been graded in their place."""
    superseded_release: str = ""
    """The release that made that digest. Another may make another of the same files."""
    graded: float = field(default_factory=time.time)
    caution: str = ""
    """Why a person should look at the files, whatever the report says."""
    mismatch: str = ""
    """Why the grade may not be on the class's terms. Each run for the student decides it anew."""
    delay: str = ""
    """Why the latest run for the student has left an earlier grade here."""
    delayed_work: str = ""
    """A digest of the download's files, which wait to be graded then."""
    override: float | None = None
    note: str = ""
    overridden: float | None = None
    """The machine's score when the person decided."""
    decided: float = 0.0
    decided_work: str = ""
    """`work` when the person decided."""
    decided_caution: str = ""
    """`caution` and `delayed_work` then. The decision answers no later ones."""
    decided_max: float | None = None
    """The points that there were to earn then. If None, the decision is on the grade it has."""

    def __setstate__(self, state: object) -> None:
        if fields := fields_of_format(1, state):
            blank = "superseded_release", "mismatch", "delay", "delayed_work", "decided_work"
            added = {"terms": _EARLIER_TERMS, "decided_max": None, **dict.fromkeys(blank, "")}
            state = 2, {**added, "decided_caution": fields.get("caution"), **fields}
        super().__setstate__(state)

    @classmethod
    def restored(cls, state: object) -> Self:
        """The row whose state this is."""
        row = cls.__new__(cls)
        row.__setstate__(state)
        insist(PurePath(row.page).name == row.page != "..", "page is no folder's name")
        return row

    @property
    def system(self) -> str:
        """Where the student's name and id are from."""
        return self.key.partition(":")[0]

    @property
    def score(self) -> float:
        """The score that counts."""
        return self.report.score if self.override is None else self.override

    @property
    def outdated(self) -> str:
        """What has changed since a person set the score, if that may no longer be meant."""
        if self.override is None:
            return ""
        changes = self._changes_of_the_grade()
        if any(doubt not in self.decided_caution for doubt in (self.caution, self.delayed_work)):
            changes.append("a new doubt has come up")
        if not changes:
            return ""
        return (
            f"Since the score was set to {self.override:g}, {listed(changes)}. "
            "Set it again with override, or take it back with None."
        )

    def _changes_of_the_grade(self) -> list[str]:
        """Those since the decision, unless the machine now agrees with it."""
        report, changes = self.report, list[str]()
        if self.decided_max is None:
            return []
        if self.decided_max != report.max_score:
            changes.append(f"the total has gone from {self.decided_max:g} to {report.max_score:g}")
        elif self.override == report.score:
            return []
        if self.decided_work not in ("", self.work):
            changes.append("other files have been graded")
        if self.overridden not in (None, report.score):
            changes.append(
                f"the machine's score has gone from {self.overridden:g} to {report.score:g}"
            )
        return changes

    @property
    def cautions(self) -> list[str]:
        """Each reason for a person to look that no check shows."""
        return [*filter(None, (self.outdated, self.delay, self.mismatch, self.caution))]

    @property
    def is_held(self) -> bool:
        """Whether a person has yet to look, for a reason that no check shows."""
        return bool(self.cautions if self.override is None else self.outdated)

    @property
    def doubts(self) -> list[str]:
        """Why a person has yet to look."""
        if self.override is not None and not self.outdated:
            return []
        doubted = [check for check in self.report.checks if check.status == "unverified"]
        told = [topic.check.message for topic in topics(doubted)]
        return [*self.cautions, *told]

    @property
    def _outcome(self) -> tuple[str, float, float]:
        return self.work, self.report.score, self.report.max_score

    def as_of_release_0_1(self) -> Self:
        """The row, as older than any that a later release has saved."""
        return replace(self, graded=0, terms=_EARLIER_TERMS)

    def named(self, name: str) -> Self:
        """The row with this name on its report."""
        return replace(self, report=replace(self.report, name=printable(name)))

    def deciding(self, score: float | None, note: str, when: float) -> Self:
        """The row with a decision that is later than any it has had, whatever the clock says."""
        when = max(when, self.decided + 0.001)
        return replace(
            self,
            override=score,
            note=note,
            overridden=self.report.score,
            decided=when,
            decided_work=self.work,
            decided_caution=self.caution + self.delayed_work,
            decided_max=self.report.max_score,
        )

    def updated(self, other: Self, *, regraded: bool = False) -> Self:
        """The row with the later grade and the later decision. Its name and page stay."""
        # What goes with a grade, such as `late`, may have changed since `other` was read.
        is_same = (other.graded, other._outcome) == (self.graded, self._outcome)
        grade = other if regraded or (other.graded >= self.graded and not is_same) else self
        decision = other if other.decided > self.decided else self
        if decision.decided_max is None and decision._outcome != grade._outcome:
            work, _, most = decision._outcome
            decision = replace(decision, decided_work=work, decided_max=most)
        known = next((row for row in (grade, other) if row.system not in _WITHOUT_IDS), self)
        return replace(
            grade.named(self.report.name),
            key=known.key,
            id=self.id if self.key == known.key else known.id,
            late=known.late,
            page=self.page,
            override=decision.override,
            note=decision.note,
            overridden=decision.overridden,
            decided=decision.decided,
            decided_work=decision.decided_work,
            decided_caution=decision.decided_caution,
            decided_max=decision.decided_max,
        )


def places(rows: Mapping[str, Row], students: Sequence[Student]) -> list[str]:
    """The name under which each student is filed: a row's, or one that is not yet used.

    A key finds its row. A name does so only where one of the two has no id.
    """
    by_key = {row.key: name for name, row in rows.items()}
    found = [by_key.pop(student.key, None) for student in students]
    uses = Counter(student.alias or student.name for student in students)
    free, taken, filed = set(rows) - set(found), set(rows), []
    for place, student in zip(found, students, strict=True):
        wanted, has_id = student.alias or student.name, not student.key.startswith(_WITHOUT_IDS)
        fits = wanted in free and uses[wanted] == 1
        if place is None and fits and (not has_id or rows[wanted].system in _WITHOUT_IDS):
            place = wanted
            free.remove(place)
        if place is None:
            if student.alias:
                _refuse_namesakes(rows, wanted)
            place = student.name
            if (uses[place] > 1 or place in taken) and (student.id or wanted != place):
                place = f"{place} ({student.id or wanted})"
            while place in taken:
                place += "_"
            taken.add(place)
        filed.append(place)
    return filed


def _refuse_namesakes(rows: Mapping[str, Row], name: str) -> None:
    if alike := [each for each, row in rows.items() if each == f"{name} ({row.id})"]:
        raise BoardwrightError(
            f"there is no row {name!r}; name the folder as one of {', '.join(map(repr, alike))}"
        )


def free_page(name: str, taken: set[str]) -> str:
    """A folder for a student's feedback. It joins `taken`, which is without case."""
    page = re.sub(r"[^\w.-]", "_", name).strip(".")[:60].rstrip(".") or "_"
    while page.casefold() in taken or page.casefold() in _RESERVED:
        page += "_"
    taken.add(page.casefold())
    return page
