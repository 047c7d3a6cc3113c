"""The instructor's page: who needs a person, the commonest faults, the scores, and everybody."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from urllib.parse import quote

from .._check import Check
from .._feedback import COLOURS, QUIET, document, first_fault
from .._findings import General, Tests
from .rows import Row

_BANDS = 10
_VERDICTS = {"correct": "passed", "faulty": "failed", "unverified": "unverified"}


def faults(rows: Mapping[str, Row]) -> dict[str, list[str]]:
    """The students who have each kind of fault, commonest first."""
    found: dict[str, dict[str, None]] = {}
    for student, row in rows.items():
        failed = [check for check in row.report.checks if check.status == "failed"]
        # Beside a fault that costs the whole score, the others tell nothing.
        for check in [check for check in failed if check._weight == "essential"] or failed:
            if check.kind != General.NOT_TRIED.label:
                found.setdefault(_kind(check), {})[student] = None
    return {kind: list(found[kind]) for kind in sorted(found, key=lambda k: (-len(found[k]), k))}


def page(rows: Mapping[str, Row], left_out: Mapping[str, str]) -> str:
    """The page that lies beside the students' folders."""
    return document("Grades", body(rows, left_out, "."))


def body(rows: Mapping[str, Row], left_out: Mapping[str, str], folder: str | None) -> str:
    """HTML with inline styles. Names link to feedback, if that has been written to a `folder`."""
    links = {student: _link(row, folder) for student, row in rows.items()}
    waiting = [student for student, row in rows.items() if row.doubts]
    tally = Counter[str](row.report.verdict for row in rows.values())
    assignments = ", ".join(sorted({row.report.assignment for row in rows.values()} - {""}))
    sections = {
        "Needs a person": _table(
            [links[student], _prose("\n\n".join(rows[student].doubts))] for student in waiting
        )
        or "<p>Nobody.</p>",
        "Left out": _table([escape(name), _prose(why)] for name, why in left_out.items()),
        "Commonest faults": _table(
            [escape(kind), str(len(students)), ", ".join(map(links.__getitem__, students))]
            for kind, students in faults(rows).items()
        ),
        "Scores": _spread([row for row in rows.values() if not row.doubts], len(waiting)),
        "Students": _table(
            (_student(row, links[student]) for student, row in rows.items()),
            ["student", "id", "score", "verdict", "first fault or note"],
        ),
    }
    return (
        f'<h2 style="margin-bottom:0">{escape(assignments or "Grades")}: {len(rows)} '
        f'student{"s" * (len(rows) != 1)}</h2><p style="margin-top:.2em">'
        f"{', '.join(f'{tally[each]} {each}' for each in _VERDICTS if tally[each])}</p>"
        f"{''.join(f'<h3>{name}</h3>{html}' for name, html in sections.items() if html)}"
    )


def _kind(check: Check) -> str:
    return check.name if check.kind in ("", Tests.FAILED_TEST.label) else check.kind


def _link(row: Row, folder: str | None) -> str:
    if folder is None or not row.page:
        return escape(row.report.name)
    address = quote(f"{folder}/{row.page}/feedback.html", errors="replace")
    return f'<a href="{address}">{escape(row.report.name)}</a>'


def _student(row: Row, link: str) -> list[str]:
    report = row.report
    first = first_fault(report.checks)
    told = _kind(first) if first else ""
    if row.override is not None:
        is_same = row.overridden in (None, report.score)
        changed = "" if is_same else f" now, and gave {row.overridden:g} when the score was set"
        told = f"Set by a person. The machine gives {report.score:g}{changed}. {row.note}"
    marks = {"late": row.late, "graded separately": row.superseded}
    return [
        link + "".join(f' <span style="{QUIET}">{mark}</span>' for mark in marks if marks[mark]),
        escape(row.id),
        f"{row.score:g}/{report.max_score:g}{'&nbsp;so&nbsp;far' if row.doubts else ''}",
        f'<span style="color:{COLOURS[_VERDICTS[report.verdict]]}">{report.verdict}</span>',
        _prose(told),
    ]


def _spread(rows: Sequence[Row], waiting: int) -> str:
    most = max((row.report.max_score for row in rows), default=0)
    if not most:
        return ""
    scores = [row.score for row in rows]
    counts = Counter(min(int(round(score / most * _BANDS, 9)), _BANDS) for score in scores)

    def bars() -> Iterator[list[str]]:
        for band in range(_BANDS, -1, -1):
            start, end = (f"{most * edge / _BANDS:g}" for edge in (band, band + 1))
            full = start if max(scores) <= most else f"{start} or more"
            width = 20 * counts[band] / max(counts.values())
            yield [
                full if band == _BANDS else f"{start} to under {end}",
                f'<span style="display:inline-block;height:.8em;width:{width:.2f}em;'
                f'background:#4c84c4"></span> {counts[band] or ""}',
            ]

    without = f", without the {waiting} waiting for a person" if waiting else ""
    return (
        f"<p>The median is {statistics.median(scores):g} and the mean "
        f"{round(statistics.fmean(scores), 1):g}{without}.</p>{_table(bars(), padding=0)}"
    )


def _prose(text: str) -> str:
    return f'<span style="white-space:pre-wrap;overflow-wrap:anywhere">{escape(text)}</span>'


def _table(rows: Iterable[Sequence[str]], heads: Sequence[str] = (), padding: float = 0.25) -> str:
    style = f'style="text-align:left;vertical-align:top;padding:{padding}em 1em {padding}em 0"'
    lines = ["".join(f"<td {style}>{cell}</td>" for cell in row) for row in rows]
    head = "".join(f"<th {style}>{name}</th>" for name in heads)
    all_lines = "".join(f"<tr>{line}</tr>" for line in [head, *lines] if line)
    return f'<table style="border-collapse:collapse">{all_lines}</table>' if lines else ""
