"""Stands in for the standard streams: keeps what is printed, up to a limit, and has no input."""

import io
import sys
from typing import Any, NoReturn, Protocol

from .mishaps import Stopped, in_caller

MAX_OUTPUT = 1 << 20


class Listener(Protocol):
    """What watches a call."""

    events: list[Any]

    @property
    def overflowed(self) -> bool:
        """Whether changes may have been missed."""

    def printed(self, text: str) -> None:
        """Take note of output."""

    def drew(self) -> None:
        """Take note of a random draw."""


class Console(io.BufferedIOBase):
    """The bytes under all three streams, which a script may wrap again as it likes."""

    def __init__(self) -> None:
        self._printed = bytearray()
        self.trace: Listener | None = None

    def install(self) -> None:
        """Take the place of the standard streams."""
        stream: Any = self
        sys.stdin = io.TextIOWrapper(stream, "utf-8")
        sys.stdout = sys.stderr = io.TextIOWrapper(stream, "utf-8", "replace", write_through=True)

    def begin_call(self) -> None:
        """Forget the call before."""
        self.trace = None
        self._printed.clear()
        self._drain()
        self._printed.clear()

    def text(self) -> str:
        """What this call has printed."""
        self._drain()
        return self._printed.decode(errors="replace")

    def _drain(self) -> None:
        try:  # noqa: SIM105  # `suppress` would cost more than the rest of a short call.
            sys.stdout.flush()
        except Exception:  # The submission may have put anything there.
            pass

    def write(self, data: Any) -> int:
        """Keep the bytes, up to the limit."""
        if in_caller():
            if len(self._printed) + len(data) > MAX_OUTPUT:
                raise Stopped("output")
            self._printed += data
            if self.trace:
                self.trace.printed(bytes(data).decode(errors="replace"))
        return len(data)

    def read(self, size: int | None = -1) -> NoReturn:
        """Stop the call."""
        raise Stopped("input")

    read1 = read

    def readable(self) -> bool:
        """True, or a wrapper would refuse it."""
        return True

    writable = readable

    def fileno(self) -> int:
        """Standard output's, which leads to the null device."""
        return 1

    def close(self) -> None:
        """Stay open: a wrapper that is thrown away closes what it wrapped."""
