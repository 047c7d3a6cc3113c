"""Opens a folder that release 0.1 wrote: a gradebook.csv, and a results.json for each student."""

import json
import re
from pathlib import Path
from typing import Any

from boardwright.errors import BoardwrightError

from .._assignments import BUILT_IN
from .._check import Check
from .._report import Report
from .rows import Row
from .sheets import read_sheet

_DOUBT = "A person should look: "


def rows_of(sheet: Path) -> dict[str, Row]:
    """The students. A score that a person has changed in the CSV becomes an override."""
    table = read_sheet(sheet, ["student"], "a gradebook that boardwright wrote")
    rows: dict[str, Row] = {}
    for path in sorted(sheet.parent.glob("*/results.json")):
        try:
            report = _report(json.loads(path.read_bytes()))
        except (ValueError, KeyError, TypeError) as error:
            raise BoardwrightError(f"{path} is not as boardwright wrote it: {error}") from error
        rows[report.name] = Row(report, f"folder:{report.name}", page=path.parent.name)
    found = {}
    for line in table.rows[table.header + 1 :]:
        cells = dict(zip(table.columns, line, strict=False))
        if not (name := re.sub(r"^'(?=\s*[=+@-])", "", cells.get("student", ""))):
            continue
        try:
            score = float(cells.get("score", "").replace(",", "."))
            row = rows.get(name) or _bare(name, score, cells)
        except (ValueError, KeyError) as error:
            raise BoardwrightError(f"{sheet} has no score for {name!r}: {error}") from error
        changed = abs(score - row.score) > 1e-6
        found[name] = row.deciding(score, f"Changed in {sheet.name}.", 0) if changed else row
    # That release dropped a row from the CSV, but left its folder.
    return {name: row.as_of_release_0_1() for name, row in (rows | found).items()}


def _report(results: dict[str, Any]) -> Report:
    name, _, outcome = results["output"].rpartition(": ")
    checks = tuple(map(_check, results["tests"]))
    names = {check.name for check in checks}
    assignment = next((n for n, each in BUILT_IN.items() if names <= set(each.checks)), "")
    verdict = outcome.partition(",")[0]
    return Report(assignment, name, checks, verdict, results["score"], results["execution_time"])


def _check(test: dict[str, Any]) -> Check:
    status, message = test["status"], test["output"]
    if message.startswith(_DOUBT):
        status, message = "unverified", message.removeprefix(_DOUBT)
    return Check(test["name"], status, message, test["score"], test["max_score"])


def _bare(name: str, score: float, cells: dict[str, str]) -> Row:
    """The row of a student whose folder has gone."""
    verdict: Any = cells["verdict"]
    status: Any = {"correct": "passed", "faulty": "failed", "unverified": "unverified"}[verdict]
    worth = float(cells["max_score"].replace(",", "."))
    check = Check("all", status, cells.get("reason", ""), score, worth)
    return Row(Report("", name, (check,), verdict, score), f"folder:{name}")
