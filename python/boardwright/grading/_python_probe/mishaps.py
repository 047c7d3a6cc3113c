"""What went wrong in a command, as data. The grader finds the words."""

import linecache
import sys
import threading
import traceback
from collections.abc import Iterable
from types import FrameType
from typing import Any

MAX_PLACES = 3
FILES: dict[str, int] = {}
"""The number of each of the submission's files, by its full path."""
Mishap = dict[str, Any]


class Stopped(BaseException):
    """Ends the call under way. In a background thread it ends that thread alone."""

    mishap: Mishap | None = None
    """It outlasts a submission that catches the exception."""

    def __init__(self, kind: str, name: str = "", detail: str = "") -> None:
        if not Stopped.mishap and in_caller():
            Stopped.mishap = _at(traceback.walk_stack(sys._getframe()), kind, name, detail)


def in_caller() -> bool:
    """Whether this is the thread that the grader's calls run in."""
    return threading.current_thread() is threading.main_thread()


def is_fatal(mishap: Mishap) -> bool:
    """Whether the commands after it are left undone."""
    return mishap["kind"] not in ("exception", "misfit")


def of(error: BaseException, *, loading: bool) -> Mishap:
    """The description of an exception."""
    frames = list(traceback.walk_tb(error.__traceback__))[::-1]
    name = type(error).__name__
    match error:
        case SyntaxError(filename=str(file)) if file in FILES:
            return _not_compiled([FILES[file], error.lineno or 1], f"{name}: {error.msg}")
        case ModuleNotFoundError() if not loading:
            return _at(frames, "lacking", name, str(error))
        case ModuleNotFoundError(name=str(module)) if places := _places(frames):
            return _not_compiled(places[0], f"{name}: {error}", lacks="import", name=module)
        case SystemExit():
            return _at(frames, "exit", "sys.exit", f"{error.code!r:.50}")
        case RecursionError():  # It may run out in any helper. What repeats is further down.
            return _at(frames[len(frames) // 2 :], "stack", name)
        case MemoryError():
            return _at(frames, "memory", name)
    mishap = _at(frames, "exception" if _places(frames) else "misfit", name, f"{error!s:.500}")
    file, line = frames[0][0].f_code.co_filename, frames[0][1]
    mishap["deliberate"] = file in FILES and "raise " in linecache.getline(file, line)
    return mishap


def _not_compiled(place: list[int], message: str, **missing: str) -> Mishap:
    return {"kind": "compile", "problems": [{"place": place, "message": message, **missing}]}


def _at(frames: Iterable[tuple[FrameType, int]], kind: str, name: str, detail: str = "") -> Mishap:
    return {"kind": kind, "name": name, "detail": detail, "places": _places(frames)}


def _places(frames: Iterable[tuple[FrameType, int]]) -> list[list[int]]:
    """The innermost lines of the submission."""
    lines = ((FILES.get(frame.f_code.co_filename), line) for frame, line in frames)
    return [[file, line] for file, line in dict.fromkeys(lines) if file is not None][:MAX_PLACES]
