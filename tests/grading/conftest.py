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
