"""The processes that think for a player. None outlives the object that started it."""

import os
import signal
import subprocess
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import IO, Generic, NoReturn, Self, TypeVar

_GRACE_SECONDS = 0.2

# A fork must not catch another child's pipes half set up: it would hold them open.
_starting = threading.Lock()


class Fork:
    """A copy of this process that runs `main(stdin, stdout)`, with the members of a `Popen`."""

    def __init__(self, main: Callable[[IO[bytes], IO[bytes]], NoReturn]) -> None:
        global _starting
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        self.returncode: int | None = None
        self.pid = os.fork()
        if not self.pid:
            try:
                os.setsid()
                # Its group must hold all that is to die with it.
                _starting, Child.own_group = threading.Lock(), False
                os.close(our_input)
                os.close(our_output)
                main(os.fdopen(their_input, "rb"), os.fdopen(their_output, "wb"))
            finally:
                os._exit(1)
        os.close(their_input)
        os.close(their_output)
        self.stdin: IO[bytes] = os.fdopen(our_output, "wb")
        self.stdout: IO[bytes] = os.fdopen(our_input, "rb")

    def poll(self) -> int | None:
        return self._collect(os.WNOHANG)

    def wait(self) -> int | None:
        return self._collect(0)

    def kill(self) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def _collect(self, options: int) -> int | None:
        # Another thread may have collected it first.
        with suppress(ChildProcessError):
            if self.returncode is None and (found := os.waitpid(self.pid, options))[0]:
                self.returncode = os.waitstatus_to_exitcode(found[1])
        return self.returncode


def program(command: Sequence[str]) -> "subprocess.Popen[bytes]":
    """Start a program, whose errors come with its output."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=Child.own_group,
    )


class Child:
    """A process with a pipe each way. `close()` kills it, and whatever it has started."""

    own_group = os.name == "posix"

    def __init__(self, start: "Callable[[], Fork | subprocess.Popen[bytes]]") -> None:
        with _starting:
            self.process = start()
        assert self.process.stdin
        assert self.process.stdout
        self.stdin, self.stdout = self.process.stdin, self.process.stdout
        self._parent = os.getpid()
        # It does not refer to this object, so a thread may hold it without keeping the child alive.
        self.kill = partial(_kill, self.process, self.own_group)
        self.on_close = ExitStack()
        """What is to be done after it has been killed. None of it may refer to this object."""
        self.close = weakref.finalize(self, _close, self._parent, self.kill, self.on_close)

    @property
    def is_alive(self) -> bool:
        return self._parent == os.getpid() and self.close.alive and self.process.poll() is None

    def cause_of_death(self) -> str:
        """Such as "exit code 3". It is closed, if it had not ended after all."""
        deadline = time.monotonic() + _GRACE_SECONDS
        while (code := self.process.poll()) is None and time.monotonic() < deadline:
            time.sleep(0.002)
        self.close()
        if code is None:
            return "it closed its output"
        return f"exit code {code}" if code >= 0 else signal.strsignal(-code) or f"signal {-code}"


def _close(parent: int, kill: Callable[[], None], afterwards: ExitStack) -> None:
    # A forked copy of the parent has the objects, but the process is not its own.
    if parent == os.getpid():
        with suppress(OSError), afterwards:
            kill()


def _kill(process: "Fork | subprocess.Popen[bytes]", is_group: bool) -> None:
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
        self._all = weakref.WeakValueDictionary[int, _C]()

    def get(self, start: Callable[[], _C]) -> _C:
        """This thread's child, which is started if there is none alive."""
        child: _C | None = getattr(self._own, "child", None)
        if child is None or not child.is_alive:
            child = self._own.child = start()
            self._all[id(child)] = child
        return child

    def release(self) -> None:
        """End this thread's child."""
        if child := vars(self._own).pop("child", None):
            child.close()

    def close(self) -> None:
        """End every thread's."""
        for reference in self._all.valuerefs():
            if child := reference():
                child.close()

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()
