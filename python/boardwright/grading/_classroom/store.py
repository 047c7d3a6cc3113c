"""A gradebook's folder. Each student has a file of their own, so a crash spoils no other."""

import contextlib
import hashlib
import itertools
import json
import shutil
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardwright.errors import BoardwrightError

from .. import _feedback, _gradescope
from .._writing import write_whole
from . import legacy, overview
from .encoding import decoded, encoded
from .rows import Row, free_page
from .sheets import gradebook_csv

FORMAT_VERSION = 1
_NOT_GRADED = "this student has not been graded yet: run the grader again"
_GRADED_EARLIER = "These checks are from an earlier run, and may be of an earlier upload."
_GRADED_APART = "Your instructor had these files graded separately. They may be a mended copy."


class Store:
    """What a folder holds. Opening it writes nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rows: dict[str, Row] = {}
        self._index, self._sheet = folder / "gradebook.json", folder / "gradebook.csv"
        self.files_left_out: dict[str, str] = {}
        self._awaited: list[str] = []
        self._sheet_digest = ""
        self._unsaved: list[str] = []
        self._at_the_start: dict[str, Row] = {}
        self._copy: Path | None = None
        if self._index.exists():
            with _reading(self._index) as index:
                self.files_left_out = {str(k): str(why) for k, why in index["left_out"].items()}
                self._awaited = list(map(str, index["awaited"]))
                self._sheet_digest = index["csv"]
        for path in sorted(folder.glob("_grades/*.json")):
            with _reading(path) as saved:
                self.rows[str(saved["student"])] = Row.restored(decoded(saved["row"], []))
        if self._sheet.exists() and not self._index.exists():
            earlier = legacy.rows_of(self._sheet)
            self._unsaved = [student for student in earlier if student not in self.rows]
            self.rows = earlier | self.rows
        self.exists = bool(self.rows) or self._index.exists()
        self._taken = {row.page.casefold() for row in self.rows.values()}

    @property
    def left_out(self) -> dict[str, str]:
        """The files that are nobody's, and the students whom a run did not get to."""
        return self.files_left_out | {s: _NOT_GRADED for s in self._awaited if s not in self.rows}

    def begin(
        self, assignments: set[str], students: Iterable[str], download: Mapping[str, str] | None
    ) -> None:
        """Make ready for these students' grades. A new `download` has its own files left out."""
        saved = {row.report.assignment for row in self.rows.values()} - {""}
        if saved and assignments - {""} and not saved & assignments:
            raise BoardwrightError(
                f"{str(self.folder)!r} has the grades of {min(saved)!r}; "
                f"those of {max(assignments)!r} need another folder"
            )
        if download is not None:
            self.files_left_out, self._awaited = dict(sorted(download.items())), []
        self._awaited = sorted({*self._awaited, *students})
        for student in self._unsaved:  # An old page stays, as its picture could not be drawn again.
            self.save(student, self._keep(student, self.rows[student]))
        self._write_index()
        self._at_the_start = dict(self.rows)

    def save(self, student: str, row: Row, *, regraded: bool = False) -> None:
        """Save a student's row, with whatever is later in the one that is there."""
        saved = self.rows.get(student)
        row = saved.updated(row, regraded=regraded) if saved else replace(row, page="")
        if saved and row.report.score < saved.report.score:
            self.keep_a_copy()
        if row != saved or not (self.folder / row.page / "feedback.html").exists():
            row = self._keep(student, row)
            report = row.report._remarking(_GRADED_APART if row.superseded else "")
            report = report._remarking(_GRADED_EARLIER if row.delay else "")
            page = _feedback.page(report, row.override, held=row.is_held)
            write_whole(self.folder / row.page / "feedback.html", page)
            results = _gradescope.results(report, row.override, held=row.is_held)
            _gradescope.write_results(results, self.folder / row.page / "results.json")

    def keep_a_copy(self) -> None:
        """Copy the grades as `begin` found them, once, into a folder that opens as a gradebook."""
        if self._copy:
            return
        names = (self.folder / f"gradebook.earlier-{n}" for n in itertools.count(1))
        self._copy = next(name for name in names if not name.exists())
        for student, row in self._at_the_start.items():
            _write_row(self._copy, student, row)
        for file in filter(Path.exists, (self._index, self._sheet)):
            shutil.copy(file, self._copy)
        self._taken.add(self._copy.name)

    def losses(self) -> list[str]:
        """Sentences on the scores that have fallen since `begin`, and on the copy."""
        lines, before = [], sorted(self._at_the_start.items())
        scores = ((name, row.report.score, self.rows[name].report.score) for name, row in before)
        if lower := [f"{name} ({old:g} to {new:g})" for name, old, new in scores if new < old]:
            lines.append(f"The machine's score has FALLEN for {', '.join(lower)}.")
        if self._copy:
            lines.append(f"The earlier grades are kept in {str(self._copy)!r}.")
        return lines

    def finish(self) -> None:
        """Write the CSV and the instructor's page."""
        rows = dict(sorted(self.rows.items()))
        write_whole(self.folder / "index.html", overview.page(rows, self.left_out))
        text = gradebook_csv(list(rows.values()))
        ours = self._sheet_digest, _digest(text.encode())
        if self._sheet.exists() and _digest(self._sheet.read_bytes()) not in ours:
            names = (self.folder / f"gradebook.earlier-{n}.csv" for n in itertools.count(1))
            kept = next(name for name in names if not name.exists())
            self._sheet.rename(kept)
            cause = "was edited, or is from an earlier release"
            warnings.warn(f"{self._sheet} {cause}, and is kept as {kept.name}", stacklevel=3)
        write_whole(self._sheet, text)
        self._sheet_digest = ours[1]
        self._write_index()

    def _keep(self, student: str, row: Row) -> Row:
        row = row if row.page else replace(row, page=free_page(row.report.name, self._taken))
        _write_row(self.folder, student, row)
        self.rows[student] = row
        return row

    def _write_index(self) -> None:
        awaited = [student for student in self._awaited if student not in self.rows]
        _write_json(
            self._index, left_out=self.files_left_out, awaited=awaited, csv=self._sheet_digest
        )


def _write_row(folder: Path, student: str, row: Row) -> None:
    state = encoded(row.__getstate__(), {})
    _write_json(folder / "_grades" / f"{row.page}.json", student=student, row=state)


def _write_json(path: Path, **fields: object) -> None:
    write_whole(path, json.dumps({"format": FORMAT_VERSION, **fields}, indent=1) + "\n")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[dict[str, Any]]:
    """A file's fields. Whatever goes wrong in the block means that it is damaged."""
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] != FORMAT_VERSION:
            raise ValueError(
                f"it is in format version {fields['format']}, and this release of boardwright "
                f"reads version {FORMAT_VERSION}"
            )
        yield fields
    except Exception as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise BoardwrightError(f"{path} cannot be read: {cause}") from error
