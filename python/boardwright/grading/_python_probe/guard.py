"""Keeps a Python submission to its limits, and away from the engines it is meant to write."""

import contextlib
import os
import random
import sys
import time
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn, TextIO

import boardwright

from .mishaps import Stopped, in_caller

MAX_MEMORY = 1 << 30
_SHARED_MODULES = ("boardwright.constants", "boardwright.errors", "boardwright.records")
_GENERATORS = ("JavaRandom", "ChaCha")
_seed = random.Random.seed
_salt: int | None = None


def take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes from and to the grader, and leave the null device in their place."""
    pipes = os.fdopen(os.dup(0), encoding="ascii"), os.fdopen(os.dup(1), "w", encoding="ascii")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    return pipes


def limit_process() -> None:
    """Cap the memory, skip pauses made for show, take hold of chance and withhold the engines."""
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS refuses.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    sleep = time.sleep
    time.sleep = lambda seconds: sleep(0 if in_caller() else seconds)
    random.Random.seed = _seed_repeatably  # type: ignore[method-assign, assignment]
    random.seed = _seed_repeatably.__get__(vars(random)["_inst"])
    random.seed(0)
    sys.meta_path.insert(0, _WithoutEngines())


def reseed(seed: int, vary: bool) -> None:
    """Make the ``random`` module's draws repeatable. With `vary`, change fixed seeds too."""
    global _salt
    _salt = None
    random.seed(seed)
    _salt = seed if vary else None


def _seed_repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
    seed = random.getrandbits(64) if a is None else a if _salt is None else f"{a} {_salt}"
    _seed(generator, seed, version)


class _WithoutEngines:
    """Makes the package anew, with its constants, errors and generators and nothing else."""

    def __init__(self) -> None:
        shared = (vars(sys.modules[name]) for name in _SHARED_MODULES)
        allowed = {*_GENERATORS, *(name for module in shared for name in module)}
        self._names = {
            name: getattr(boardwright, name) for name in boardwright.__all__ if name in allowed
        }
        self._names["__all__"] = list(self._names)
        for name in list(sys.modules):
            if name.partition(".")[0] == "boardwright" and name not in _SHARED_MODULES:
                del sys.modules[name]

    def find_spec(self, name: str, *context: object, **options: object) -> ModuleSpec | None:
        loader: Any = self  # `importlib.abc`, which has its type, is slow to import.
        ours = name.partition(".")[0] == "boardwright"
        return ModuleSpec(name, loader, is_package=True) if ours else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self._names, __getattr__=_withheld)


def _withheld(name: str) -> Any:
    """Something that can be imported, and stops the call that uses it."""
    if name.startswith("__"):
        raise AttributeError(name)

    def refuse(*arguments: object, **options: object) -> NoReturn:
        raise Stopped("engine", name)

    class Refusing(type):
        __call__ = refuse

        def __getattr__(cls, part: str) -> Any:
            return _withheld(part) if part.startswith("__") else refuse()

    return sys.modules.get(f"boardwright.{name}") or Refusing(
        name, (), {"__init_subclass__": refuse}
    )
