"""A report as text and as a page: the first fault on top, and each fault told once."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple, Protocol

from ._check import Check, Excerpt, evidence, numbered
from ._findings import General

WAITING = "waiting for a person"
_STATUS = {"passed": "passed", "failed": "failed", "unverified": WAITING}
_SIGNS = {"passed": "✓", "failed": "✗", "unverified": "?"}
COLOURS = {"passed": "#2a9147", "failed": "#e5484d", "unverified": "#b07d0c"}
QUIET = "color:#777c82"


class Scored(Protocol):
    """What is told of a `Report`."""

    @property
    def name(self) -> str: ...
    @property
    def checks(self) -> Sequence[Check]: ...
    @property
    def verdict(self) -> str: ...
    @property
    def score(self) -> float: ...
    @property
    def max_score(self) -> float: ...
    @property
    def seconds(self) -> float: ...


class Topic(NamedTuple):
    """One fault or doubt: the check that tells it, and the others that it holds back."""

    check: Check
    others: list[Check]


def topics(checks: Sequence[Check]) -> list[Topic]:
    """What did not pass, the weightiest first."""

    def urgency(check: Check) -> tuple[bool, ...]:
        untried = check.kind == General.NOT_TRIED.label
        failed = check.status == "failed"
        return untried, check._weight != "essential", check._weight == "structure", not failed

    found: dict[object, Topic] = {}
    for check in sorted((check for check in checks if check.status != "passed"), key=urgency):
        cause = check._cause or id(check)
        if cause in found:
            found[cause].others.append(check)
        else:
            found[cause] = Topic(check, [])
    return list(found.values())


def first_fault(checks: Sequence[Check]) -> Check | None:
    """The check that tells the weightiest fault or doubt, if there is any."""
    return next((topic.check for topic in topics(checks)), None)


def title(check: Check) -> str:
    """The check's name for a student."""
    return check._title or check.name


def reference(check: Check, topic: Topic) -> str:
    """What a check says when another has told its fault."""
    if topic.check.kind == General.NOT_TRIED.label:
        return check.message
    if check.kind == General.NOT_TRIED.label:
        return f"Not tried, because of the fault under “{title(topic.check)}”."
    what = "kind of fault" if check.status == "failed" else "reason"
    return f"The same {what} as under “{title(topic.check)}”."


def without_remark(check: Check) -> str:
    """Its message, less the remark that the summary tells."""
    return check.message.removesuffix(f" {check._remark}") if check._remark else check.message


def summary(
    report: Scored, checks: Sequence[Check], override: float | None = None, *, held: bool = False
) -> str:
    """How the work stands, in a sentence or two. It gives away nothing of other checks."""
    whole = len(checks) == len(report.checks)
    statuses = [check.status for check in checks]
    sentences = _remarks(report) + ([] if whole else ["Some checks are not shown."])
    if held:
        sentences.insert(0, f"This score is {WAITING}, who may change it.")
    if override is not None:
        decided = "Your instructor has set this score. The checks are as the grader left them."
        return " ".join([decided, *sentences])
    if whole and report.score < sum(check.score for check in checks):
        sentences.append("The first fault makes the whole score 0.")
    elif "failed" in statuses:
        sentences.append("Start with the first fault: mending it may mend others.")
    if "unverified" in statuses:
        points = sum(check.max_score for check in checks if check.status == "unverified")
        sentences.append(
            f"{points:g} {'point is' if points == 1 else 'points are'} "
            f"{WAITING}: the grader could not tell, "
            "which does not mean that anything is wrong."
        )
    if set(statuses) == {"passed"}:
        sentences.append("Every check passed." if whole else "Those that are shown passed.")
    return " ".join(sentences)


def _remarks(report: Scored) -> list[str]:
    return [check._remark for check in report.checks if check._remark]


def text(report: Scored) -> str:
    """The whole report, for the instructor's terminal."""
    lines = [f"{report.name}: {report.verdict}, {report.score:g}/{report.max_score:g}"]
    lines += _remarks(report)
    for topic in topics(report.checks):
        lines += ["", f"{title(topic.check)}: {_STATUS[topic.check.status]}"]
        lines += (f"    {line}".rstrip() for line in evidence(topic.check).split("\n"))
    lines.append("")
    width = max((len(_STATUS[check.status]) for check in report.checks), default=0)
    lines += (f"  {_STATUS[c.status]:<{width}} {_points(c):>7}  {title(c)}" for c in report.checks)
    return "\n".join(lines)


