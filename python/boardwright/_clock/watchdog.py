"""Kills a process that takes too long or too much memory. A move in good time costs it nothing."""

import itertools
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

MOST_MEBIBYTES = 2048
_SHORTEST_TICK, _LONGEST_TICK = 0.002, 0.02
_TICKS_A_MOVE = 10
_TICKS_A_LOOK = 5
# A longer gap between two ticks means that this process was paused.
_LONGEST_GAP = 0.25


class _Usage(NamedTuple):
    is_runnable: bool
    cpu_seconds: float
    mebibytes: float


@dataclass
class TimeBudget:
    """The time for one answer. A process that waits for a busy machine's CPU is not charged."""

    seconds: float
    reason: str
    """What is said when it has run out."""
    _elapsed: float = 0
    _idle: float = 0
    _cpu_before: float | None = None

    def charge(self, seconds: float, usage: _Usage) -> bool:
        """Count a tick, and say whether the time is up."""
        if self._cpu_before is None:
            self._cpu_before = usage.cpu_seconds
            return False
        self._elapsed += seconds
        self._idle += 0 if usage.is_runnable else seconds
        return min(self._elapsed, self._idle + usage.cpu_seconds - self._cpu_before) > self.seconds


class Watchdog:
    """Watches from a thread until `stop()`. Set `budget` while an answer is awaited."""

    def __init__(self, pid: int, kill: Callable[[], object], seconds: float) -> None:
        self.budget: TimeBudget | None = None
        self.verdict: str | None = None
        """Why it has killed the process."""
        self._pid, self._kill = pid, kill
        self._tick = max(_SHORTEST_TICK, min(seconds / _TICKS_A_MOVE, _LONGEST_TICK))
        # A fork starts with all of our memory.
        self._inherited = _usage(pid).mebibytes
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        then, earlier = time.monotonic(), None
        for tick in itertools.count():
            if self._stopped.wait(self._tick):
                return
            budget, now = self.budget, time.monotonic()
            # Quick moves are the usual thing, and need only a look at the memory now and then.
            if (budget and budget is earlier) or not tick % _TICKS_A_LOOK:
                usage = _usage(self._pid)
                if usage.mebibytes - self._inherited > MOST_MEBIBYTES:
                    self.verdict = f"MemoryError: it used more than {MOST_MEBIBYTES} MiB"
                elif budget and budget.charge(min(now - then, _LONGEST_GAP), usage):
                    self.verdict = budget.reason if self.budget is budget else None
            if self.verdict:
                self._kill()
                return
            then, earlier = now, budget


def _usage(pid: int) -> _Usage:
    """Of a process, its threads and its descendants. Only Linux says: elsewhere all time counts."""
    is_runnable, cpu_seconds, mebibytes, pending = False, 0.0, 0.0, [str(pid)]
    while pending:
        folder = Path("/proc", pending.pop())
        with suppress(OSError, IndexError):
            fields = _status(folder)
            cpu_seconds += sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            mebibytes += int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20
            for thread in (folder / "task").iterdir():
                is_runnable = is_runnable or _status(thread)[0] == b"R"
                with suppress(OSError):
                    pending += (thread / "children").read_text().split()
    return _Usage(is_runnable, cpu_seconds, mebibytes)


def _status(folder: Path) -> list[bytes]:
    return (folder / "stat").read_bytes().rpartition(b")")[2].split()
