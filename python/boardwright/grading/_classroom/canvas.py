"""Puts marks into a copy of the gradebook that Canvas exports."""

import re
import warnings
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from boardwright.errors import BoardwrightError

from .._writing import write_whole
from .rows import Row
from .sheets import Sheet, as_text, plain, read_sheet

_SCHOOL_IDS = ("sis user id", "sis login id")
_NOT_MARKS = ("student", "id", *_SCHOOL_IDS, "integration id", "root account", "section")
_OUTCOMES = ("only in Canvas", "only in the gradebook", "needs a person", "excused")


def fill_in(rows: Mapping[str, Row], export: Path, column: str, path: Path) -> dict[str, list[str]]:
    """Write the copy. Gives those who got no mark, by the reason."""
    if path.exists() and path.samefile(export):
        raise BoardwrightError("path must be another file than the export, which is left as it is")
    sheet = read_sheet(export, ["Student", "ID"], "a gradebook that Canvas exported")
    columns, place = sheet.columns, _place_of(column, sheet)
    lines = [(line, dict(zip(columns, line, strict=False))) for line in sheet.rows]
    del lines[: sheet.header + 1]
    marks = [line[place].strip() for line, _ in lines if place < len(line)]
    point = "," if any(re.fullmatch(r"\d+,\d\d?", mark) for mark in marks) else "."
    students, names = _by_id(rows), Counter(cells.get("student", "").strip() for _, cells in lines)
    unmarked: dict[str, list[str]] = {outcome: [] for outcome in _OUTCOMES}
    unmatched, remarks = dict.fromkeys(rows), []
    for line, cells in lines:
        name, mark = cells.get("student", "").strip(), "".join(line[place : place + 1]).strip()
        ids = [(kind, _bare(cells.get(kind, ""))) for kind in ("id", *_SCHOOL_IDS)]
        student = next((students[each] for each in ids if each in students), None)
        if student is not None:
            unmatched.pop(student, None)
            if mark.upper() == "EX" or rows[student].doubts:
                unmarked["excused" if mark.upper() == "EX" else "needs a person"].append(student)
            else:
                line += [""] * (place + 1 - len(line))
                line[place] = f"{rows[student].score:.10g}".replace(".", point)
        elif any(known for _, known in ids) or (name and plain(name) != "points possible"):
            unmarked["only in Canvas"].append(
                name if names[name] == 1 else f"{name} ({cells.get('id', '').strip()})"
            )
        elif name:
            remarks += _other_totals(mark, rows)
    unmarked["only in the gradebook"] = list(unmatched)
    write_whole(path, as_text(sheet.rows, ";" if sheet.delimiter == ";" else ","))
    remarks += (f"no mark, {why}: {'; '.join(who)}" for why, who in unmarked.items() if who)
    if remarks:
        warnings.warn("\n".join([f"in {path.name}:", *remarks]), stacklevel=3)
    return unmarked


def _place_of(column: str, sheet: Sheet) -> int:
    """The column of this name, with or without the number that Canvas puts after it."""
    names = {n: name for n, name in enumerate(sheet.columns) if name and name not in _NOT_MARKS}
    for line in sheet.rows[sheet.header + 1 : sheet.header + 4]:
        names = {n: name for n, name in names.items() if line[n : n + 1] != ["(read only)"]}
    found = [n for n, name in names.items() if name == plain(column)] or [
        n for n, name in names.items() if re.sub(r" \(\d+\)$", "", name) == plain(column)
    ]
    if len(found) != 1:
        choices = ", ".join(repr(sheet.rows[sheet.header][n]) for n in found or names)
        raise BoardwrightError(
            f"column must name one assignment of the export, and {column[:100]!r} "
            f"{'fits several' if found else 'is not among them'}: {choices or 'it has none'}"
        )
    return found[0]


def _by_id(rows: Mapping[str, Row]) -> dict[tuple[str, str], str]:
    """The student for each column and id. Moodle's ids and anonymous codes are not Canvas's."""
    found: dict[tuple[str, str], list[str]] = {}
    for student, row in rows.items():
        kinds = {"canvas": ("id",), "moodle": (), "anonymous": ()}.get(row.system, _SCHOOL_IDS)
        for kind in kinds:
            found.setdefault((kind, _bare(row.id or student)), []).append(student)
    return {known: students[0] for known, students in found.items() if len(students) == 1}


def _bare(known: str) -> str:
    """An id without what a spreadsheet does to a number."""
    number = re.fullmatch(r"""['="]*0*(\d+)(?:[.,]0{1,2})?"?""", plain(known))
    return number[1] if number else plain(known)


def _other_totals(possible: str, rows: Mapping[str, Row]) -> list[str]:
    try:
        points = float(possible.replace(",", "."))
    except ValueError:
        return []
    totals = {row.report.max_score for row in rows.values() if row.report.max_score != points}
    return [f"the marks are out of {total:g}, and Canvas's out of {points:g}" for total in totals]
