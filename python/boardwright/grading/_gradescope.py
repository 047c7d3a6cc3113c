"""Gradescope's ``results.json``."""

import json
from pathlib import Path
from typing import Any

from . import _feedback
from ._check import Check, evidence
from ._writing import write_whole


def results(
    report: _feedback.Scored, override: float | None = None, *, held: bool = False
) -> dict[str, Any]:
    """The contents of the file. What is visible gives away nothing of what is not."""
    visible = [check for check in report.checks if check.visibility == "visible"]
    topics = _feedback.topics(visible)
    told = {
        id(other): _feedback.reference(other, topic) for topic in topics for other in topic.others
    }
    order = {id(topic.check): place for place, topic in enumerate(topics)}
    checks = sorted(report.checks, key=lambda check: order.get(id(check), len(order)))
    return {
        "score": report.score if override is None else override,
        "execution_time": round(report.seconds),
        "output": _feedback.summary(report, visible, override, held=held),
        "output_format": "text",
        "visibility": "visible",
        "tests": [_test(check, told.get(id(check))) for check in checks],
    }


def ungraded_results(cause: object) -> dict[str, Any]:
    """The contents of the file when there is no report."""
    output = f"{_feedback.WAITING.capitalize()}. This has not been graded: {cause}"
    return {"score": 0, "output": output, "output_format": "text", "visibility": "visible"}


def write_results(contents: dict[str, Any], path: Path) -> None:
    """Write the file."""
    write_whole(path, json.dumps(contents, indent=2) + "\n")


def _test(check: Check, reference: str | None) -> dict[str, Any]:
    waiting = check.status == "unverified"
    output = reference or evidence(
        check._with(message=_feedback.without_remark(check)), advice=False
    )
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