def page(report: Scored, override: float | None = None, *, held: bool = False) -> str:
    """The student's page. `override` is a person's score, and one that is `held` awaits one."""
    shown = [check for check in report.checks if check.visibility != "hidden"]
    return document(report.name, body(report, shown, override, advice=False, held=held))


def document(heading: str, content: str) -> str:
    """A whole page around some HTML."""
    style = "font:16px/1.5 system-ui,sans-serif;max-width:56em;margin:2em auto;padding:0 1em"
    return (
        '<!doctype html>\n<html lang="en" style="color-scheme:light dark"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{escape(heading)}</title>'
        f'<body style="{style}">{content}</body></html>\n'
    )


def body(
    report: Scored,
    checks: Sequence[Check],
    override: float | None = None,
    *,
    advice: bool = True,
    held: bool = False,
) -> str:
    """HTML for these checks. Its styles are inline, as an untrusted notebook keeps no others."""
    is_open = held or (override is None and any(c.status == "unverified" for c in checks))
    score = report.score if override is None else override
    found = topics(checks)
    return (
        f'<h2 style="margin-bottom:0">{escape(report.name)}: '
        f"{score:g} of {report.max_score:g} points{' so far' * is_open}</h2>"
        f'<p style="margin-top:.2em">{escape(summary(report, checks, override, held=held))}</p>'
        f"{''.join(_card(topic.check, advice) for topic in found)}"
        f'<h3>All checks</h3><table style="border-collapse:collapse">'
        f"{''.join(_rows(checks, found))}</table>"
    )


def _card(check: Check, advice: bool) -> str:
    told = check.message if advice else check.message.removesuffix(check._advice)
    colour, status = COLOURS[check.status], _STATUS[check.status].capitalize()
    prose = "flex:1 1 20em;white-space:pre-wrap;overflow-wrap:anywhere"
    return (
        f'<div style="border-left:4px solid {colour};margin:1.2em 0;'
        f'padding:.1em 0 .1em 1em"><h3 style="margin:0 0 .4em">'
        f'<span style="color:{colour}">{status}:</span> '
        f"{escape(title(check))}</h3>"
        '<div style="display:flex;flex-wrap:wrap;gap:0 1em;align-items:flex-start">'
        f'<div style="{prose}">{escape(told)}</div>'
        f"{check._picture._repr_html_() if check._picture else _plain_picture(check)}</div>"
        f"{''.join(map(_code, check._code))}</div>"
    )


def _plain_picture(check: Check) -> str:
    """For a check that a user made, or that an earlier release saved."""
    return "" if check.game is None else str(check.game._repr_html_())


def _rows(checks: Sequence[Check], found: Sequence[Topic]) -> Iterator[str]:
    style = "text-align:left;vertical-align:top;padding:.25em .8em .25em 0"
    cell = f'<td style="{style}{{}}">{{}}</td>'.format
    notes = {id(other): reference(other, topic) for topic in found for other in topic.others}
    for check in checks:
        is_passed = check.status == "passed"
        note = without_remark(check) if is_passed else notes.get(id(check), "See above.")
        note = f"{WAITING.capitalize()}. {note}" if check.status == "unverified" else note
        points = f"?/{check.max_score:g}" if check.status == "unverified" else _points(check)
        what = f'{escape(title(check))}<div style="{QUIET};font-size:.88em">{escape(note)}</div>'
        cells = cell("", _sign(check)), cell(";white-space:nowrap", points), cell("", what)
        yield f"<tr>{''.join(cells)}</tr>"


def _sign(check: Check) -> str:
    colour, status = COLOURS[check.status], _STATUS[check.status]
    return f'<b style="color:{colour}" role="img" aria-label="{status}">{_SIGNS[check.status]}</b>'


def _points(check: Check) -> str:
    return f"{check.score:g}/{check.max_score:g}"


def _code(excerpt: Excerpt) -> str:
    lines = "\n".join(
        f'<b style="background:#e5484d30">{escape(content)}</b>' if matters else escape(content)
        for matters, content in numbered(excerpt)
    )
    return (
        f'<div style="{QUIET};font-size:.88em;margin-top:.8em">{escape(excerpt[0])}, '
        f'line {excerpt[1]}</div><pre style="margin:0;padding:.5em;overflow-x:auto;'
        f'font-size:.8em;background:#8882;border-radius:4px">{lines}</pre>'
    )
