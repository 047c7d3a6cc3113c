"""The three ways in which grading stops short."""

from boardwright.errors import BoardwrightError

from ._findings import Fault


class _Halt(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


class LoadError(_Halt):
    """The submission cannot be read or compiled, or fails while it is loaded."""


class UnverifiableError(_Halt):
    """The grader cannot tell, and a person should look."""


class GraderError(BoardwrightError):
    """This machine cannot grade the submission, whatever is in it."""

    def __str__(self) -> str:
        return f"the trouble is the grader's, not the submission's: {super().__str__()}"
