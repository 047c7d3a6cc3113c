"""Keeps a closed or full standard stream from ending the command with a traceback."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class _Closed(io.TextIOBase):
    """Stands for a stream that was closed. Whoever closes an output wants none of it."""

    def write(self, text: str, /) -> int:
        return len(text)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise OSError(errno.EBADF, "standard input is closed")


@contextmanager
def usable_streams() -> Iterator[None]:
    """In this block no stream is None, and after it none has anything left that it cannot write."""
    closed = [name for name in ("stdin", "stdout", "stderr") if getattr(sys, name) is None]
    for name in closed:
        setattr(sys, name, _Closed())
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show a character should not end the command.
        sys.stdout.reconfigure(errors="replace")
    try:
        yield
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                # Python flushes once more at exit, which would fail again.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        for name in closed:
            setattr(sys, name, None)
