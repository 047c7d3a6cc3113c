"""Turns what came of one test into a check."""

from __future__ import annotations  # pytest 6 lacks the classes that the annotations name.

from typing import Any

import pytest

from boardwright.errors import BoardwrightError
from boardwright.grading import Check, Submission
from boardwright.grading._check import NotPassedError
from boardwright.grading._findings import (
    Fault,
    Finding,
    General,
    Tests,
    failed,
    passed,
    unverified,
)
from boardwright.grading._judging import check_of
from boardwright.grading._remote import MissingMemberError
from boardwright.grading._rubric import Item
from boardwright.grading._submission import Failure

from ._markers import worth_of
from ._session import Work


def blank_check(item: pytest.Item, work: Work, name: str) -> Check:
    """The test as a check that has not been run. `name` is for one of the instructor's own."""
    assignment, options = work.task(item)
    ours = getattr(getattr(item, "callspec", None), "params", {}).get("graded_check")
    if ours:
        usual, visibility = assignment.rubric(options)[ours], options.visibility.get(ours)
        # The marker is one for all our checks, so it sets their visibility but not their points.
        visibility = visibility or worth_of(item, ours, {})[1]
    else:
        points, visibility = worth_of(item, name, work.overrides)
        function = getattr(item, "function", None)
        summary = (function.__doc__ or "").strip().partition("\n")[0] if function else ""
        case = name.partition("[")[2]
        title = f"{summary.rstrip('.')} {case and '[' + case}".strip() if summary else name
        usual = Item(points or 0, title)
    check = check_of(ours or name, usual, unverified(Fault(Tests.TEST_NOT_RUN)))
    return check._with(visibility=visibility or "visible")


def check_after(item: pytest.Item, blank: Check, error: BaseException | None) -> Check:
    """The check for a test, or a part of one, that ended with this exception or with none."""
    fixtures: dict[str, Any] = getattr(item, "funcargs", None) or {}
    ours, submission = fixtures.get("graded_check"), fixtures.get("submission")
    identity = {"name": blank.name, "visibility": blank.visibility}
    # A test may be stricter or kinder than our check.
    if isinstance(ours, Check) and (ours.status == "passed") == (error is None):
        return ours._with(**identity)
    if isinstance(error, NotPassedError) and error.check:
        return error.check._with(score=0, max_score=blank.max_score, title=blank._title, **identity)
    halt = submission._halt if isinstance(submission, Submission) else None
    finding = halt or (_finding(error) if error else passed("The test passed."))
    files = (
        submission._session.files
        if submission and finding.faults and finding.faults[0].places
        else None
    )
    return check_of(blank.name, Item(blank.max_score, blank._title), finding, None, files)._with(
        **identity
    )


def _finding(error: BaseException) -> Finding:
    if isinstance(error, Failure | MissingMemberError):
        return error.finding
    if isinstance(error, pytest.skip.Exception):
        return unverified(Fault(Tests.SKIPPED_TEST, text=error))
    if isinstance(error, AssertionError | pytest.fail.Exception):
        return failed(Fault(Tests.FAILED_TEST, text=str(error) or "An assertion did not hold."))
    if isinstance(error, BoardwrightError):
        return unverified(Fault(General.GRADER_TROUBLE, cause=error))
    return unverified(Fault(Tests.ERROR_IN_TEST, text=f"{type(error).__name__}: {error}"))
