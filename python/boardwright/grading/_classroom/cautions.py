"""Says when points may have been lost by what was graded, and not by the work."""

from .._copies import differing_copies
from .._files import Files, is_source
from .._findings import General
from .._graders import Grader
from .._lists import listed
from .._report import Report
from .rows import Row
from .students import UNOPENED


def cautions_about(row: Row, files: Files, grader: Grader) -> list[str]:
    """Why a person should look at the files of this grade."""
    report, cautions = row.report, []
    if report.score >= report.max_score:
        return []
    is_told = row.doubts or messages(report, General.UNREADABLE_FILES)
    if not is_told and (causes := _passed_over(files, report)):
        cautions.append(f"Points were lost, and not all that was handed in was read: {causes[0]}.")
    # A harness has to be run to learn its main class, so that is asked last.
    if len(files) + len(files.replaced) > 1 and (
        which := _copies(report, files, grader.main_class)
    ):
        cautions.append(f"Points were lost, and a different copy may be the work. {which}")
    return cautions


def messages(report: Report, *kinds: General) -> list[str]:
    """Those of its checks of these kinds."""
    labels = [kind.label for kind in kinds]
    return [check.message for check in report.checks if check.kind in labels]


def _passed_over(files: Files, report: Report) -> list[str]:
    """Why each file that may have code in it was not read."""
    # A text file is mostly a note, but beside code that earns nothing it may be the work.
    suffixes = UNOPENED if report.score else (*UNOPENED, ".txt")
    names = [name.name for name in files.names]
    unopened = [name for name in names if name.lower().endswith(suffixes) and not is_source(name)]
    return [*map(str, files.unread.values()), *(f"{name} is not opened" for name in unopened)]


def _copies(report: Report, files: Files, main_class: str | None) -> str:
    """Names the copies, if they differ. Which of them is the work is a guess."""
    if not (copies := differing_copies(files, main_class)):
        return ""
    remarks = " ".join(check._remark for check in report.checks if check._remark)
    return (main_class and remarks) or f"The copies are {listed(copies)}."
