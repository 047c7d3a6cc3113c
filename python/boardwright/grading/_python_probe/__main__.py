"""Does to a Python submission what the grader asks, and judges nothing.

``_protocol.py`` describes the commands.
"""

import contextlib
import json
import os
import random
import threading
import time
from pathlib import Path
from typing import Any

from . import guard, mishaps, values
from .catalogue import Catalogue
from .console import Console
from .generator import Generator
from .mishaps import Stopped
from .snapshot import Snapshot
from .trace import Trace

REPLY_SECONDS = 0.1
Answer = dict[str, Any]


class Probe:
    """The submission's objects, and one method for each command."""

    def __init__(self) -> None:
        self.console = Console()
        self.catalogue = Catalogue()
        self.slots: dict[str | None, Any] = {}
        self.marks: dict[str, Snapshot] = {}

    def attempt(self, name: str, *arguments: Any) -> Answer:
        """Run one command, turning whatever goes wrong into an answer."""
        self.console.begin_call()
        Stopped.mishap = None
        try:
            answer: Answer = getattr(self, f"_{name}")(*arguments) or {}
        except BaseException as error:
            answer = {"error": mishaps.of(error, loading=name == "load")}
        if Stopped.mishap:
            answer["error"] = Stopped.mishap
        if trace := self.console.trace:
            answer.update(events=trace.events, overflowed=trace.overflowed)
        return answer

    def _open(self, folder: str, paths: list[str], given: int, jars: list[str]) -> None:
        for number, path in enumerate(paths):
            mishaps.FILES[os.path.realpath(Path(folder, path))] = number

    def _compile(self, wanted: list[int]) -> Answer:
        self.catalogue.compile(wanted)
        return {"value": []}

    def _load(self, wanted: list[int]) -> Answer:
        return {"value": self.catalogue.load(wanted)}

    def _unload(self) -> None:
        self.catalogue.unload()
        self.slots.clear()
        random.seed(0)

    def _call(
        self, key: str, target: str | None, given: list[Any], slot: str | None, observe: Any
    ) -> Answer:
        owner, method = self.catalogue.members[key]
        function = getattr(self.slots[target] if target else owner, method) if method else owner
        arguments = [self._convert(argument) for argument in given]
        self.slots.pop(slot, None)
        if isinstance(observe, dict):
            trace = Trace(self.slots[target], self.catalogue.statics, **observe)
            self.console.trace = trace
            with trace:
                value = function(*arguments)
        else:
            value = function(*arguments)
        if slot:
            self.slots[slot] = value
        answer = {"value": values.export(value, self.slots)}
        if observe == "output":
            answer["output"] = self.console.text()
        return answer

    def _no_step_limit(self) -> None:
        pass  # Only a watched call has its lines counted.

    def _fields(self, slot: str) -> Answer:
        fields = [
            {"name": name, "type": "", "value": values.export(value, self.slots)}
            for name, value in self._variables(self.slots[slot]).items()
        ]
        return {"value": fields}

    def _variables(self, target: object) -> dict[str, Any]:
        found = {name: value for _, name, value in self.catalogue.statics()}
        for name in dir(target):
            with contextlib.suppress(Exception):
                if not name.startswith("__") and not callable(value := getattr(target, name)):
                    found[name] = value
        return found

    def _field(self, slot: str, name: str) -> Any:
        target = self.slots[slot]
        is_usual = name in getattr(target, "__dict__", ()) or name in vars(type(target))
        has_it = is_usual or name in dir(target)  # Which is slow.
        return getattr(target, name) if has_it else self._variables(target)[name]

    def _get(self, slot: str, name: str) -> Answer:
        return {"value": values.export(self._field(slot, name), self.slots)}

    def _set(self, slot: str, name: str, value: Any) -> None:
        setattr(self.slots[slot], name, self._convert(value))

    def _read(self, slot: str, name: str | None) -> Answer:
        value = self.slots[slot] if name is None else self._field(slot, name)
        return {"value": values.export_whole(value, self.slots)}

    def _generator(self, slot: str, seed: int, script: list[int] | None, repeats: bool) -> None:
        self.slots[slot] = Generator(seed, script, repeats, self.console)

    def _reseed(self, seed: int, vary: bool) -> None:
        guard.reseed(seed, vary)

    def _draws(self, slot: str, most: int) -> Answer:
        return {"value": self.slots[slot].draws[:most]}

    def _mark(self, name: str) -> None:
        self.marks[name] = Snapshot(self.slots.values(), self.catalogue.statics)

    def _rewind(self, name: str) -> None:
        self.marks[name].restore()

    def _convert(self, argument: Any) -> Any:
        if type(argument) in values.SCALARS:
            return argument
        match argument:
            case list():
                return tuple(map(self._convert, argument))
            case {"list": items}:
                return list(map(self._convert, items))
            case {"map": items}:
                return dict(map(self._convert, items))
            case {"constant": name}:
                return self.catalogue.constant(name)
            case {"slot": name}:
                return self.slots.get(name)
        return argument


def serve() -> None:
    """Answer the grader until it hangs up."""
    requests, replies = guard.take_standard_streams()
    guard.limit_process()
    probe = Probe()
    probe.console.install()
    encode, decode = json.JSONEncoder(separators=(",", ":")).encode, json.JSONDecoder().decode
    reply_prefix = requests.readline().strip()
    for line in requests:
        answers, began = [], time.monotonic()
        for command in decode(line):
            answers.append(probe.attempt(*command))
            fatal = "error" in answers[-1] and mishaps.is_fatal(answers[-1]["error"])
            if fatal or time.monotonic() - began > REPLY_SECONDS:
                break
        reply = {"answers": answers, "threads": threading.active_count()}
        replies.write(f"\n{reply_prefix}{encode(reply)}\n")
        replies.flush()
    os._exit(0)


if __name__ == "__main__":
    serve()
