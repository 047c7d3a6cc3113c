"""Adds up the checks of a grading run, ours and the instructor's."""

from __future__ import annotations  # pytest 6 lacks the classes that the annotations name.

import os
import pickle
import time
from collections import Counter
from collections.abc import Generator
from typing import Any

import pytest

from boardwright.errors import BoardwrightError
from boardwright.grading import Check, Report
from boardwright.grading._class_signs import refuse_a_class
from boardwright.grading._errors import GraderError
from boardwright.grading._findings import Fault, Tests, unverified
from boardwright.grading._gradescope import write_results
from boardwright.grading._handout import handout_of
from boardwright.grading._harness import Job
from boardwright.grading._judging import check_of
from boardwright.grading._needs import files_of
from boardwright.grading._rubric import Item
from boardwright.grading._transport import packed_check

from ._markers import HINT, unknown_keys
from ._outcomes import blank_check, check_after
from ._session import Work

_WORST_FIRST = ("failed", "unverified", "passed")
_BROKEN_OFF = (2, 3, 4)  # pytest's exit codes for an interruption, an error of its own, and misuse.


class Scores:
    """Checks travel on pytest's reports, so that they also arrive from pytest-xdist's workers."""

    def __init__(self, config: pytest.Config, work: Work, job: Job | None) -> None:
        self._config = config
        self._work = work
        self._job = job
        self._began = time.monotonic()
        self._assignment = ""
        self._blanks: dict[str, Check] = {}
        self._checks: dict[str, Check | None] = {}
        """None for a test that a marker skips, which is no part of the grade."""

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Give each grading test its name, its points and its visibility."""
        graded = [item for item in items if item.get_closest_marker("assignment")]
        counts = Counter(item.name for item in graded)
        for item in graded:
            name = item.name if counts[item.name] == 1 else item.nodeid.partition("::")[2]
            try:
                blank = blank_check(item, self._work, name)
            except (TypeError, BoardwrightError) as error:
                raise pytest.UsageError(f"{item.nodeid}: {error}") from None
            taken = any(other.name == blank.name for other in self._blanks.values())
            self._blanks[item.nodeid] = blank._with(name=item.nodeid) if taken else blank
        if graded:
            self._assignment = self._work.task(graded[0]).assignment.name
        if graded and self._job and not self._job.paths:
            self._outline(self._job, graded)
        if graded and not self._job:
            self._refuse_a_class(self._work.task(graded[0]).options.main_class)
        names = {check.name for check in self._blanks.values()}
        if graded and (unknown := unknown_keys(self._work.overrides, names)):
            raise pytest.UsageError(f"no test {unknown[0]!r}; there are {', '.join(sorted(names))}")

    def _refuse_a_class(self, main_class: str | None) -> None:
        """With results to write, it is one upload however many copies it has."""
        is_upload = self._config.getoption("submission_results", None)
        try:
            refuse_a_class(self._work.paths[0], main_class, upload=bool(is_upload))
        except BoardwrightError as error:
            raise pytest.UsageError(error) from None

    def _outline(self, job: Job, graded: list[pytest.Item]) -> None:
        """Tell `grade` what the harness is made of."""
        tasks = {id(task): task for task in map(self._work.task, graded)}.values()
        job.main_class = self._work.task(graded[0]).options.main_class
        job.terms = [task.options.terms for task in tasks]
        # Files from `grade`'s own options are none of the harness's.
        theirs = [*job.options.get("given", ()), *filter(None, [job.options.get("adapter")])]
        given = (
            file
            for task in tasks
            for file in task.options.given.files
            if not any(file.is_relative_to(os.path.normpath(path)) for path in theirs)
        )
        own = () if "setup" in self._work.overrides else tasks
        setups = (file for task in own for file in task.assignment.files)
        job.files = files_of(job.harness, self._config.rootpath, [*given, *setups])
        if job.handout is not None:
            try:
                job.handout = self._handout(job, graded)
            except BoardwrightError as error:
                job.error = error

    def _handout(self, job: Job, graded: list[pytest.Item]) -> dict[str, str]:
        """For the rules that our checks follow, as an instructor's own test may use others."""
        ours = [item for item in graded if "grade_report" in getattr(item, "fixturenames", ())]
        tasks = list(map(self._work.task, ours or graded))
        rules = {(a.name, o.setup, o.rules, o.without, ascii(o.names)) for a, o in tasks}
        if len(rules) > 1:
            raise BoardwrightError(
                f"{job.harness.name} grades under {len(rules)} sets of rules, and a handout "
                "tells one: give it a harness with just that one"
            )
        return handout_of(*tasks[0])

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> Generator[None, Any, None]:
        """Judge a test's call, each subtest, and a set-up that keeps it from being called."""
        report = (yield).get_result()
        error = call.excinfo and call.excinfo.value
        if item.nodeid not in self._blanks or not (
            call.when == "call" or (call.when == "setup" and error)
        ):
            return
        if self._job and isinstance(error, GraderError):
            self._job.error = error
        marked = item.get_closest_marker("skip") or item.get_closest_marker("skipif")
        left_out = call.when == "setup" and report.skipped and marked
        check = None if left_out else check_after(item, self._blanks[item.nodeid], error)
        report.boardwright_check = packed_check(check).hex()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Keep the worst of a test's outcomes: the last report passes even if a subtest has not."""
        if saved := getattr(report, "boardwright_check", None):
            check: Check | None = pickle.loads(bytes.fromhex(saved))
            if check and check.status == "failed" and hasattr(report, "context"):
                check = check._with(message=f"In {report.head_line}:\n{check.message}")
            checks = filter(None, [self._checks.get(report.nodeid), check])
            worst = min(checks, key=lambda check: _WORST_FIRST.index(check.status), default=None)
            self._checks[report.nodeid] = worst

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        """Print the score."""
        if any(self._checks.values()):
            terminalreporter.write_sep("=", _headline(self._report()))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        """Hand the report to `grade`, or write it for Gradescope."""
        if self._job and exitstatus not in _BROKEN_OFF:
            self._job.report = self._report()
            if not self._blanks:
                self._job.error = BoardwrightError(
                    f"{self._job.harness.name} grades nothing: {HINT}"
                )
        target = self._config.getoption("submission_results", None)
        if target and not hasattr(self._config, "workerinput"):
            write_results(
                self._report().to_gradescope(), self._config.invocation_params.dir / target
            )

    def _report(self) -> Report:
        checks = list(filter(None, (self._blanks | self._checks).values()))
        nothing = check_of("tests", Item(0, "The tests"), unverified(Fault(Tests.TEST_NOT_RUN)))
        seconds = time.monotonic() - self._began
        report = Report._of(self._assignment, self._work.name, checks or [nothing], seconds)
        return report._remarking("" if any(c._remark for c in checks) else self._work.remark)


def _headline(report: Report) -> str:
    headline = f"score: {report.score:g}/{report.max_score:g}"
    for check in report.checks:
        if check._weight == "essential" and check.status == "failed":
            return f"{headline}, as {check.kind}"
    waiting = sum(check.max_score for check in report.checks if check.status == "unverified")
    return f"{headline}, and {waiting:g} waiting for a person" if waiting else headline
