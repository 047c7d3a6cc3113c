"""Imports a Python submission and describes its classes for the grader."""

import enum
import functools
import importlib
import importlib.util
import inspect
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from . import values

ROOT = Path("source").resolve()
Statics = Callable[[], Iterator[tuple[object, str, Any]]]


@functools.cache
def is_submitted(filename: str) -> bool:
    """Whether the file is part of the submission."""
    return Path(filename).is_relative_to(ROOT)


class Catalogue:
    """The submission's modules and classes."""

    def __init__(self) -> None:
        self.members: list[tuple[type, str | None]] = []
        """Classes and method names; no name means the constructor. Called by index."""
        self._owners: list[ModuleType | type] = []

    def load(self, paths: list[str]) -> list[dict[str, Any]]:
        """Import the files, and describe every class that the submission defines."""
        sys.path.insert(0, str(ROOT))
        for path in paths:
            _import(Path(path).resolve())
        modules = {
            name: module
            for name, module in list(sys.modules.items())
            if is_submitted(vars(module).get("__file__") or "")
        }
        self._owners = list(modules.values())
        for module in modules.values():
            for value in vars(module).values():
                own = isinstance(value, type) and value.__module__ in modules
                if own and value not in self._owners:
                    self._owners.append(value)
        return [self._describe(owner) for owner in self._owners]

    def statics(self) -> Iterator[tuple[object, str, Any]]:
        """The owner, name and value of each module global and class attribute that is data."""
        for owner in self._owners:
            if not isinstance(owner, enum.EnumMeta):
                for name, value in _data(owner):
                    yield owner, name, value

    def constant(self, name: str) -> Any:
        """The value of a module's or a class's constant."""
        return next(getattr(owner, name) for owner in self._owners if hasattr(owner, name))

    def _describe(self, owner: ModuleType | type) -> dict[str, Any]:
        data = owner.__members__.items() if isinstance(owner, enum.EnumMeta) else _data(owner)
        described: dict[str, Any] = {
            "name": "",
            "bases": [],
            "abstract": inspect.isabstract(owner),
            "constants": {k: values.plain(v) for k, v in data if values.is_plain(v)},
            "constructors": [],
            "methods": [],
        }
        if isinstance(owner, type):
            described["name"] = owner.__name__
            described["bases"] = [base.__name__ for base in owner.__mro__[1:]]
            described["constructors"] = [self._member(owner, None)]
            described["methods"] = [
                self._member(owner, name)
                for name in dir(owner)
                if not name.endswith("__") and inspect.isroutine(getattr(owner, name, None))
            ]
        return described

    def _member(self, owner: type, name: str | None) -> dict[str, Any]:
        function = getattr(owner, name) if name else owner
        try:
            parameters = list(inspect.signature(function).parameters.values())
        except ValueError:
            parameters = []
        if name and inspect.isfunction(inspect.getattr_static(owner, name)):
            del parameters[:1]
        listed = []
        for parameter in parameters:
            if parameter.kind is parameter.VAR_POSITIONAL:
                listed.append([f"*{parameter.name}", "", True])
            elif parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
                listed.append([parameter.name, "", parameter.default is not parameter.empty])
        self.members.append((owner, name))
        return {
            "index": len(self.members) - 1,
            "name": name or owner.__name__,
            "parameters": listed,
            "returns": "",
            "access": "private" if name and name.startswith("_") else "public",
        }


def _data(owner: object) -> list[tuple[str, Any]]:
    return [
        (name, value)
        for name, value in vars(owner).items()
        if not (name.endswith("__") or callable(value) or hasattr(value, "__get__"))
        and not isinstance(value, ModuleType)
    ]


def _import(path: Path) -> None:
    """Import a file as part of its package, or else under its own name, whatever that is."""
    sys.path.insert(0, str(path.parent))
    if "from ." in path.read_text(encoding="utf-8"):
        sys.path.insert(0, str(ROOT.parent))
        importlib.import_module(".".join(path.relative_to(ROOT.parent).with_suffix("").parts))
        return
    loaded = sys.modules.get(path.stem)
    if loaded and is_submitted(vars(loaded).get("__file__") or ""):
        return
    name = f"submitted_{path.stem}" if loaded else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
