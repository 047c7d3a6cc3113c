"""One student's row of a gradebook, and how a new grade finds the row that it belongs to."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from boardwright._saved import Record, insist

from .._feedback import topics
from .._report import Report, printable

_RESERVED = ("gradebook.csv", "gradebook.json", "index.html", "_grades")
_WITHOUT_IDS = ("folder", "path")


@dataclass(frozen=True)
class Row(Record):
    """A student, the machine's grade and a person's decision."""

    report: Report
    key: str
    """The system, a colon, and what tells this student from all others there."""
    id: str = ""
    late: bool | None = None
    page: str = ""
    """The name of the student's folder, once there is one."""
    fingerprint: str = ""
    """Of all that the report depends on. Empty if it is to be graded again in any case."""
    graded: float = field(default_factory=time.time)
    stale: str = ""
    """Why the report could not be renewed, when it should have been."""
    override: float | None = None
    note: str = ""
    overridden: float | None = None
    """The machine's score when the person decided."""
    decided: float = 0.0

    @classmethod
    def restored(cls, state: object) -> Self:
        """The row whose state this is."""
        row = cls.__new__(cls)
        row.__setstate__(state)
        insist(row.page in ("", folder_name(row.page, None)), "page is no folder's name")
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
    def doubts(self) -> list[str]:
        """Why a person has yet to look."""
        if self.override is not None:
            return []
        doubted = [check for check in self.report.checks if check.status == "unverified"]
        told = [topic.check.message for topic in topics(doubted)]
        stale = f"This grade is from an earlier run. {self.stale}"
        return [stale, *told] if self.stale else told

    def named(self, name: str) -> Self:
        """The row with this name on its report."""
        return replace(self, report=replace(self.report, name=printable(name)))

    def deciding(self, score: float | None, note: str, when: float) -> Self:
        """The row with a decision that is later than any it has had, whatever the clock says."""
        when = max(when, self.decided + 0.001)
        return replace(self, override=score, note=note, overridden=self.report.score, decided=when)

    def updated(self, other: Self, *, regraded: bool = False) -> Self:
        """The row with the later grade and the later decision. Its name and page stay."""
        grade = other if regraded or other.graded >= self.graded else self
        decision = other if other.decided > self.decided else self
        known = self if other.system in _WITHOUT_IDS else other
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
        )


def places(rows: Mapping[str, Row], comers: Iterable[tuple[str, str, str, str]]) -> list[str]:
    """The student under whom each (key, name, id, alias) is filed: a row's, or one not yet used.

    A key finds its row. A name does so only where one of the two has no id.
    """
    comers = list(comers)
    by_key = {row.key: student for student, row in rows.items()}
    found = [by_key.pop(key, None) for key, *_ in comers]
    uses = Counter(name for _, name, *_ in comers)
    taken, filed = set(rows), []
    free = set(rows) - set(found)
    for student, (key, name, known, alias) in zip(found, comers, strict=True):
        system = key.partition(":")[0]
        wanted = alias if system == "path" else name
        is_open = student is None and wanted in free and (uses[name] == 1 or system == "path")
        if is_open and {system, rows[wanted].system} & set(_WITHOUT_IDS):
            free.remove(student := wanted)
        if student is None:
            student = name
            if (uses[name] > 1 or name in taken) and (known or alias):
                student = f"{name} ({known or alias})"
            while student in taken:
                student += "_"
            taken.add(student)
        filed.append(student)
    return filed


def folder_name(name: str, longest: int | None = 60) -> str:
    """A name that a folder can have on any system."""
    return re.sub(r"[^\w.-]", "_", name).strip(".")[:longest].rstrip(".") or "_"


def free_page(name: str, taken: set[str]) -> str:
    """A folder for a student's feedback. It joins `taken`, which is without case."""
    page = folder_name(name)
    while page.casefold() in taken or page.casefold() in _RESERVED:
        page += "_"
    taken.add(page.casefold())
    return page
