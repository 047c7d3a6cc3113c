"""Makes a closed or full standard stream an `OSError`, at a moment when it can be reported."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class _Closed(io.TextIOBase):
    """Stands for a stream that was closed. Writing fails only later, so that no work is lost."""

    is_written = False

    def write(self, text: str, /) -> int:
        self.is_written |= bool(text)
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


def finish_output() -> None:
    """Write what is still held for standard output."""
    if isinstance(sys.stdout, _Closed) and sys.stdout.is_written:
        raise OSError(errno.EBADF, "standard output is closed")
    sys.stdout.flush()
