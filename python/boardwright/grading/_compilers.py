"""Java probes that only compile. One that has done so before is many times quicker."""

import contextlib
import os
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from . import _jdk
from ._errors import GraderError
from ._mishaps import Cause
from ._process import Child, ChildError
from ._protocol import Command
from ._scratch import Scratch


class _Compiler(contextlib.ExitStack):
    """A probe with a folder of its own. It never runs a submission's code."""

    def __init__(self, timeout: float, cancelled: threading.Event) -> None:
        super().__init__()
        try:
            self.child = self._start(timeout, cancelled)
        except BaseException:
            self.close()
            raise

    def _start(self, timeout: float, cancelled: threading.Event) -> Child:
        scratch = self.enter_context(Scratch())
        command = _jdk.probe_command(scratch)
        child = Child(command, scratch, scratch.path, cancelled)
        self.callback(child.close)
        try:
            child.ask([], timeout)
        except ChildError as error:
            raise GraderError(f"{command[0]} did not start: it {error.mishap}") from None
        return child


_lock = threading.Lock()
_keepers = 0
# By process as well as by JDK, since a forked child must leave its parent's alone.
_idle: defaultdict[tuple[int, str], list[_Compiler]] = defaultdict(list)


@contextlib.contextmanager
def keep_compilers() -> Iterator[None]:
    """Let compilers wait for more work, until the last such block has ended."""
    global _keepers
    with _lock:
        _keepers += 1
    try:
        yield
    finally:
        with contextlib.ExitStack() as closing, _lock:
            _keepers -= 1
            if not _keepers:
                for key in [key for key in _idle if key[0] == os.getpid()]:
                    for compiler in _idle.pop(key):
                        closing.push(compiler)


def compile_with(
    java: str, commands: Sequence[Command], timeout: float, cancelled: threading.Event
) -> Any:
    """The answer to the last command, or to the first that goes wrong. Raises as a Child does."""
    key = os.getpid(), java
    with keep_compilers():
        with _lock:
            used = _idle[key].pop() if _idle[key] else None
        if used:
            # Only a new compiler's trouble counts, so that no student pays for the one before.
            with contextlib.suppress(ChildError):
                used.child.cancelled = cancelled
                if _is_sound(answer := _ask(used, key, commands, timeout)):
                    return answer
        return _ask(_Compiler(timeout, cancelled), key, commands, timeout)


def _ask(
    compiler: _Compiler, key: tuple[int, str], commands: Sequence[Command], timeout: float
) -> Any:
    """The compiler's answer. It is then idle if all went well, and else it is ended."""
    with contextlib.ExitStack() as closing:
        closing.push(compiler)
        for command in commands:
            [answer] = compiler.child.ask([command], timeout)["answers"]
            if "error" in answer:
                break
        if _is_sound(answer):
            with _lock:
                _idle[key].append(compiler)
                closing.pop_all()
        return answer


def _is_sound(answer: Any) -> bool:
    return "error" not in answer or answer["error"]["kind"] == Cause.COMPILE.value
