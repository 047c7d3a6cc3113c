"""The exceptions for a wrong value. A wrong type raises `TypeError`."""

__all__ = ["BoardwrightError", "FenError", "IllegalMoveError"]


class BoardwrightError(ValueError):
    """A value that is not allowed. The message says what was given and what is allowed."""


class IllegalMoveError(BoardwrightError):
    """A move that cannot be made. The message says why."""


class FenError(BoardwrightError):
    """A FEN that is malformed, or from which chess cannot be played."""
