"""What this machine can spare."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import SupportsIndex

from boardwright._native import MAX_THREADS, check_integer


def thread_count(threads: SupportsIndex | None, name: str = "threads") -> int:
    """An argument such as `threads`, where None means every core that this process may use."""
    if threads is not None:
        return check_integer(name, threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def available_memory() -> int | None:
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
