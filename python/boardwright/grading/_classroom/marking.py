"""Grades the students of a download side by side, and saves each grade as it is finished."""

import hashlib
import threading
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from boardwright._machine import thread_count
from boardwright._native import __version__
from boardwright._paths import PathLike, checked_path
from boardwright._progress import Progress

from .._files import UnreadableError, read_sources
from .._findings import General
from .._grade import Grader, grader_for
from .._options import existing, options_among
from .._report import printable
from .gradebook import Gradebook
from .layouts import Download, Student, opened
from .rows import Row, places
from .store import Store

# Another try may end differently, once this machine has been seen to.
_PASSING_DOUBTS = {
    kind.label
    for kind in (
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
        self.store = out and Store(out)
        self.troubles: list[Exception] = []
        """What has kept any student from being graded."""
        self._grader = grader
        self._download = download
        self._whole_class = whole_class
        self._saved = dict(self.store.rows) if self.store else {}
        self._task = f"{__version__} {grader.fingerprint}"
        self._saving = threading.Lock()

    def run(self, jobs: int | None, progress: bool | None) -> Gradebook:
        """Grade them all. Gives their rows, and no others of the store's."""
        students, left_out = self._download.students, self._download.left_out
        filed = places(self._saved, ((s.key, s.name, s.id, s.alias) for s in students))
        bar = Progress(len(students), "student", progress)
        pool = ThreadPoolExecutor(thread_count(jobs, "jobs"))
        if self.store:
            assignment = self._grader.ungraded("", "").assignment
            self.store.begin({assignment}, filed, left_out if self._whole_class else None)
        try:
            futures = [pool.submit(self._mark, *pair) for pair in zip(filed, students, strict=True)]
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
        rows = {name: future.result() for name, future in zip(filed, futures, strict=True)}
        return Gradebook._of(rows, left_out)

    def _mark(self, name: str, student: Student) -> Row:
        row = replace(
            self._graded(name, student), key=student.key, id=student.id, late=student.late
        )
        if not self.store:
            return row
        with self._saving:
            self.store.save(name, row, regraded=True)
        return self.store.rows[name]

    def _graded(self, name: str, student: Student) -> Row:
        """Trouble with one student, such as a missing JDK, must lose no grade."""
        saved, fingerprint = self._saved.get(name), self._fingerprint(student.paths)
        if student.doubt:
            return Row(self._grader.ungraded(name, student.doubt, General.NO_CODE_SEEN), "")
        if saved and saved.fingerprint == fingerprint:
            return replace(saved, stale="")
        try:
            report = self._grader.grade(name, student.paths)
        except Exception as error:
            self.troubles.append(error)
            cause = f"{error} ({type(error).__name__})"
            if saved and not any(
                c.kind == General.GRADER_TROUBLE.label for c in saved.report.checks
            ):
                return replace(saved, stale=printable(f"It could not be graded again: {cause}"))
            report = self._grader.ungraded(name, cause)
        lasting = _PASSING_DOUBTS.isdisjoint(check.kind for check in report.checks)
        return Row(report, "", fingerprint=fingerprint if lasting else "")

    def _fingerprint(self, paths: Sequence[Path]) -> str:
        try:
            files = read_sources(paths)
            work = ascii([files, files.sent_as])
        except UnreadableError as error:
            work = ascii(error)
        return hashlib.sha256(f"{self._task} {work}".encode()).hexdigest()
