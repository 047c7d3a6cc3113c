"""Grades students' Java and Python solutions, against the engines or by an instructor's tests."""

from boardwright._public import publish as _publish

from ._check import Check
from ._classroom.gradebook import Gradebook
from ._classroom.marking import grade_class
from ._funky.transcript import check_transcript
from ._grade import grade
from ._report import Report
from ._submission import Submission

__all__ = ["Check", "Gradebook", "Report", "Submission", "check_transcript", "grade", "grade_class"]

_publish(globals())
