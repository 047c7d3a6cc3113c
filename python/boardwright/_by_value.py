"""Pickles for another process, with the code of whatever that process could not import."""

import functools
import io
import random
import sys
import threading
from pathlib import Path
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

OWN_PACKAGES = ("boardwright", "pytest_boardwright")
# cloudpickle has one list of such modules for the whole process.
_LOCK = threading.RLock()
_GLOBAL_RANDOM = vars(random)["_inst"]


def pickled(value: object) -> bytes:
    """All that is not from an installed library goes by value."""
    pickler = _Pickler(file := io.BytesIO())
    with _LOCK:
        try:
            pickler.dump(value)
        finally:
            for module in pickler.registered:
                cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def is_installed(module: str) -> bool:
    """Whether any process of this Python could import the module, unlike the user's own."""
    package = module.partition(".")[0]
    if package == "__main__":
        return False
    if package in OWN_PACKAGES or package in sys.stdlib_module_names:
        return True
    source = Path(getattr(sys.modules.get(module), "__file__", None) or "")
    return not {"site-packages", "dist-packages"}.isdisjoint(source.parts)


def module_of(value: object) -> str | None:
    """Where a class, a function or a module is from."""
    if isinstance(value, ModuleType):
        return value.__name__
    return value.__module__ if isinstance(value, type | FunctionType) else None


def _cached(function: Any, parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.registered: list[ModuleType] = []

    def reducer_override(self, value: object) -> Any:
        # cloudpickle would name the first, and copy the state of the generator behind the second.
        if isinstance(value, functools._lru_cache_wrapper) and not is_installed(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, MethodType | BuiltinMethodType) and value.__self__ is _GLOBAL_RANDOM:
            return getattr, (random, value.__name__)
        name = module_of(value)
        is_new = name in sys.modules and name not in cloudpickle.list_registry_pickle_by_value()
        if name and is_new and not is_installed(name):
            cloudpickle.register_pickle_by_value(sys.modules[name])
            self.registered.append(sys.modules[name])
        return super().reducer_override(value)
