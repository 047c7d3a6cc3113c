"""The processes that think for a player. None outlives the object that started it."""

import os
import signal
import subprocess
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Generic, TypeVar


class Child:
    """A process with a pipe each way. `close()` kills it, and whatever it has started."""

    own_group = os.name == "posix"
    """Not in a process that is itself a child: its group must hold all that is to die with it."""

    def __init__(
        self, command: Sequence[str], *, stderr: int, env: Mapping[str, str] | None = None
    ) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=env,
            start_new_session=self.own_group,
        )
        assert self.process.stdin
        assert self.process.stdout
        self.stdin, self.stdout = self.process.stdin, self.process.stdout
        self._parent = os.getpid()
        # It does not refer to this object, so a thread may hold it without keeping the child alive.
        self.kill = partial(_kill, self.process, self._parent, self.own_group)
        self.on_close = ExitStack()
        """What is to be done after it has been killed. None of it may refer to this object."""
        self.close = weakref.finalize(self, _close, self.kill, self.on_close)

    @property
    def is_alive(self) -> bool:
        return self._parent == os.getpid() and self.process.poll() is None

    def cause_of_death(self) -> str:
        """Such as "exit code 3". It is closed, if it had not ended after all."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0.2)
        code = self.process.returncode
        self.close()
        if code is None:
            return "it closed its output"
        return f"exit code {code}" if code >= 0 else signal.strsignal(-code) or f"signal {-code}"


def _close(kill: Callable[[], None], afterwards: ExitStack) -> None:
    with suppress(OSError), afterwards:
        kill()


def _kill(process: "subprocess.Popen[bytes]", parent: int, is_group: bool) -> None:
    # A forked copy of the parent has the objects, but the process is not its own.
    if parent == os.getpid():
        if is_group:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


_C = TypeVar("_C", bound=Child)


class PerThread(Generic[_C]):
    """A child for each thread that needs one, so that threads can play different games at once."""

    def __init__(self) -> None:
        self._own = threading.local()
        self._all: list[weakref.ref[_C]] = []
        self._lock = threading.Lock()

    def get(self, start: Callable[[], _C]) -> _C:
        """This thread's child, which is started if there is none alive."""
        child: _C | None = getattr(self._own, "child", None)
        if child is None or not child.is_alive:
            child = self._own.child = start()
            with self._lock:
                self._all = [*(other for other in self._all if other()), weakref.ref(child)]
        return child

    def release(self) -> None:
        """End this thread's child."""
        if child := vars(self._own).pop("child", None):
            child.close()

    def close(self) -> None:
        """End every thread's."""
        for reference in self._all:
            if child := reference():
                child.close()
