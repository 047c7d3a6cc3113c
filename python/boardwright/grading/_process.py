"""A child process that answers requests within limits on time and output, or is ended."""

import contextlib
import json
import os
import queue
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

from ._mishaps import Cause, Mishap
from ._scratch import Scratch

MAX_REPLY_BYTES = 32 << 20
MAX_STRAY_BYTES = 1 << 20
MAX_FILE_BYTES = 64 << 20
MAX_CPU_SECONDS = 1_800
_POLL_SECONDS = 0.1
# A child that gets any CPU time is charged this share of the clock at least, so that one which
# naps in a loop is still stopped.
_LEAST_SHARE = 0.1
_PASSED_ON = ("PATH", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT")
UTF_8 = {"LC_ALL": "C.UTF-8"}
"""In another locale, a JVM may be unable to open a path with accents."""
_ENVIRONMENT = {
    **UTF_8,
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MALLOC_ARENA_MAX": "1",  # Or each thread reserves 64 MiB of the limit on memory.
}
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class ChildError(Exception):
    """The child ended, or had to be."""

    def __init__(self, kind: Cause, name: str = "", detail: str = "") -> None:
        self.mishap = Mishap(kind, name, detail)


class Child:
    """One process, in a process group of its own, speaking a line of JSON each way."""

    def __init__(
        self, command: Sequence[str], scratch: Scratch, folder: Path, cancelled: threading.Event
    ) -> None:
        self._scratch = scratch
        self.cancelled = cancelled
        """Once it is set, waiting for a reply ends in KeyboardInterrupt."""
        self.seconds = 0.0
        """How long it has taken to answer, less any time that it was paused or kept waiting."""
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        self._process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment | _ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        scratch.watch(self._process.pid)
        _limit(self._process.pid)
        # Replies begin with this, so nothing that a submission prints is taken for one.
        self._reply_prefix = secrets.token_hex(16).encode()
        self._replies: queue.SimpleQueue[bytes | ChildError] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()
        self._send(self._reply_prefix)

    def ask(self, request: object, timeout: float) -> Any:
        """The child's reply. On any failure the child is ended and ChildError raised."""
        line = _encode(request).encode()
        try:
            self._send(line)
            return json.loads(self._receive(timeout))
        except ValueError:
            self.close()
            raise ChildError(Cause.CHANNEL) from None
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """End the child and everything it started."""
        assert self._process.stdin is not None
        if self._process.stdin.closed:
            return
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(command, capture_output=True, check=False)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._scratch.watch(None)
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _send(self, line: bytes) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # A child that has gone is noticed on reading.
            self._process.stdin.write(line + b"\n")
            self._process.stdin.flush()

    def _receive(self, timeout: float) -> bytes:
        deadline, used = self.seconds + timeout, None
        while self.seconds < deadline:
            if self.cancelled.is_set():
                raise KeyboardInterrupt
            began, reply = time.monotonic(), None
            with contextlib.suppress(queue.Empty):
                reply = self._replies.get(timeout=_POLL_SECONDS)
            # A longer wait means that the grader itself was paused, as by Ctrl-Z.
            waited = min(time.monotonic() - began, _POLL_SECONDS)
            if isinstance(reply, ChildError):
                raise reply
            if reply is not None:
                self.seconds += waited
                return reply
            if self._process.poll() is not None and self._replies.empty():
                raise self._exit(b"")  # A process that it started holds the pipe.
            before, used = used, _cpu_seconds(self._process.pid)
            self.seconds += _charge(waited, before, used)
        raise ChildError(Cause.TIMEOUT, detail=f"{timeout:g}")

    def _listen(self, output: IO[bytes]) -> None:
        stray = bytearray()
        with output:
            while line := output.readline(MAX_REPLY_BYTES):
                if line.startswith(self._reply_prefix):
                    self._replies.put(line[len(self._reply_prefix) :])
                    stray.clear()
                elif len(stray) + len(line) > MAX_STRAY_BYTES:
                    self._replies.put(ChildError(Cause.OUTPUT))
                    return
                else:
                    stray += line
        self._replies.put(self._exit(bytes(stray)))

    def _exit(self, stray: bytes) -> ChildError:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return ChildError(Cause.CHANNEL)
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        last_words = stray.decode(errors="replace").strip()[-300:]
        return ChildError(Cause.KILLED if status == -9 else Cause.ENDED, how, last_words)


def _charge(waited: float, before: float | None, after: float | None) -> float:
    """A working child is charged its CPU time, and a blocked one the time on the clock."""
    if before is None or after is None or after == before:
        return waited
    return min(max(after - before, _LEAST_SHARE * waited), waited)


def _cpu_seconds(pid: int) -> float | None:
    """What a process has used, on a system that tells."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    except (OSError, IndexError):
        return None


def _limit(pid: int) -> None:
    """Stop a child from filling the disk, or from running for ever should the grader be killed."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError, ValueError):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
            resource.prlimit(pid, resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
            resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
