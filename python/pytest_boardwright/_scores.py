"""Adds up the points of a grading run, ours and the instructor's."""

from __future__ import annotations  # pytest 6 lacks the classes that the annotations name.

import json
import time
from typing import Any

import pytest


class Scores:
    """Reads points from test reports, so that they also arrive from pytest-xdist's workers."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._began = time.monotonic()
        self._tests: dict[str, dict[str, Any]] = {}
        self._forfeited = False

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Give each grading test the points of its marker."""
        for item in items:
            if item.get_closest_marker("assignment"):
                marker = item.get_closest_marker("points")
                item.user_properties.append(("points", marker.args[0] if marker else 0))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Score a test by its call, or by a set-up that kept it from being called."""
        properties: dict[str, Any] = dict(report.user_properties)
        decisive = report.when == "call" or (report.when == "setup" and report.failed)
        if "points" not in properties or not decisive or report.skipped:
            return
        self._forfeited |= properties.get("forfeited", False)
        crash = getattr(report.longrepr, "reprcrash", None)
        self._tests[report.nodeid] = {
            "name": report.nodeid.partition("::")[2],
            "score": properties["points"] if report.passed else 0,
            "max_score": properties["points"],
            "status": "passed" if report.passed else "failed",
            "output": crash.message if crash else report.longreprtext,
            "output_format": "text",
            "visibility": "visible",
        }

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        """Print the score."""
        if self._tests:
            terminalreporter.write_sep("=", self._headline())

    def pytest_sessionfinish(self) -> None:
        """Write Gradescope's results.json, if asked to."""
        target = self._config.getoption("submission_results", None)
        if not target or hasattr(self._config, "workerinput"):
            return
        results = {
            "score": self._score(),
            "execution_time": round(time.monotonic() - self._began),
            "output": self._headline(),
            "visibility": "visible",
            "tests": list(self._tests.values()),
        }
        path = self._config.invocation_params.dir / target
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")

    def _score(self) -> float:
        return 0 if self._forfeited else sum(test["score"] for test in self._tests.values())

    def _headline(self) -> str:
        most = sum(test["max_score"] for test in self._tests.values())
        reason = ", as nothing is simulated" if self._forfeited else ""
        return f"score: {self._score():g}/{most:g}{reason}"
