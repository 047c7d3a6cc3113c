"""Kills a process that takes too long or too much memory. A move in good time costs it nothing."""

import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

MOST_MEBIBYTES = 2048
_LONGEST_TICK = 0.02
_TICKS_A_MOVE = 5
# A longer gap between two ticks means that this process was paused.
_LONGEST_GAP = 0.25


class _Usage(NamedTuple):
    is_runnable: bool
    cpu_seconds: float
    mebibytes: float


@dataclass
class Allowance:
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
    """Watches from a thread until `stop()`. Set `allowance` while an answer is awaited."""

    def __init__(self, pid: int, kill: Callable[[], object], seconds: float) -> None:
        self.allowance: Allowance | None = None
        self.verdict: str | None = None
        """Why it has killed the process."""
        self._pid, self._kill = pid, kill
        self._tick = min(seconds / _TICKS_A_MOVE, _LONGEST_TICK)
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        then = time.monotonic()
        while self.verdict is None:
            if self._stopped.wait(self._tick):
                return
            allowance, usage, now = self.allowance, _usage(self._pid), time.monotonic()
            if usage.mebibytes > MOST_MEBIBYTES:
                self.verdict = f"MemoryError: it used more than {MOST_MEBIBYTES} MiB"
            elif allowance and allowance.charge(min(now - then, _LONGEST_GAP), usage):
                self.verdict = allowance.reason if self.allowance is allowance else None
            then = now
        self._kill()


def _usage(pid: int) -> _Usage:
    """Linux says. Elsewhere all time counts, and memory is not limited."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        cpu_seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return _Usage(
            fields[0] == b"R", cpu_seconds, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20
        )
    except (OSError, IndexError):
        return _Usage(False, 0, 0)
