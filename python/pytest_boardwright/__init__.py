"""Grade a submission from pytest: ``pytest test_knight.py --submission=PATH``.

pytest loads this in every project that has boardwright installed, so it lives outside the
package, and imports nothing of it until a test marked ``assignment`` needs it.
"""

from __future__ import annotations  # pytest 6 lacks the classes that the annotations name.

import os
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from boardwright.grading import Check, Report, Submission

    from ._session import Work

__all__: list[str] = []

JOB = "boardwright-job"
"""The name under which `grade` hands pytest a job, as if it were a plugin."""
_WORK = "boardwright-work"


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
    """Declare the markers."""
    config.addinivalue_line(
        "markers", "assignment(name, **options): what to grade, with the options of grade()"
    )
    config.addinivalue_line(
        "markers", "points(amount, visibility=None): what an instructor's own test is worth"
    )


def pytest_sessionstart(session: pytest.Session) -> None:
    """Keep the score, if there is a submission."""
    config = session.config
    job = config.pluginmanager.get_plugin(JOB)
    if job or _path(config):
        from ._scores import Scores

        config.pluginmanager.register(Scores(config, _work(config), job), "boardwright-scores")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Run a test that takes ``graded_check`` once for each check of the assignment."""
    node = metafunc.definition
    if node.get_closest_marker("assignment") and "graded_check" in metafunc.fixturenames:
        try:
            assignment, options = _work(metafunc.config).judged_task(node)
        except (TypeError, ValueError) as error:
            raise pytest.Collector.CollectError(f"{node.nodeid}: {error}") from None
        metafunc.parametrize("graded_check", list(assignment.rubric(options)), indirect=True)


@pytest.fixture
def grade_report(request: pytest.FixtureRequest) -> Report:
    """The report on ``--submission``, which is graded once."""
    return _handed_in(request).report(request.node)


@pytest.fixture
def graded_check(request: pytest.FixtureRequest, grade_report: Report) -> Check:
    """Each check of the report in turn."""
    return grade_report[request.param]


@pytest.fixture
def submission(request: pytest.FixtureRequest) -> Submission:
    """``--submission``, ready for calls from an instructor's own test."""
    return _handed_in(request).submission(request.node)


def _handed_in(request: pytest.FixtureRequest) -> Work:
    work = _work(request.config)
    work.task(request.node)  # A wrong marker is an error with or without a submission.
    if not work.paths:
        pytest.skip("there is nothing to grade without --submission=PATH")
    return work


def _path(config: pytest.Config) -> Path | None:
    """``--submission``, if it is a path. Another project may have an option of that name."""
    given = config.getoption("submission", None)
    is_path = given and isinstance(given, str | os.PathLike)
    return config.invocation_params.dir / str(given) if is_path else None


def _work(config: pytest.Config) -> Work:
    """What this run grades."""
    from ._session import Work

    plugins = config.pluginmanager
    if not plugins.has_plugin(_WORK):
        if job := plugins.get_plugin(JOB):
            made = Work(job.name, job.paths, job.overrides())
        elif path := _path(config):
            made = Work(path.resolve().name, [path], {})
        else:
            made = Work("", [], {})
        plugins.register(made, _WORK)
        config.add_cleanup(made.close)
    work = plugins.get_plugin(_WORK)
    assert isinstance(work, Work)
    return work
