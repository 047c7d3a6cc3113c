"""Gradescope's ``results.json``."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _feedback

if TYPE_CHECKING:
    from ._report import Check, Report


def results(report: "Report") -> dict[str, Any]:
    """The contents of the file. What is visible gives away nothing of what is not."""
    visible = [check for check in report.checks if check.visibility == "visible"]
    topics = _feedback.topics(visible)
    told = {
        id(other): _feedback.reference(other, topic) for topic in topics for other in topic.others
    }
    order = {id(topic.check): place for place, topic in enumerate(topics)}
    checks = sorted(report.checks, key=lambda check: order.get(id(check), len(order)))
    return {
        "score": report.score,
        "execution_time": round(report.seconds),
        "output": _feedback.summary(report, visible),
        "output_format": "text",
        "visibility": "visible",
        "tests": [_test(check, told.get(id(check))) for check in checks],
    }


def write_results(report: "Report", path: Path) -> None:
    """Write the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(results(report), indent=2) + "\n", encoding="utf-8")


def _test(check: "Check", reference: str | None) -> dict[str, Any]:
    waiting = check.status == "unverified"
    output = reference or _feedback.evidence(check, advice=False)
    return {
        "name": _feedback.title(check) + (f" ({_feedback.WAITING})" if waiting else ""),
        "score": check.score,
        "max_score": check.max_score,
        **({} if waiting else {"status": check.status}),  # Gradescope has no third status.
        "output": f"{_feedback.WAITING.capitalize()}. {output}" if waiting else output,
        "output_format": "text",
        "visibility": check.visibility,
        "extra_data": {
            "check": check.name,
            "status": check.status,
            "kind": check.kind,
            "advice": check._advice.strip(),
        },
    }
