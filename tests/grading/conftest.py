from pathlib import Path

import pytest

from boardwright.grading import grade
from support.submissions import hand_in


@pytest.fixture
def graded(request, tmp_path):
    """A function that grades an edited sample, and asks for a JDK only for Java."""

    def grade_sample(sample, edits=None, **options):
        if sample.endswith(".java"):
            request.getfixturevalue("jdk")
        return grade(Path(sample).parent.name, hand_in(tmp_path, sample, edits), **options)

    return grade_sample


@pytest.fixture
def newest_jdk(newest_jdk_home, monkeypatch):
    """Makes the grader use the second JDK."""
    monkeypatch.setenv("JAVA_HOME", str(newest_jdk_home))
    return newest_jdk_home


@pytest.fixture(params=["usual JDK", "newest JDK"])
def each_jdk(request, jdk, monkeypatch):
    """The home of the JDK that the grader is using."""
    if request.param == "newest JDK":
        return request.getfixturevalue("newest_jdk")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    return Path(jdk).resolve().parent.parent
