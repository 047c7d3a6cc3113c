"""Imports a Python submission and describes its classes for the grader."""

import ast
import enum
import importlib
import importlib.util
import inspect
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from . import values
from .mishaps import FILES, Stopped

ROOT = Path("../source").resolve()
Statics = Callable[[], Iterator[tuple[object, str, Any]]]


def is_submitted(module: object) -> bool:
    """Whether the module is one of the submission's files."""
    return getattr(module, "__dict__", {}).get("__file__") in FILES


class Catalogue:
    """The submission's modules and classes."""

    def __init__(self) -> None:
        self.members: dict[str, tuple[Any, str | None]] = {}
        """Classes and method names, by key. No name means the constructor."""
        self._owners: list[ModuleType | type] = []

    def compile(self, wanted: list[int]) -> None:
        """Check the syntax of these files."""
        for path in _paths(wanted):
            compile(path.read_bytes(), str(path), "exec")

    def load(self, wanted: list[int]) -> list[dict[str, Any]]:
        """Import these files, and describe every class that has been imported so far."""
        sys.path.insert(0, str(ROOT))
        for path in _paths(wanted):
            _import(path)
        modules = {
            name: module for name, module in list(sys.modules.items()) if is_submitted(module)
        }
        self._owners = list(modules.values())
        for module in modules.values():
            for value in vars(module).values():
                own = isinstance(value, type) and value.__module__ in modules
                if own and value not in self._owners:
                    self._owners.append(value)
        return [self._describe(owner) for owner in self._owners]

    def unload(self) -> None:
        """Forget every module, so that the next load runs them again."""
        for name, module in list(sys.modules.items()):
            if is_submitted(module):
                del sys.modules[name]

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
                self._member(owner, name) for name in dir(owner) if _is_method(owner, name)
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
        key = f"{owner.__module__}.{owner.__qualname__} {name}"
        self.members[key] = owner, name
        return {
            "key": key,
            "name": name or owner.__name__,
            "parameters": listed,
            "returns": "",
            "access": "private"
            if name and name.startswith("_") and not name.endswith("__")
            else "public",
        }


def _is_method(owner: type, name: str) -> bool:
    member = getattr(owner, name, None)
    if name.endswith("__"):  # Python's own toString and equals.
        return name in ("__str__", "__eq__") and inspect.isfunction(member)
    return inspect.isroutine(member)


def _paths(numbers: list[int]) -> list[Path]:
    paths = {number: path for path, number in FILES.items()}
    return [Path(paths[number]) for number in numbers]


def _data(owner: object) -> list[tuple[str, Any]]:
    return [
        (name, value)
        for name, value in vars(owner).items()
        if not (name.endswith("__") or callable(value) or hasattr(value, "__get__"))
        and not isinstance(value, ModuleType)
    ]


def _imports_relatively(path: Path) -> bool:
    nodes = ast.walk(ast.parse(path.read_bytes(), str(path)))
    return any(isinstance(node, ast.ImportFrom) and node.level for node in nodes)


def _import(path: Path) -> None:
    """Import a file as part of its package, or else under its own name, whatever that is."""
    sys.path.insert(0, str(path.parent))
    if _imports_relatively(path):
        sys.path.insert(0, str(ROOT.parent))
        importlib.import_module(".".join(path.relative_to(ROOT.parent).with_suffix("").parts))
        return
    loaded = sys.modules.get(path.stem)
    if loaded and is_submitted(loaded):
        return
    name = f"submitted_{path.stem}" if loaded else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        # A script that ends by asking for input has defined its classes by then.
        asked = Stopped.mishap and Stopped.mishap["kind"] == "input"
        if not asked:
            del sys.modules[name]
            raise
        Stopped.mishap = None
