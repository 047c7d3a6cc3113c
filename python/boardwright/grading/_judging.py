"""Runs an assignment's judge on a submission, and turns the findings into a report."""

import textwrap
import time
from collections.abc import Mapping

from boardwright.display._marked import marked
from boardwright.errors import RulesError

from ._check import Check, Excerpt, printable
from ._errors import GraderError, LoadError, UnverifiableError
from ._files import Files
from ._findings import Fault, Finding, General, Sketch, failed, passed, unverified
from ._mishaps import Place
from ._options import Options
from ._program import Program
from ._report import Report
from ._rubric import Item
from ._session import Session

_CONTEXT_LINES = 2
_LONGEST_LINE = 160


def judge(session: Session, name: str) -> Report:
    """The report on a submission. Raises GraderError for trouble that is not the student's."""
    began, assignment, options = time.monotonic(), session.assignment, session.options
    rubric = assignment.rubric(options)

    def report(findings: Mapping[str, Finding], files: Files) -> Report:
        seconds = time.monotonic() - began
        return report_of(assignment.name, name, rubric, findings, seconds, options, files)

    try:
        count = len(session.projects)
    except (LoadError, UnverifiableError) as error:
        return report(_cut_short({}, error, rubric), Files())
    reports = []
    for number in range(count):
        try:
            reports.append(report(_findings(session, number, rubric), session.files))
        except RulesError as error:
            raise GraderError(f"the set-up's {error}") from error
        if reports[-1].verdict == "correct":
            break
    best = max(reports, key=lambda each: (each.verdict == "correct", each.score))
    return best._remarking(session.remark)


def _findings(session: Session, number: int, rubric: Mapping[str, Item]) -> dict[str, Finding]:
    assert session.assignment.judge is not None
    findings: dict[str, Finding] = {}
    # A call that times out may only have met a busy machine, so it must do so twice.
    for _ in range(2):
        program: Program | None = None
        findings = {}
        try:
            program = session.program(number)
            findings["loads"] = passed("It compiles." if program.is_java else "It can be imported.")
            for check, finding in session.assignment.judge(program, session.options):
                findings[check] = finding
        except (LoadError, UnverifiableError) as error:
            findings = _cut_short(findings, error, rubric)
        if not (program and program.timeouts):
            break
    return findings


def _cut_short(
    findings: Mapping[str, Finding], error: Exception, rubric: Mapping[str, Item]
) -> dict[str, Finding]:
    if isinstance(error, UnverifiableError):
        return dict.fromkeys(rubric, unverified(error.fault)) | dict(findings)
    assert isinstance(error, LoadError)
    return {**findings, "loads": failed(error.fault)}


def report_of(
    assignment: str,
    name: str,
    rubric: Mapping[str, Item],
    findings: Mapping[str, Finding],
    seconds: float,
    options: Options | None = None,
    files: Files | None = None,
) -> Report:
    """Score the findings. A check that was not reached earns nothing."""
    stops = [f for f in findings.values() if f.status != "passed" and f.weight != "structure"]
    fault = next((stop.faults[0] for stop in stops if stop.status == "failed"), None)
    if fault:
        rest = failed(Fault(General.NOT_TRIED))
    else:
        rest = stops[0] if stops else unverified(Fault(General.NOTHING_TO_TRY))
    checks = []
    for check, item in rubric.items():
        worded = check_of(check, item, findings.get(check, rest), options, files)
        checks.append(
            worded._with(cause=fault.cause) if fault and check not in findings else worded
        )
    return Report._of(assignment, name, checks, seconds)


def check_of(
    name: str,
    item: Item,
    finding: Finding,
    options: Options | None = None,
    files: Files | None = None,
) -> Check:
    """Put a finding into words, with the student's own lines and a picture."""
    hints = bool(options and options.hints)
    worth = 0 if finding.void else item.points
    first = finding.faults[0] if finding.faults else None
    places = list(dict.fromkeys(place for fault in finding.faults for place in fault.places))
    sketch = first and (first.sketch or (first.game and Sketch(first.game)))
    return Check._of(
        name,
        finding.status,
        "\n\n".join(fault.told(hints=hints) for fault in finding.faults) or finding.note,
        worth,
        game=first and first.game,
        kind=first.kind.label if first else "",
        visibility=options.visibility.get(name, "visible") if options else "visible",
        file=str(places[0].file) if places else None,
        line=places[0].line if places else None,
        title=item.title,
        cause=first.cause if first else "",
        weight=finding.weight,
        advice=first.advice() if first else "",
        code=tuple(
            _excerpt(files[p.file], p) for p in places if files and p.file in files and p.line > 0
        ),
        picture=marked(*sketch, hints=hints) if sketch else None,
    )


def _excerpt(text: str, place: Place) -> Excerpt:
    first = max(place.line - _CONTEXT_LINES, 1)
    lines = text.expandtabs(4).split("\n")[first - 1 : place.line + _CONTEXT_LINES]
    shown = textwrap.dedent("\n".join(line[:_LONGEST_LINE] for line in lines))
    return place.file.name, place.line, first, printable(shown)
