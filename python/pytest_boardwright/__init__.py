"""Grade a submission from pytest: ``pytest test_knight.py --submission=PATH``.

pytest loads this in every project that has boardwright installed, so it lives outside the
package, and imports nothing of it until a test marked ``assignment`` needs it.
"""

from __future__ import annotations  # pytest 6 lacks the classes that the annotations name.

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from boardwright.grading import Check, Report, Submission

__all__: list[str] = []


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    """Add our options after the project's own, which may have the same names."""
    paths = early_config.known_args_namespace.file_or_dir
    for option, value in zip(args, args[1:], strict=False):  # noqa: RUF007
        if option in ("--submission", "--submission-results") and value in paths:
            paths.remove(value)  # Or a conftest.py in the submission would be run.
    yield
    group = parser.getgroup("boardwright", "grading with boardwright")
    options = {
        "--submission": "the file, folder or zip to grade",
        "--submission-results": "write the scores there, as Gradescope's results.json",
    }
    for name, description in options.items():
        if _is_free(parser, name):
            group.addoption(name, metavar="PATH", help=description)


def _is_free(parser: pytest.Parser, option: str) -> bool:
    try:
        return bool(parser.parse_known_and_unknown_args([f"{option}=0"])[1])
    except pytest.UsageError:
        return False


def pytest_configure(config: pytest.Config) -> None:
    """Declare the markers, and keep the score if there is a submission."""
    config.addinivalue_line(
        "markers", "assignment(name, **options): what to grade, with the options of grade()"
    )
    config.addinivalue_line("markers", "points(amount): what an instructor's own test is worth")
    if config.getoption("submission", None):
        from ._scores import Scores

        config.pluginmanager.register(Scores(config), "boardwright-scores")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Run a test that takes ``graded_check`` once for each check of the assignment."""
    marker = metafunc.definition.get_closest_marker("assignment")
    if marker and "graded_check" in metafunc.fixturenames:
        from boardwright.grading._grade import find_assignment

        checks = list(find_assignment(*marker.args).rubric.points)
        metafunc.parametrize("graded_check", checks, indirect=True)


@pytest.fixture(scope="session")
def _grade_reports() -> dict[str, Report]:
    return {}


@pytest.fixture
def grade_report(request: pytest.FixtureRequest, _grade_reports: dict[str, Report]) -> Report:
    """The report on ``--submission``, which is graded once."""
    from boardwright.grading import grade

    assignment, path, options = _what_to_grade(request)
    key = repr((assignment, options))
    if key not in _grade_reports:
        _grade_reports[key] = grade(assignment, path, **options)
    return _grade_reports[key]


@pytest.fixture
def graded_check(request: pytest.FixtureRequest, grade_report: Report) -> Check:
    """Each check of the report in turn."""
    check = grade_report[request.param]
    forfeited = grade_report.score < sum(each.score for each in grade_report.checks)
    request.node.user_properties += [("points", check.max_score), ("forfeited", forfeited)]
    return check


@pytest.fixture
def submission(request: pytest.FixtureRequest) -> Iterator[Submission]:
    """``--submission``, ready for calls from an instructor's own test."""
    from boardwright.grading import Submission

    assignment, path, options = _what_to_grade(request)
    names, timeout = options.get("names"), options.get("timeout")
    with Submission(assignment, path, names=names, timeout=timeout) as running:
        yield running


def _what_to_grade(request: pytest.FixtureRequest) -> tuple[str, Path, dict[str, Any]]:
    marker = request.node.get_closest_marker("assignment")
    if marker is None or len(marker.args) != 1:
        hint = 'pytestmark = pytest.mark.assignment("knight")'
        pytest.fail(f"say which assignment to grade, as in {hint}", pytrace=False)
    path = request.config.getoption("submission", None)
    if not path:
        pytest.skip("there is nothing to grade without --submission=PATH")
    return marker.args[0], request.config.invocation_params.dir / path, dict(marker.kwargs)
