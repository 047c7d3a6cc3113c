"""Grades a folder of submissions, and writes the gradebook and each student's feedback."""

import csv
import html
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TYPE_CHECKING

from boardwright._extras import require
from boardwright._machine import thread_count
from boardwright._paths import PathLike, checked_path
from boardwright._progress import Progress
from boardwright._saved import pack, unpack
from boardwright.errors import BoardwrightError

from ._feedback import topics
from ._files import SOURCE_SUFFIXES, UnreadableError, canvas_student, is_clutter, read_sources
from ._grade import Grader, grader_for
from ._gradescope import write_results
from ._options import existing, options_among
from ._report import Report
from ._selection import simplified, sources_of

if TYPE_CHECKING:
    import pandas as pd

_PROJECT_FOLDERS = ("src", "bin", "out", "build", "target", "test", "tests", "old", "backup")


class Gradebook(Mapping[str, Report]):
    """A class's reports, by student, in order of name."""

    def __init__(self, reports: Mapping[str, Report]) -> None:
        if not isinstance(reports, Mapping) or not all(
            isinstance(student, str) and isinstance(report, Report)
            for student, report in reports.items()
        ):
            raise TypeError("reports must be a mapping from students' names to Reports")
        self._reports = dict(sorted(reports.items()))

    def __getitem__(self, student: str) -> Report:
        return self._reports[student]

    def __iter__(self) -> Iterator[str]:
        return iter(self._reports)

    def __len__(self) -> int:
        return len(self._reports)

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each student, with the columns of the CSV gradebook."""
        frame: pd.DataFrame = require("pandas", "to_pandas()").DataFrame(self._rows())
        return frame.set_index("student") if self else frame

    def write(self, folder: PathLike) -> None:
        """Write ``gradebook.csv``, and ``STUDENT/feedback.html`` and ``STUDENT/results.json``."""
        folder = checked_path("folder", folder)
        folder.mkdir(parents=True, exist_ok=True)
        rows = self._rows()
        # With the byte order mark, Excel reads names with accents as they are.
        with (folder / "gradebook.csv").open("w", encoding="utf-8-sig", newline="") as stream:
            writer = csv.writer(stream)
            writer.writerow(rows[0] if rows else ["student"])
            writer.writerows([_inert(cell) for cell in row.values()] for row in rows)
        taken = {"gradebook.csv"}
        for report in self.values():
            name = re.sub(r"[^\w.-]", "_", report.name).strip(".")[:60] or "_"
            while name.casefold() in taken:
                name += "_"
            taken.add(name.casefold())
            (folder / name).mkdir(exist_ok=True)
            (folder / name / "feedback.html").write_text(report.to_html(), encoding="utf-8")
            write_results(report, folder / name / "results.json")

    def _rows(self) -> list[dict[str, str | float]]:
        return [
            {
                "student": report.name,
                "verdict": report.verdict,
                "score": report.score,
                "max_score": report.max_score,
                **{check.name: check.score for check in report.checks},
                "reason": _reason(report),
            }
            for report in self.values()
        ]

    def __getstate__(self) -> object:
        return pack(reports=self._reports)

    def __setstate__(self, state: object) -> None:
        with unpack(type(self), state, reports=dict[str, Report]) as saved:
            self._reports = saved["reports"]

    def __str__(self) -> str:
        width = max((len(report.name) for report in self.values()), default=0)
        return "\n".join(
            f"{report.name:<{width}}  {report.verdict:<10} {report.score:>4g}/{report.max_score:g}"
            f"  {_reason(report)[:100]}".rstrip()
            for report in self.values()
        )

    def __repr__(self) -> str:
        tally = Counter(report.verdict for report in self.values())
        return f"<Gradebook: {', '.join(f'{n} {verdict}' for verdict, n in sorted(tally.items()))}>"

    def _repr_html_(self) -> str:
        columns = ("student", "verdict", "score", "reason")
        rows = [columns, *([row[column] for column in columns] for row in self._rows())]
        cell = '<td style="text-align:left">{}</td>'.format
        lines = ("".join(cell(html.escape(str(value))) for value in row) for row in rows)
        return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def grade_class(
    assignment: PathLike,
    folder: PathLike,
    *,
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
    """Grade each student in a folder of folders, zips, source files or files as Canvas names them.

    `jobs` submissions are graded at once, one for each core by default. `progress` shows a bar;
    by default only on a terminal or in a notebook. The other options are those of `grade`.
    """
    grader = grader_for(assignment, options_among(locals()))
    return grade_students(grader, students_in(existing(folder)), jobs, progress)


def students_in(folder: Path) -> dict[str, list[Path]]:
    """Each student's files in a class's folder."""
    if not folder.is_dir():
        raise BoardwrightError(f"{str(folder)!r} is not a folder; unpack a class's zip first")
    students = roster(filter(_is_handed_in, folder.iterdir()))
    if not students:
        raise BoardwrightError(f"there are no folders, zips or source files in {str(folder)!r}")
    return students


def roster(entries: Iterable[Path]) -> dict[str, list[Path]]:
    """Each student's files. Those that Canvas named for one student belong together."""
    students: dict[str, list[Path]] = {}
    for path in sorted(entries, key=lambda path: (len(path.name), path)):  # Later copies last.
        student = canvas_student(path.name)
        if student is None:
            student = path.resolve().name if path.is_dir() else path.stem
            student = str(path) if student in students else student
        students.setdefault(student, []).append(path)
    return students


