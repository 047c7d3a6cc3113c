"""What this machine can spare."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import SupportsIndex

from boardwright._native import MAX_THREADS, check_integer

# Asking the system costs more than a small job does.
_SURELY_FITS = 1 << 24


def thread_count(threads: SupportsIndex | None, name: str = "threads") -> int:
    """An argument such as `threads`, where None means every core that this process may use."""
    if threads is not None:
        return check_integer(name, threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def check_room(
    count: int, things: str, bytes_each: int, error: type[Exception] = MemoryError
) -> None:
    """Refuse what would not fit in memory."""
    needed = count * bytes_each
    if needed > _SURELY_FITS and needed > (available := _available_memory() or needed):
        raise error(
            f"{need_of(count, things, bytes_each)}, and {available / 1e9:,.1f} GB is available"
        )


def need_of(count: int, things: str, bytes_each: int) -> str:
    """How a refusal for want of memory begins."""
    return f"{count:,} {things} need {count * bytes_each / 1e9:,.1f} GB of memory"


def _available_memory() -> int | None:
    """Bytes that can still be filled, or None where the system does not say.

    An allocation alone proves nothing: the system grants it, and ends the process as it fills.
    """
    limits = []
    with suppress(AttributeError, OSError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(OSError):
        if free := re.search(r"MemAvailable:\s+(\d+) kB", Path("/proc/meminfo").read_text()):
            limits.append(int(free[1]) * 1024)
    with suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits, default=None)
