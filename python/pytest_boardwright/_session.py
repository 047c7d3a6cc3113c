"""The submission that a pytest run grades: compiled once and judged once, for all its tests."""

from __future__ import annotations  # pytest 6 lacks the classes that the annotations name.

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardwright.errors import BoardwrightError
from boardwright.grading import Report, Submission
from boardwright.grading._assignments import BUILT_IN
from boardwright.grading._errors import GraderError
from boardwright.grading._judging import judge
from boardwright.grading._options import existing
from boardwright.grading._session import Session

from ._markers import HINT, Task, task_of

if TYPE_CHECKING:
    import pytest


class Work(contextlib.ExitStack):
    """A student's files. `overrides` outweigh the options of every marker."""

    def __init__(self, name: str, paths: Sequence[Path], overrides: Mapping[str, Any]) -> None:
        super().__init__()
        self.name = name
        self.paths = paths
        self.overrides = overrides
        self._tasks: dict[str, Task] = {}
        self._sessions: dict[int, Session] = {}
        self._reports: dict[int, Report | GraderError] = {}

    def task(self, node: pytest.Item) -> Task:
        """What a test's marker asks for. Tests with equal markers share one."""
        marker = node.get_closest_marker("assignment")
        if marker is None:
            raise BoardwrightError(HINT)
        folder = Path(str(node.reportinfo()[0])).parent
        # A game's `repr` does not give its rules.
        key = repr((marker.args, marker.kwargs, folder, id(marker.kwargs.get("setup"))))
        if key not in self._tasks:
            self._tasks[key] = task_of(marker, folder, self.overrides)
        return self._tasks[key]

    def judged_task(self, node: pytest.Item) -> Task:
        """The task of a test that asks for our checks."""
        task = self.task(node)
        if task.assignment.judge is None:
            raise BoardwrightError(
                f"boardwright has checks for {', '.join(BUILT_IN)}, and none for "
                f"{task.assignment.name!r}: there, tests take the fixture submission, unless its "
                "setup is a TurnGame"
            )
        return task

    def report(self, node: pytest.Item) -> Report:
        """Our judge's report."""
        task = self.judged_task(node)
        if id(task) not in self._reports:
            try:
                self._reports[id(task)] = judge(self._session(task), self.name)
            except GraderError as error:
                self._reports[id(task)] = error
        if isinstance(report := self._reports[id(task)], GraderError):
            raise report
        return report

    def submission(self, node: pytest.Item) -> Submission:
        """The submission, as if no test had called it before."""
        return Submission._sharing(self._session(self.task(node)), self.paths[0])

    @property
    def remark(self) -> str:
        """Says which copy is graded, if there are several, and what could not be read."""
        return next((session.remark for session in self._sessions.values()), "")

    def _session(self, task: Task) -> Session:
        if id(task) not in self._sessions:
            session = Session(task.assignment, list(map(existing, self.paths)), task.options)
            self._sessions[id(task)] = self.enter_context(session)
        return self._sessions[id(task)]
