"""Every change to a submission's variables during one call, as Trace.java reports them."""

import marshal
import sys
from collections import Counter
from types import CodeType, FrameType, ModuleType
from typing import Any

from . import values
from .catalogue import Statics
from .generator import Generator
from .mishaps import FILES, Stopped

# A library that a function imports is one of its variables, and far too large to watch.
_OPAQUE = (Generator, ModuleType)
MAX_CHANGES = 100
MAX_CALLS = 100  # A function that is called more often is a search, not the game.
MAX_DEPTH = 5
MAX_ITEMS = 150
MAX_WATCHED_LINES = 20_000
MAX_LINES = 2_000_000
SITE_DEPTH = 3
_INDICES = [f"[{index}]" for index in range(MAX_ITEMS)]
_PLAIN_DATA = frozenset((list, tuple, dict))


class Trace:
    """Watches the submission's code line by line while it is entered."""

    def __init__(
        self, target: object, statics: Statics, *, sites: bool, returns: str | None
    ) -> None:
        self.events: list[Any] = []
        self._target = target
        self._statics = [(f"static.{name}", vars(owner), name) for owner, name, _ in statics()]
        self._last: dict[str, Any] = {}
        self._copies: dict[str, Any] = {}
        self._changes: dict[str, int] = {}
        self._calls: Counter[CodeType] = Counter()
        self._line = ""
        self._lines = 0
        self._with_sites = sites
        self._watched_method = returns
        self._site = self._reported_site = ""

    @property
    def overflowed(self) -> bool:
        """Whether the call ran so long that changes may have been missed."""
        return self._lines > MAX_WATCHED_LINES

    def __enter__(self) -> None:
        self._look({}, "")
        self.events += ("#start", None)
        sys.settrace(self._on_call)

    def __exit__(self, *exception: object) -> None:
        sys.settrace(None)

    def printed(self, text: str) -> None:
        """Take note of output, a line at a time."""
        *lines, self._line = (self._line + text).split("\n")
        for line in lines:
            self._record("#print", line)

    def drew(self) -> None:
        """Take note of a random draw."""
        self.events += ("#draw", None)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code.co_name.startswith("<") or code.co_filename not in FILES:
            return None
        self._calls[code] += 1
        return self._on_line if self._calls[code] <= MAX_CALLS else None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self._lines += 1
        if self._lines <= MAX_WATCHED_LINES:
            self._look(frame.f_locals, frame.f_code.co_name)
            if event == "return" and frame.f_code.co_name == self._watched_method:
                self.events += (
                    "#return",
                    values.plain(argument) if values.is_plain(argument) else None,
                )
            if self._with_sites:  # What this line changes is seen at the next.
                self._site = _site(frame.f_back if event == "return" else frame)
                if event == "return" and not self._site:
                    self.events += ("#end", _site(frame))
        elif self._lines > MAX_LINES:
            raise Stopped("endless", "lines", f"{MAX_LINES:,}")
        return self._on_line

    def _look(self, variables: dict[str, Any], function: str) -> None:
        for name, value in variables.items():
            if value is not self._target:
                self._see(f"{function}:{name}", value, 0)
        self._see("this", self._target, 0)
        for label, namespace, name in self._statics:
            self._see(label, namespace.get(name), 1)

    def _see(self, name: str, value: Any, depth: int) -> None:
        kind = type(value)
        if kind in values.SCALARS:
            if value != self._last.get(name):
                self._record(name, value)
        elif depth >= MAX_DEPTH:
            return
        elif kind in _PLAIN_DATA:
            self._see_data(name, value, depth)
        elif isinstance(value, _OPAQUE) or callable(value):
            return
        elif type(listed := values.without_numpy(value)) is not kind:
            self._see(name, listed, depth)
        elif values.is_plain(value):
            self._record(name, value)
        elif isinstance(value, set):
            self._see_newest(name, value, depth)
        else:
            for step, part in _parts(value):
                self._see(name + step, part, depth + 1)

    def _see_newest(self, name: str, members: set[Any], depth: int) -> None:
        """A set has no order, so what is added to it is named like a list's last item."""
        if len(members) <= MAX_ITEMS:
            for member in members - self._last.get(name + "{}", set()):
                self._see(name + "[-1]", member, depth + 1)
            self._last[name + "{}"] = members.copy()

    def _see_data(self, name: str, value: Any, depth: int) -> None:
        """A copy of plain data, such as a board, makes it quick to pass if it is unchanged."""
        if len(value) > MAX_ITEMS:
            return
        try:
            if self._copies.get(name) == value:
                return
            self._copies[name] = marshal.loads(marshal.dumps(value))
        except ValueError:  # It holds objects or arrays.
            self._copies.pop(name, None)
        for step, part in _parts(value):
            self._see(name + step, part, depth + 1)

    def _record(self, name: str, value: Any) -> None:
        changes = self._changes.get(name, 0)
        if changes < MAX_CHANGES and value != self._last.get(name):
            self._changes[name] = changes + 1
            self._last[name] = value
            if self._site != self._reported_site:
                self._reported_site = self._site
                self.events += ("#site", self._site)
            self.events += (name, values.plain(value))


def _site(frame: FrameType | None) -> str:
    """The lines of the outermost calls that led to this frame."""
    lines = []
    while frame and frame.f_code.co_filename in FILES:
        lines.append(f"{FILES[frame.f_code.co_filename]}:{frame.f_lineno}")
        frame = frame.f_back
    return " ".join(lines[::-1][:SITE_DEPTH])


def _parts(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        items = value.items() if len(value) <= MAX_ITEMS else ()
        return [(_subscript(key), item) for key, item in items]
    if isinstance(value, values.SEQUENCES):
        if not 0 < len(value) <= MAX_ITEMS:
            return []
        return [*zip(_INDICES, value, strict=False), ("[-1]", value[-1])]
    if isinstance(value, complex):
        return [(".real", value.real), (".imag", value.imag)]
    return [(f".{name}", item) for name, item in values.attributes(value).items()]


def _subscript(key: object) -> str:
    """A dictionary keyed by squares is named like a 2-D array."""
    return "".join(f"[{part}]" for part in (key if isinstance(key, tuple) else [key]))
