"""A class's grades."""

import os
import time
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

from boardwright._extras import require
from boardwright._paths import PathLike, checked_path
from boardwright._saved import fields_of_format, pack, unpack
from boardwright.errors import BoardwrightError

from .._arguments import amount
from .._check import printable
from .._lists import listed
from .._options import existing
from .._report import Report
from . import canvas, overview
from .rows import Row, places
from .sheets import reason, table
from .store import Store
from .students import Student

if TYPE_CHECKING:
    import pandas as pd


class Gradebook(Mapping[str, Report]):
    """A class's reports, by student, in order of name. A report always has the machine's score."""

    _FORMAT_VERSION: ClassVar[int] = 2
    _folder: Path | None = None
    """Where the feedback is, if it has been written."""

    def __init__(self, reports: Mapping[str, Report]) -> None:
        if not isinstance(reports, Mapping) or not all(
            isinstance(student, str) and isinstance(report, Report)
            for student, report in reports.items()
        ):
            raise TypeError("reports must be a mapping from students' names to Reports")
        self._rows = {name: Row(reports[name], f"folder:{name}") for name in sorted(reports)}
        self._left_out: dict[str, str] = {}

    @classmethod
    def _of(
        cls, rows: Mapping[str, Row], left_out: Mapping[str, str], folder: Path | None = None
    ) -> Self:
        book = cls({})
        book._rows, book._left_out = dict(sorted(rows.items())), dict(sorted(left_out.items()))
        book._folder = folder and folder.absolute()
        return book

    @classmethod
    def read(cls, folder: PathLike) -> Self:
        """Open what `write`, or `grade_class` with `out`, has saved."""
        store = Store(existing(folder, "folder"))
        if not store.exists:
            raise BoardwrightError(f"there is no gradebook in {str(folder)!r}")
        return cls._of(store.rows, store.left_out, store.folder)

    def __getitem__(self, student: str) -> Report:
        return self._rows[student].report

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def left_out(self) -> dict[str, str]:
        """Each file of the download that is no student's, with the reason."""
        return dict(self._left_out)

    def override(self, student: str, score: float | None, note: str = "") -> None:
        """Set the score of a student, given by name or id. None takes the decision back.

        `write` saves it, and it outlives a regrade. Students see the score, and not the note.
        If the files or the machine's points then change, the student needs a person again.
        """
        for what, text in ("student", student), ("note", note):
            if not isinstance(text, str):
                raise TypeError(f"{what} must be a str, not {type(text).__name__}")
        found = [name for name, row in self._rows.items() if student and row.id == student]
        if student not in self._rows and len(found) != 1:
            alike = [name for name in self if student.casefold() in name.casefold()][:5]
            hint = f"; try {', '.join(map(repr, alike))}" if alike else ""
            raise BoardwrightError(f"there is no student {student[:100]!r}{hint}")
        student = student if student in self._rows else found[0]
        score = None if score is None else amount("score", score)
        self._rows[student] = self._rows[student].deciding(score, printable(note), time.time())
        if score is not None and score > (most := self[student].max_score):
            warnings.warn(f"{student!r} now has {score:g} out of {most:g}", stacklevel=2)

    def faults(self) -> dict[str, list[str]]:
        """The students who have each kind of fault, commonest first.

        A test of your own counts as a kind, under its name.
        """
        return overview.faults(self._rows)

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each student, with the columns of the CSV gradebook."""
        cells = table(list(self._rows.values()))
        frame: pd.DataFrame = require("pandas", "to_pandas()").DataFrame(cells)
        return frame.set_index("student") if self else frame

    def to_canvas(self, export: PathLike, column: str, path: PathLike) -> dict[str, list[str]]:
        """Copy the gradebook that Canvas exported to `path`, with `column` filled in by id.

        Gives, and warns of, those who got no mark, under "only in Canvas", "only in the
        gradebook", "needs a person" and "excused". Their cells stay as they are.
        """
        if not isinstance(column, str):
            raise TypeError(f"column must be a str, not {type(column).__name__}")
        source, target = existing(export, "export"), checked_path("path", path)
        if later := self._changed_in_the_folder():
            warnings.warn(
                f"{str(self._folder)!r} has later grades for {listed(later)}, which are not in "
                "these marks: open it again with Gradebook.read",
                stacklevel=2,
            )
        return canvas.fill_in(self._rows, source, column, target)

    def _changed_in_the_folder(self) -> list[str]:
        """The students whose marks have changed there since this was read or written."""
        try:
            saved = Store(self._folder).rows if self._folder else {}
        except BoardwrightError:  # These rows may then be the best that there are.
            return []

        def has_changed(ours: Row, theirs: Row) -> bool:
            latest = theirs.updated(ours)
            return (ours.score, bool(ours.doubts)) != (latest.score, bool(latest.doubts))

        return [n for n, row in saved.items() if n not in self or has_changed(self._rows[n], row)]

    def write(self, folder: PathLike) -> None:
        """Save the grades, with ``index.html``, ``gradebook.csv`` and each student's feedback.

        If the folder has a gradebook, its other students stay, and so does any grade or override
        that is later than this one's.
        """
        store = Store(checked_path("folder", folder))
        rows = self._rows
        filed = places(store.rows, [Student(r.key, name, id=r.id) for name, r in rows.items()])
        assignments = {row.report.assignment for row in rows.values()}
        store.begin(assignments, filed, self._left_out or None)
        for student, (name, row) in zip(filed, rows.items(), strict=True):
            store.save(student, row if student == name else row.named(student))
            rows[name] = store.rows[student]
        store.finish()
        self._folder = store.folder.absolute()
        if losses := store.losses():
            warnings.warn("\n".join(losses), stacklevel=2)

    def __getstate__(self) -> object:
        rows = {student: row.__getstate__() for student, row in self._rows.items()}
        return pack(self._FORMAT_VERSION, rows=rows, left_out=self._left_out)

    def __setstate__(self, state: object) -> None:
        if fields := fields_of_format(1, state):
            with unpack(type(self), (2, fields), reports=dict[str, Report]) as saved:
                Gradebook.__init__(self, saved["reports"])
            self._rows = {name: row.as_of_release_0_1() for name, row in self._rows.items()}
            return
        with unpack(type(self), state, rows=dict[str, tuple], left_out=dict[str, str]) as saved:  # type: ignore[type-arg]
            self._rows = {student: Row.restored(row) for student, row in saved["rows"].items()}
            self._left_out = saved["left_out"]

    def __str__(self) -> str:
        width = max((len(report.name) for report in self.values()), default=0)
        lines = [_line(row, width) for row in self._rows.values()]
        lines += (printable(f"Left out: {name}, as {why}.") for name, why in self._left_out.items())
        return "\n".join(lines)

    def __repr__(self) -> str:
        tally = Counter(report.verdict for report in self.values())
        return f"<Gradebook: {', '.join(f'{n} {verdict}' for verdict, n in sorted(tally.items()))}>"

    def _repr_html_(self) -> str:
        # Jupyter follows a link from the notebook's own folder.
        folder = Path(os.path.relpath(self._folder)).as_posix() if self._folder else None
        return overview.body(self._rows, self._left_out, folder)


def _line(row: Row, width: int) -> str:
    report = row.report
    told = reason(report)
    if row.override is not None:
        told = f"set by a person; the machine gives {report.score:g}. {row.note}"
    score = f"{row.score:>4g}/{report.max_score:g}"
    line = f"{report.name:<{width}}  {report.verdict:<10} {score}  {told[:100]}".rstrip()
    return f"{line}\n{'':<{width}}  {_why_held(row)}" if row.is_held else line


def _why_held(row: Row) -> str:
    return " ".join(["Needs a person.", *row.cautions])


def in_full(row: Row) -> str:
    """One student's report for the terminal, with what the gradebook adds to it."""
    parts = [str(row.report)]
    if row.override is not None:
        score = f"{row.override:g}/{row.report.max_score:g}"
        parts.append(f"The score that counts is {score}, set by a person. {row.note}".rstrip())
    if row.is_held:
        parts.append(_why_held(row))
    return "\n\n".join(parts)
