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
from .._copies import differing_copies, listed
from .._files import Files, UnreadableError, read_sources
from .._findings import General
from .._graders import Grader, grader_for
from .._option_checks import options_among
from .._options import existing
from .gradebook import Gradebook
from .layouts import opened
from .rows import Row, places
from .store import Store
from .students import Download, Student
from .terms import UNLIKE_THE_REST, Terms

_NOT_RENEWED = "This grade is from an earlier run. It could not be graded again"
_GRADED_APART = (
    "This grade is of files that were graded apart from the download, and the assignment has "
    "changed since. Grade those files again."
)
_PARTLY_READ = "Points were lost, and not all that was handed in was read"
_MAY_HAVE_CHANGED = "The download's files may have changed too. If they are to count, grade them."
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
        self._task = f"{__version__} {grader.fingerprint}" if out else ""
        self._saving = threading.Lock()
        self._is_unlike_the_rest = False

    @keep_compilers()
    def run(self, jobs: int | None, progress: bool | None) -> Gradebook:
        """Grade them all. Gives their rows, and no others of the store's."""
        students, left_out = self._download.students, self._download.left_out
        filed = places(self._saved, students)
        bar = Progress(len(students), "student", progress)
        pool = ThreadPoolExecutor(thread_count(jobs, "jobs"))
        if self.store:
            assignment = self._grader.ungraded("", "").assignment
            graded = {path.name for student in students for path in student.paths}
            for name in graded & self.store.files_left_out.keys():
                del self.store.files_left_out[name]
            self.store.begin({assignment}, filed, left_out if self._whole_class else None)
        for name, student in zip(filed, students, strict=True):
            self._warn_of_other_sources(name, student)
        terms = self._terms(dict(zip(filed, students, strict=True)))
        self._is_unlike_the_rest = terms.are_unlike_the_rest
        kept = self.store.keep_a_copy() if self.store and terms.replaced else None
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
                terms.warn(self.store, kept)
        rows = {name: future.result() for name, future in zip(filed, futures, strict=True)}
        return Gradebook._of(rows, left_out)

    def _is_current(self, row: Row) -> bool:
        """Whether it was graded as this run grades, as far as is known."""
        is_of_0_1 = not row.graded
        return not is_of_0_1 and row.fingerprint in ("", _digest(self._task, row.work))

    def _terms(self, students: Mapping[str, Student]) -> Terms:
        standing, displaced = [], []
        for name, student in students.items():
            if self._whole_class and (saved := self._saved.get(name)) and saved.superseded:
                work, files = _read_work(student)
                if self._stands(saved, work, files):
                    standing.append(name)
                elif saved.work != work:
                    displaced.append(name)
        return Terms(self._saved, self._is_current, students, standing, displaced)

    def _stands(self, saved: Row, work: str, files: Files) -> bool:
        """Whether it is a mended copy's grade, and the download is not known to have changed."""
        if not (self._whole_class and saved.superseded):
            return False
        # Another release may have made another digest of the same files.
        is_unknown = not self._is_current(saved) and saved.work != work
        return is_unknown or saved.superseded in _digests(work, files)

    def _mark(self, name: str, student: Student) -> Row:
        saved, (work, files) = self._saved.get(name), _read_work(student)
        unread = list(files.unread.values())
        fingerprint = _digest(self._task, work)
        if saved and self._stands(saved, work, files):
            # What was doubted of the mended files still holds. The options are compared anew.
            of_files = saved.caution.replace(_GRADED_APART, "").replace(UNLIKE_THE_REST, "")
            if saved.superseded not in _digests(work, files) and _MAY_HAVE_CHANGED not in of_files:
                of_files = f"{of_files} {_MAY_HAVE_CHANGED}"
            apart = "" if self._is_current(saved) else _GRADED_APART
            row = _cautioned(replace(saved, caution=apart, superseded=work), of_files.strip())
        elif saved and saved.fingerprint == fingerprint:
            superseded = "" if self._whole_class else saved.superseded
            row = replace(saved, caution=student.caution, superseded=superseded)
        else:
            row = self._graded(name, student, work)
        if unread and row.work == work and _may_have_lost_by_it(row):
            row = replace(row, caution=printable(f"{_PARTLY_READ}: {unread[0]}."))
        if row.work == work and row.report.score < row.report.max_score:
            row = _cautioned(row, self._doubt_of_the_copy(row, files))
        if self._is_unlike_the_rest and self._is_current(row):
            row = _cautioned(row, UNLIKE_THE_REST)
        row = replace(row, key=student.key, id=student.id, late=student.late)
        if not self.store:
            return row
        with self._saving:
            self.store.save(name, row, regraded=True)
        return self.store.rows[name]

    def _doubt_of_the_copy(self, row: Row, files: Files) -> str:
        """Which copy is the work is a guess, and points may have been lost by it."""
        # A harness has to be run to learn its main class.
        copies = differing_copies(files, None) and differing_copies(files, self._grader.main_class)
        if not copies:
            return ""
        remarks = " ".join(check._remark for check in row.report.checks if check._remark)
        which = (self._grader.main_class and remarks) or f"The copies are {listed(copies)}."
        return f"Points were lost, and a different copy may be the work. {which}"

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
            if saved and General.GRADER_TROUBLE.label not in (c.kind for c in saved.report.checks):
                return replace(saved, caution=printable(f"{_NOT_RENEWED}: {cause}"))
            report = self._grader.ungraded(name, cause)
        row = Row(report, student.key, work=work, caution=printable(student.caution))
        if _TRANSIENT_DOUBTS.isdisjoint(check.kind for check in report.checks):
            row = replace(row, fingerprint=_digest(self._task, work))
        if saved and not self._whole_class and (replaced := saved.superseded or saved.work) != work:
            row = replace(row, superseded=replaced)
        return row

    def _warn_of_other_sources(self, name: str, student: Student) -> None:
        """Two students' folders may have one name, and we cannot tell that from a regrade."""
        saved = self._saved.get(name)
        if saved and saved.system == "path" and student.alias and saved.key != student.key:
            source, score = saved.key.removeprefix("path:"), f"{saved.report.score:g}"
            warnings.warn(f"{name!r} had {score} for {source}, which this replaces", stacklevel=2)


def _read_work(student: Student) -> tuple[str, Files]:
    """A digest of the files, and those that can be graded."""
    if student.doubt:
        return _digest(student.doubt, [path.name for path in student.paths]), Files()
    try:
        files = read_sources(student.paths)
    except UnreadableError as error:
        return _digest(error), Files()
    return _digest(files, files.sent_as, *files.unread.values()), files


def _digests(work: str, files: Files) -> list[str]:
    """Another release's row may know these files only by one that cannot be read."""
    return [work, *map(_digest, list(files.unread.values())[:1])]


def _cautioned(row: Row, caution: str) -> Row:
    return replace(row, caution=printable(f"{row.caution} {caution}".strip()))


def _may_have_lost_by_it(row: Row) -> bool:
    """Whether a file that was left out may have cost points, with nothing yet to show for it."""
    report = row.report
    is_told = row.doubts or General.UNREADABLE_FILES.label in (c.kind for c in report.checks)
    return report.score < report.max_score and not is_told


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