def holds_a_class(grader: Grader, path: Path) -> bool:
    """Whether a folder plainly has several students' work, and is not one student's project."""
    if not path.is_dir():
        return False
    entries = [entry for entry in path.iterdir() if _is_handed_in(entry)]
    if len({canvas_student(entry.name) for entry in entries} - {None}) > 1:
        return True
    leader = grader.main_class if len(entries) > 1 else None
    if leader is None or any(
        entry.is_file() and simplified(entry.stem) == simplified(leader) for entry in entries
    ):
        return False

    def is_solution(entry: Path) -> bool:
        try:
            return entry.name.lower() not in _PROJECT_FOLDERS and any(
                source.declares(leader) for source in sources_of(read_sources([entry]))
            )
        except UnreadableError:
            return False

    return len(list(itertools.islice(filter(is_solution, entries), 2))) == 2


def _is_handed_in(path: Path) -> bool:
    """A file that Canvas named counts whatever it is, so that its student gets a row."""
    of_a_kind = path.is_dir() or path.suffix.lower() in (*SOURCE_SUFFIXES, ".zip")
    return not is_clutter(path.name) and (of_a_kind or canvas_student(path.name) is not None)


def grade_students(
    grader: Grader,
    students: Mapping[str, Sequence[Path]],
    jobs: int | None,
    progress: bool | None,
) -> Gradebook:
    """Grade them side by side. The work is done in child processes, so threads are enough."""
    grader.ungraded("", "")  # A broken harness is refused here, and not for each student.
    bar = Progress(len(students), "student", progress)
    pool = ThreadPoolExecutor(thread_count(jobs, "jobs"))
    try:
        futures = {
            pool.submit(_grade_safely, grader, student, paths): student
            for student, paths in students.items()
        }
        with bar:
            for done, _ in enumerate(as_completed(futures), start=1):
                bar.report(done)
        return Gradebook({student: future.result() for future, student in futures.items()})
    except BaseException:
        grader.cancelled.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _grade_safely(grader: Grader, student: str, paths: Sequence[Path]) -> Report:
    """Trouble with one student, such as a missing JDK, must not lose the rest of the class."""
    try:
        return grader.grade(student, paths)
    except Exception as error:
        return grader.ungraded(student, f"{error} ({type(error).__name__})")


def _reason(report: Report) -> str:
    """The first fault, on one line."""
    first = next((topic.check for topic in topics(report.checks)), None)
    return f"{first.name}: {' '.join(first.message.split())}" if first else ""


def _inert(cell: str | float) -> str | float:
    """Text that a spreadsheet will not take for a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
