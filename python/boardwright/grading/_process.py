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

MAX_REPLY_BYTES = 32 << 20
MAX_STRAY_BYTES = 1 << 20
MAX_FILE_BYTES = 64 << 20
MAX_CPU_SECONDS = 1_800
_POLL_SECONDS = 0.2
_PASSED_ON = ("PATH", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT", "LANG", "LC_ALL")


class ChildError(Exception):
    """The child ended, or had to be. The message says why, as in "it ..."."""


class Child:
    """One process, in a process group of its own, speaking a line of JSON each way."""

    def __init__(self, command: Sequence[str], folder: Path, cancelled: threading.Event) -> None:
        self._cancelled = cancelled
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        environment.update(OPENBLAS_NUM_THREADS="1", PYTHONHASHSEED="0", PYTHONUTF8="1")
        self._process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        _limit(self._process.pid)
        # Replies begin with this, so nothing that a submission prints is taken for one.
        self._password = secrets.token_hex(16).encode()
        self._replies: queue.SimpleQueue[bytes | ChildError] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()
        self._send(self._password)

    def ask(self, request: object, timeout: float) -> Any:
        """The child's reply. On any failure the child is ended and ChildError raised."""
        self._send(json.dumps(request, separators=(",", ":")).encode())
        try:
            return json.loads(self._receive(timeout))
        except ValueError:
            self.close()
            raise ChildError("wrote over the grader's channel") from None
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
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _send(self, line: bytes) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # A child that has gone is noticed on reading.
            self._process.stdin.write(line + b"\n")
            self._process.stdin.flush()

    def _receive(self, timeout: float) -> bytes:
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            if self._cancelled.is_set():
                raise KeyboardInterrupt
            try:
                reply = self._replies.get(timeout=min(timeout, _POLL_SECONDS))
            except queue.Empty:
                if self._process.poll() is not None:  # A process it started holds the pipe.
                    raise self._exit(b"") from None
                continue
            if isinstance(reply, ChildError):
                raise reply
            return reply
        raise ChildError(f"timed out after {timeout:g} seconds, perhaps in an endless loop")

    def _listen(self, output: IO[bytes]) -> None:
        stray = bytearray()
        with output:
            while line := output.readline(MAX_REPLY_BYTES):
                if line.startswith(self._password):
                    self._replies.put(line[len(self._password) :])
                    stray.clear()
                elif len(stray) + len(line) > MAX_STRAY_BYTES:
                    self._replies.put(ChildError("printed more than 1 MiB of output"))
                    return
                else:
                    stray += line
        self._replies.put(self._exit(bytes(stray)))

    def _exit(self, stray: bytes) -> ChildError:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return ChildError("closed the grader's channel")
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        last_words = stray.decode(errors="replace").strip()[-300:]
        return ChildError(
            f"ended its process with {how}" + (f": {last_words}" if last_words else "")
        )


def _limit(pid: int) -> None:
    """Stop a child from filling the disk, or from running for ever should the grader be killed."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError, ValueError):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
            resource.prlimit(pid, resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
            resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
