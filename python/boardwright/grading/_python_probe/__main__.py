"""Does to a Python submission what the grader asks, and judges nothing.

``_program.py`` describes the commands.
"""

import contextlib
import json
import os
import sys
import time
import traceback
from typing import Any

from . import guard, values
from .catalogue import Catalogue, is_submitted
from .generator import Generator
from .memento import Memento
from .trace import Trace

MAX_DRAWS_REPORTED = 200
REPLY_SECONDS = 0.1
Result = dict[str, Any]


class Probe:
    """The submission's objects, and one method for each command."""

    def __init__(self) -> None:
        self.console = guard.Console()
        self.catalogue = Catalogue()
        self.slots: dict[str | None, Any] = {}
        self.marks: dict[str, Memento] = {}

    def attempt(self, name: str, *arguments: Any) -> Result:
        """Run one command, turning whatever goes wrong into an answer."""
        self.console.begin_call()
        try:
            result: Result = getattr(self, f"_{name}")(*arguments) or {}
        except BaseException as error:
            result = _failure(error)
        if guard.Stopped.cause:
            result.update(error=guard.Stopped.cause, fatal=True)
        if trace := self.console.trace:
            result.update(events=trace.events, overflowed=trace.overflowed)
        return result

    def _load(self, paths: list[str]) -> Result:
        return {"value": self.catalogue.load(paths)}

    def _call(
        self, index: int, target: str | None, given: list[Any], slot: str | None, observe: str
    ) -> Result:
        owner, method = self.catalogue.members[index]
        function = getattr(self.slots[target], method) if method else owner
        arguments = [self._convert(argument) for argument in given]
        self.slots.pop(slot, None)
        watching: contextlib.AbstractContextManager[object] = contextlib.nullcontext()
        if observe in ("state", "state and sites"):
            trace = Trace(self.slots[target], self.catalogue.statics, with_sites=observe != "state")
            watching = self.console.trace = trace
        with watching:
            value = function(*arguments)
        if slot:
            self.slots[slot] = value
        result = {"value": values.export(value, self.slots)}
        if observe == "output":
            result["output"] = self.console.text()
        return result

    def _fields(self, slot: str) -> Result:
        target = self.slots[slot]
        found = {name: value for _, name, value in self.catalogue.statics()}
        for name in dir(target):
            with contextlib.suppress(Exception):
                if not name.startswith("__") and not callable(value := getattr(target, name)):
                    found[name] = value
        fields = [
            {"name": name, "type": "", "value": values.export(value, self.slots)}
            for name, value in found.items()
        ]
        return {"value": fields}

    def _get(self, slot: str, name: str) -> Result:
        return {"value": values.export(getattr(self.slots[slot], name), self.slots)}

    def _set(self, slot: str, name: str, value: Any) -> None:
        setattr(self.slots[slot], name, self._convert(value))

    def _generator(self, slot: str, seed: int, script: list[int] | None) -> None:
        self.slots[slot] = Generator(seed, script, self.console)
        guard.reseed(seed)

    def _draws(self, slot: str) -> Result:
        return {"value": self.slots[slot].draws[:MAX_DRAWS_REPORTED]}

    def _mark(self, name: str) -> None:
        self.marks[name] = Memento(self.slots.values(), self.catalogue.statics)

    def _rewind(self, name: str) -> None:
        self.marks[name].restore()

    def _convert(self, argument: Any) -> Any:
        if not isinstance(argument, dict):
            return tuple(map(self._convert, argument)) if isinstance(argument, list) else argument
        if "constant" in argument:
            return self.catalogue.constant(argument["constant"])
        return self.slots.get(argument["slot"])


def _failure(error: BaseException) -> Result:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_submitted(f.filename)]
    place = f" at {os.path.basename(frames[-1].filename)}:{frames[-1].lineno}" if frames else ""  # noqa: PTH119
    kind = type(error).__name__
    if isinstance(error, SyntaxError):
        return {"error": f"does not compile:\n{kind}: {error}"}
    if isinstance(error, SystemExit):
        return {"error": f"called sys.exit({error.code!r:.50}){place}", "fatal": True}
    if isinstance(error, RecursionError):
        return {"error": f"overflowed the stack ({kind}){place}", "fatal": True}
    if isinstance(error, MemoryError):
        return {"error": f"ran out of memory ({kind}){place}", "fatal": True}
    deliberate = bool(frames) and "raise " in (frames[-1].line or "")
    return {"error": f"raised {kind}{place}: {error!s:.500}", "deliberate": deliberate}


def serve() -> None:
    """Answer the grader until it hangs up."""
    requests, replies = guard.take_standard_streams()
    guard.limit_process()
    probe = Probe()
    sys.stdout = sys.stderr = sys.stdin = probe.console
    encode, decode = json.JSONEncoder(separators=(",", ":")).encode, json.JSONDecoder().decode
    password = requests.readline().strip()
    for line in requests:
        results, began = [], time.monotonic()
        for command in decode(line):
            results.append(probe.attempt(*command))
            if "fatal" in results[-1] or time.monotonic() - began > REPLY_SECONDS:
                break
        replies.write(f"\n{password}{encode(results)}\n")
        replies.flush()
    os._exit(0)


if __name__ == "__main__":
    serve()
