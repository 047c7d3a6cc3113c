"""Asks an engine and hears its answer, whatever it does in place of answering.

An engine writes while it is written to, and may stop reading. So each pipe has a thread.
"""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import IO

from boardwright._children import Child, program
from boardwright.errors import BoardwrightError

PATIENCE_SECONDS = 10
MOST_MEBIBYTES = 16
_MOST_BYTES = MOST_MEBIBYTES << 20
# About what keeping a line costs, so that a flood of empty ones is soon over too.
_LEAST_LINE = 64
_TICKS_A_SECOND = 10
_LONGEST_QUOTE = 200


@dataclass
class _Inbox:
    lines: SimpleQueue[bytes] = field(default_factory=SimpleQueue)
    """An empty one says that no more will come."""
    size: int = 0
    """Of the output since the last question."""


class Connection(Child):
    """A running engine."""

    def __init__(self, command: Sequence[str], name: str) -> None:
        self._name, self._last_words = name, ""
        try:
            super().__init__(lambda: program(command))
        except OSError as error:
            raise BoardwrightError(
                f"the engine {command[0]!r} cannot be started: {error.strerror}. Give its full path"
                " if it is not on PATH, and a list if it takes arguments"
            ) from error
        self._inbox, self._outbox = _Inbox(), SimpleQueue[bytes]()
        self.on_close.callback(self._outbox.put, b"")
        threading.Thread(target=_read, args=(self.stdout, self._inbox), daemon=True).start()
        threading.Thread(target=_write, args=(self.stdin, self._outbox), daemon=True).start()

    def ask(
        self, commands: Sequence[str], last_word: str, seconds: float | None = 0
    ) -> list[list[str]]:
        """Send the commands, and give each line's words up to one that starts with `last_word`.

        The answer is due after `seconds`, or with None whenever the engine has finished.
        """
        self._inbox.size = 0
        self._send(commands)
        answer = []
        try:
            for words in self._lines(last_word, seconds):
                answer.append(words)
                if words[0] == last_word:
                    break
        except BaseException:
            # The rest of this answer would be taken for the next one.
            self.close()
            raise
        return answer

    def _send(self, commands: Sequence[str]) -> None:
        self._outbox.put("".join(f"{line}\n" for line in commands).encode(errors="replace"))

    def _lines(self, last_word: str, seconds: float | None) -> Iterator[list[str]]:
        silent_ticks, waited, then = 0, 0.0, time.monotonic()
        while seconds is None or waited < seconds + PATIENCE_SECONDS:
            try:
                line = self._inbox.lines.get(timeout=1 / _TICKS_A_SECOND)
            except Empty:
                line = None
            # Time for which this process was paused is not the engine's.
            now = time.monotonic()
            waited, then = waited + min(now - then, 1), now
            silent_ticks = silent_ticks + 1 if line is None else 0
            if self._inbox.size > _MOST_BYTES:
                raise self._failure(f"wrote more than {MOST_MEBIBYTES} MiB and no {last_word!r}")
            if line == b"":
                raise self._failure(f"stopped before its {last_word!r} ({self.cause_of_death()})")
            if line and (words := line.decode(errors="replace").split()):
                self._last_words = " ".join(words[:_LONGEST_QUOTE])[:_LONGEST_QUOTE]
                yield words
            # An engine must answer this even as it thinks, which tells thinking from hanging.
            if seconds is None and silent_ticks == _TICKS_A_SECOND:
                self._send(["isready"])
            if seconds is None and silent_ticks > PATIENCE_SECONDS * _TICKS_A_SECOND:
                raise self._failure(f"has said nothing for {PATIENCE_SECONDS} seconds")
        raise self._failure(f"gave no {last_word!r} in {seconds + PATIENCE_SECONDS:g} seconds")

    def _failure(self, what: str) -> BoardwrightError:
        said = self._last_words and f". Its last line was {self._last_words!r}"
        return BoardwrightError(f"the engine {self._name} {what}{said}")


def _read(output: IO[bytes], inbox: _Inbox) -> None:
    with suppress(OSError), output:
        while inbox.size <= _MOST_BYTES and (line := output.readline(_MOST_BYTES)):
            inbox.size += max(len(line), _LEAST_LINE)
            inbox.lines.put(line)
    inbox.lines.put(b"")


def _write(pipe: IO[bytes], outbox: SimpleQueue[bytes]) -> None:
    with suppress(OSError), pipe:
        while commands := outbox.get():
            pipe.write(commands)
            pipe.flush()
