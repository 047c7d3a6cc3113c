"""Pickles for another process, with the code of whatever that process could not import."""

import io
import sys
import threading
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

# cloudpickle has one list of such modules for the whole process.
_LOCK = threading.RLock()


def pickled(value: object, can_import: Callable[[str], bool]) -> bytes:
    """`can_import` says of a module's name whether the other process will find it."""
    pickler = _Pickler(file := io.BytesIO(), can_import)
    with _LOCK:
        try:
            pickler.dump(value)
        finally:
            for module in pickler.registered:
                cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def module_of(value: object) -> str | None:
    """Where a class, a function or a module is from."""
    if isinstance(value, ModuleType):
        return value.__name__
    return value.__module__ if isinstance(value, type | FunctionType) else None


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, can_import: Callable[[str], bool]) -> None:
        super().__init__(file)
        self.can_import = can_import
        self.registered: list[ModuleType] = []

    def reducer_override(self, value: object) -> Any:
        name = module_of(value)
        is_new = name in sys.modules and name not in cloudpickle.list_registry_pickle_by_value()
        if name and is_new and not self.can_import(name):
            cloudpickle.register_pickle_by_value(sys.modules[name])
            self.registered.append(sys.modules[name])
        return super().reducer_override(value)
