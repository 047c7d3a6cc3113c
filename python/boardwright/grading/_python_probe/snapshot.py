"""The state of a submission's objects and globals, which can be put back in place."""

import copy
import sys
from collections import deque
from collections.abc import Iterable
from typing import Any

from . import values
from .catalogue import Statics, is_submitted

_FROZEN = (tuple, frozenset)
_CONTAINERS = (list, set, deque, dict, bytearray)


class Snapshot:
    """A shallow copy of everything that the roots and the globals reach."""

    def __init__(self, roots: Iterable[Any], statics: Statics) -> None:
        self._statics = list(statics())
        self._slotted: list[tuple[object, str, Any]] = []
        self._contents: list[tuple[Any, Any]] = []
        pending = [*roots, *(value for _, _, value in self._statics)]
        seen = set()
        while pending:
            value = pending.pop()
            if type(value) in values.SCALARS or id(value) in seen:
                continue
            if not values.is_plain(value):
                seen.add(id(value))
                pending.extend(self._save(value))

    def _save(self, value: Any) -> Iterable[Any]:
        """Save one object, and give the objects that it holds."""
        if isinstance(value, _FROZEN):
            return value
        if isinstance(value, _CONTAINERS):
            self._contents.append((value, copy.copy(value)))
            return value.values() if isinstance(value, dict) else value
        if type(value).__name__ == "ndarray":
            self._contents.append((value, value.copy()))
            return value.flat if value.dtype == object else ()
        if not is_submitted(sys.modules.get(type(value).__module__)):
            return ()
        if hasattr(value, "__dict__"):
            return [vars(value)]
        held = values.attributes(value)
        self._slotted.extend((value, name, item) for name, item in held.items())
        return held.values()

    def restore(self) -> None:
        """Put everything back as it was."""
        for owner, name, value in self._statics:
            if vars(owner).get(name) is not value:
                setattr(owner, name, value)
        for owner, name, value in self._slotted:
            object.__setattr__(owner, name, value)
        for container, saved in self._contents:
            if isinstance(container, (dict, set)):
                container.clear()
                container.update(saved)
            elif isinstance(container, deque):
                container.clear()
                container.extend(saved)
            else:
                container[:] = saved
