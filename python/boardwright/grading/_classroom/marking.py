"""Grades the students of a download side by side, and saves each grade as it is finished."""

import hashlib
import threading
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from boardwright._machine import thread_count
from boardwright._native import __version__
from boardwright._paths import PathLike, checked_path
from boardwright._playable import Playable
from boardwright._progress import Progress

from .._check import printable
from .._compilers import keep_compilers
from .._files import Files, UnreadableError, read_sources
from .._findings import General
from .._graders import Grader, grader_for
from .._option_checks import options_among
from .._options import existing
from .cautions import cautions_about, messages
from .gradebook import Gradebook
from .layouts import opened
from .rows import Row, places
from .store import Store
from .students import Download, Student
from .terms import Comparison

_NOT_RENEWED = "It could not be graded again"
_NOT_REACHED = "The latest stopped before it came to this student."
_MAY_HAVE_CHANGED = (
    "This grade is of a mended copy, and the download's files may have changed since. "
    "Grade the ones that are to count."
)
# Another try may end differently, once this machine has been seen to.
_TRANSIENT_DOUBTS = {
    kind.label
    for kind in (
        General.CAUSE_UNKNOWN,
        General.GRADER_TROUBLE,
        General.MISSING_LIBRARY,
        General.NEWER_JAVA,
        General.TOO_SLOW,
    )
}


def grade_class(
    assignment: PathLike,
    folder: PathLike,
    *,
    out: PathLike | None = None,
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
    jobs: int | None = None,
    progress: bool | None = None,
) -> Gradebook:
    """Grade a download from Canvas, Moodle, Blackboard or Gradescope, or a folder for each student.

    `folder` may be the zip itself. With `out`, each grade is saved there as it is finished, a later
    run grades only what is new or changed, and the result is all of that folder's gradebook.

    `jobs` submissions are graded at once, one for each core by default. `progress` shows a bar;
    by default only on a terminal or in a notebook. The other options are those of `grade`.
    """
    grader = grader_for(assignment, options_among(locals()))
    target = None if out is None else checked_path("out", out)
    with opened(existing(folder, "folder"), grader.main_class, target) as download:
        marking = Marking(grader, download, target, whole_class=True)
        book = marking.run(jobs, progress)
    store = marking.store
    return Gradebook._of(store.rows, store.left_out, store.folder) if store else book


