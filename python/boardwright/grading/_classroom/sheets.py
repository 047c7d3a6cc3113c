"""CSV files: those that people have saved from a spreadsheet, and our gradebook.csv."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from boardwright.errors import BoardwrightError

from .._check import printable
from .._feedback import first_fault
from .._files import decode
from .._report import Report
from .rows import Row

MAX_BYTES = 64 << 20

Cells = dict[str, str | float | bool | None]


class Sheet(NamedTuple):
    """All the rows of a CSV file."""

    rows: list[list[str]]
    header: int
    """The number of the row that names the columns."""
    delimiter: str

    @property
    def columns(self) -> list[str]:
        """Their names, as `plain` gives them."""
        return list(map(plain, self.rows[self.header]))


def plain(cell: str) -> str:
    """A cell without case and stray spaces."""
    return " ".join(cell.split()).casefold()


def read_sheet(path: Path, columns: Sequence[str], what: str) -> Sheet:
    """Read a file that has these columns. They show which row is the header, and the delimiter."""
    if path.stat().st_size > MAX_BYTES:
        raise BoardwrightError(f"{path.name} is larger than the limit of {MAX_BYTES >> 20} MiB")
    text, wanted = decode(path.read_bytes()), set(map(plain, columns))
    problem = f"no row has the columns {', '.join(columns)}"
    for delimiter in ",;\t":
        try:
            lines = io.StringIO(text)
            rows = list(csv.reader(lines, delimiter=delimiter, strict=True))
        except csv.Error as error:
            problem += f"; split at {delimiter!r}, {error}"
            continue
        for number, row in enumerate(rows):
            if wanted <= set(map(plain, row)):
                return Sheet(rows, number, delimiter)
    raise BoardwrightError(f"{path.name} is not {what}, saved as CSV: {problem}")


def as_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """A CSV file. With the byte order mark, Excel reads names with accents as they are."""
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def table(rows: Sequence[Row]) -> list[Cells]:
    """The gradebook's cells. A check that has no score is NaN."""
    checks = dict.fromkeys((c.name for row in rows for c in row.report.checks), math.nan)
    return [
        {
            "student": row.report.name,
            "verdict": row.report.verdict,
            "score": row.score,
            "max_score": row.report.max_score,
            **checks,
            **{c.name: c.score for c in row.report.checks if c.status != "unverified"},
            "reason": reason(row.report),
            "id": printable(row.id),
            "late": row.late,
            "needs_person": bool(row.doubts),
            "machine_score": row.report.score,
            "note": printable(row.note),
        }
        for row in rows
    ]


def gradebook_csv(rows: Sequence[Row]) -> str:
    """The text of gradebook.csv."""
    cells = table(rows)
    return as_text([cells[0] if cells else ["student"], *(map(_inert, c.values()) for c in cells)])


def reason(report: Report) -> str:
    """The first fault, on one line."""
    first = first_fault(report.checks)
    return f"{first.name}: {' '.join(first.message.split())}" if first else ""


def _inert(cell: object) -> object:
    """Text that a spreadsheet will not take for a formula, and a blank for no number."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return None if isinstance(cell, float) and math.isnan(cell) else cell