class Marking:
    """One run over some students. The work is done in child processes, so threads are enough."""

    def __init__(
        self, grader: Grader, download: Download, out: Path | None, *, whole_class: bool
    ) -> None:
        self.store = Store(out) if out else None
        self.troubles: list[Exception] = []
        """What has kept any student from being graded."""
        self._grader = grader
        self._download = download
        self._whole_class = whole_class
        self._saved = dict(self.store.rows) if self.store else {}
        digests = {name: _digest(text)[:16] for name, text in grader.terms.items()} if out else {}
        self._terms = {"release": __version__, **digests}
        self._saving = threading.Lock()

    @keep_compilers()
    def run(self, jobs: int | None, progress: bool | None) -> Gradebook:
        """Grade them all. Gives their rows, and no others of the store's."""
        left_out = self._download.left_out
        filed = places(self._saved, self._download.students)
        students = dict(zip(filed, self._download.students, strict=True))
        bar = Progress(len(students), "student", progress)
        pool = ThreadPoolExecutor(thread_count(jobs, "jobs"))
        if self.store:
            assignment = self._grader.ungraded("", "").assignment
            graded = {path.name for student in students.values() for path in student.paths}
            for name in graded & self.store.files_left_out.keys():
                del self.store.files_left_out[name]
            self.store.begin({assignment}, filed, left_out if self._whole_class else None)
        for name, student in students.items():
            if student.alias:
                self._warn_of_the_folders_name(name, student)
        works = {n: _read_work(student)[0] for n, student in students.items() if n in self._saved}
        standing, displaced = self._mended(works) if self._whole_class else ({}, [])
        comparison = Comparison(self._saved, self._terms, filed, standing, displaced)
        self._flag_outdated(works, standing, comparison)

        def mark(name: str, student: Student) -> Row:
            row = standing.get(name) or self._row(name, student)
            row = replace(row, key=student.key, id=student.id, late=student.late)
            return self._save(name, row, comparison)

        try:
            futures = [pool.submit(mark, *pair) for pair in students.items()]
            with bar:
                for done, future in enumerate(as_completed(futures), start=1):
                    future.result()
                    bar.report(done)
        except BaseException:
            self._grader.cancelled.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)
            if self.store:
                self.store.finish()
                comparison.warn(self.store)
        rows = {name: future.result() for name, future in zip(filed, futures, strict=True)}
        return Gradebook._of(rows, left_out)

    def _mended(self, works: Mapping[str, str]) -> tuple[dict[str, Row], list[str]]:
        """The rows of mended copies that stand, and the students whose download has changed."""
        standing, displaced = {}, []
        for name, work in works.items():
            row = self._saved[name]
            if not row.superseded or work == row.work:
                continue
            if row.superseded != work and row.superseded_release == __version__:
                displaced.append(name)
                continue
            if row.superseded != work:
                row = _cautioned(row, _MAY_HAVE_CHANGED)
            standing[name] = replace(_renewed(row), superseded=work, superseded_release=__version__)
        return standing, displaced

    def _flag_outdated(
        self, works: Mapping[str, str], standing: Mapping[str, Row], comparison: Comparison
    ) -> None:
        """Before any grading, so that a run that is stopped leaves no old grade unmarked."""
        for name, row in self._saved.items():
            if name in standing:
                self._save(name, standing[name], comparison)
            elif name in works and (row.work, row.terms) != (works[name], self._terms):
                self._save(name, self._delayed(row, works[name], _NOT_REACHED), comparison)
            elif row.mismatch and row.terms == self._terms:
                self._save(name, row, comparison)

    def _delayed(self, saved: Row, work: str, cause: str) -> Row:
        """The earlier grade, which stays for want of one for this work."""
        work = work if self._whole_class else saved.delayed_work
        delay = printable(f"This grade is from an earlier run. {cause}")
        return replace(saved, delay=delay, delayed_work=work)

    def _row(self, name: str, student: Student) -> Row:
        """The saved row if nothing has changed, or else a new one."""
        saved, (work, files) = self._saved.get(name), _read_work(student)
        if saved and (saved.work, saved.terms) == (work, self._terms) and _is_settled(saved):
            row = replace(_renewed(saved), caution=student.caution, superseded="")
        else:
            row = self._graded(name, student, work)
        if row.delay:
            return row
        if saved and not self._whole_class:
            row = _in_place_of(saved, row)
        return _cautioned(row, *cautions_about(row, files, self._grader))

    def _save(self, name: str, row: Row, comparison: Comparison) -> Row:
        if not self.store:
            return row
        row = replace(row, mismatch=comparison.mismatch(row))
        with self._saving:
            if comparison.needs_a_copy(name, row):
                self.store.keep_a_copy()
            self.store.save(name, row, regraded=True)
        return self.store.rows[name]

    def _graded(self, name: str, student: Student, work: str) -> Row:
        """Trouble with one student, such as a missing JDK, must lose no grade."""
        saved = self._saved.get(name)
        try:
            if student.doubt:
                report = self._grader.ungraded(name, student.doubt, General.NO_CODE_SEEN)
            else:
                report = self._grader.grade(name, student.paths)
        except Exception as error:
            self.troubles.append(error)
            cause = f"{error} ({type(error).__name__})"
            if saved and not messages(saved.report, General.GRADER_TROUBLE):
                return self._delayed(saved, work, f"{_NOT_RENEWED}: {cause}")
            report = self._grader.ungraded(name, cause)
        no_code = messages(report, General.UNREADABLE_FILES, General.NO_CODE_SEEN)
        if no_code and saved and saved.report.score > report.score:
            return self._delayed(saved, work, f"{_NOT_RENEWED}. {no_code[0]}")
        caution = printable(student.caution)
        return Row(report, student.key, terms=self._terms, work=work, caution=caution)

    def _warn_of_the_folders_name(self, name: str, student: Student) -> None:
        """It may be another student's too, or mistyped, and we cannot tell that from a regrade."""
        saved = self._saved.get(name)
        if saved and saved.system == "path" and saved.key != student.key:
            source, score = saved.key.removeprefix("path:"), f"{saved.report.score:g}"
            warnings.warn(f"{name!r} had {score} for {source}, which this replaces", stacklevel=2)
        elif not saved and any(row.system != "path" for row in self._saved.values()):
            warnings.warn(f"the class has no row {name!r}, so this adds a student", stacklevel=2)


def _read_work(student: Student) -> tuple[str, Files]:
    """A digest of the files, and those that can be graded."""
    if student.doubt:
        return _digest(student.doubt, [path.name for path in student.paths]), Files()
    try:
        files = read_sources(student.paths)
    except UnreadableError as error:
        return _digest(error), Files()
    return _digest(files, files.sent_as, *files.unread.values()), files


def _in_place_of(saved: Row, row: Row) -> Row:
    """A row that is graded apart from the download remembers what the download had."""
    if saved.delayed_work:
        work, release = saved.delayed_work, __version__
    elif saved.superseded:
        work, release = saved.superseded, saved.superseded_release
    else:  # Release 0.1 made no digest.
        work, release = saved.work or "unknown", saved.terms.get("release", "")
    return row if work == row.work else replace(row, superseded=work, superseded_release=release)


def _renewed(row: Row) -> Row:
    return replace(row, delay="", delayed_work="")


def _is_settled(row: Row) -> bool:
    return _TRANSIENT_DOUBTS.isdisjoint(check.kind for check in row.report.checks)


def _cautioned(row: Row, *cautions: str) -> Row:
    return replace(row, caution=printable(" ".join([row.caution, *cautions]).strip()))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
