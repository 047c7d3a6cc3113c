"""Finds every public name of the installed package, with its signatures and its docstring."""

import ast
import enum
import importlib
import inspect
import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from inspect import Parameter, Signature
from pathlib import Path
from types import ModuleType

import boardwright

PACKAGE = Path(boardwright.__file__).parent

# Having one of these decides what users may write, as a public method does.
PROTOCOLS = (
    *("__array__", "__call__", "__enter__", "__getitem__", "__iter__", "__len__"),
    *("_repr_html_", "_repr_svg_"),
)


@dataclass(frozen=True)
class Entry:
    """A public name. `doc` is None for a value or a field that its owner's docstring explains."""

    name: str
    doc: str | None = None
    signatures: tuple[Signature, ...] = ()
    members: tuple["Entry", ...] = ()
    value: object = None


def modules() -> list[ModuleType]:
    """The package, and each of its modules that has no leading underscore."""
    names = [found.name for found in pkgutil.iter_modules([str(PACKAGE)])]
    public = [importlib.import_module(f"boardwright.{name}") for name in names if name[0] != "_"]
    return [boardwright, *public]


def entries(module: ModuleType) -> Iterator[Entry]:
    """What a module exports, but for other modules."""
    for name in module.__all__:
        value = getattr(module, name)
        if isinstance(value, type):
            yield Entry(name, _doc(value), _constructor(value), tuple(_members(value)), value)
        elif callable(value):
            yield Entry(name, _doc(value), (_plain(value),), value=value)
        elif not isinstance(value, ModuleType):
            yield Entry(name, value=value)


@cache
def classes() -> set[type]:
    """Every public class."""
    values = [entry.value for module in modules() for entry in entries(module)]
    return {value for value in values if isinstance(value, type)}


def _doc(value: object) -> str:
    # Not `inspect.getdoc`, which would take a missing docstring from a base class.
    return inspect.cleandoc(value.__doc__ or "")


def _plain(function: object) -> Signature:
    """The signature as a caller sees it, without `self` and annotations."""
    given = inspect.signature(function).parameters.values()
    return Signature([p.replace(annotation=p.empty) for p in given if p.name != "self"])


def _constructor(cls: type) -> tuple[Signature, ...]:
    """Nothing for a class that takes no arguments of ours: only the package makes those."""
    if issubclass(cls, enum.Enum) or (issubclass(cls, Exception) and "__init__" not in vars(cls)):
        return ()
    signature = _plain(cls)
    return (signature,) if signature.parameters else ()


def _members(cls: type) -> Iterator[Entry]:
    if issubclass(cls, enum.Enum):
        yield from (Entry(name, value=int(member)) for name, member in cls.__members__.items())
        properties = {name: each for name, each in vars(cls).items() if isinstance(each, property)}
        yield from (Entry(name, _doc(member)) for name, member in properties.items())
        return
    fields = _fields(cls)
    yield from (Entry(name, doc) for name, doc in fields.items())
    ours = [base for base in cls.__mro__ if base.__module__.startswith("boardwright")]
    for name in sorted({name for base in ours for name in vars(base)} - set(fields)):
        member = getattr(cls, name, None)
        if name in PROTOCOLS:
            yield Entry(name)
        elif name.startswith("_"):
            continue
        elif callable(member):
            yield Entry(name, _doc(member), _overloads(cls, name) or (_plain(member),))
        elif inspect.isdatadescriptor(member) or isinstance(member, cached_property):
            yield Entry(name, _doc(member))
        else:
            yield Entry(name, value=member)


@cache
def _definitions(file: Path) -> dict[str, ast.ClassDef]:
    body = ast.parse(file.read_text("utf-8")).body
    return {node.name: node for node in body if isinstance(node, ast.ClassDef)}


def _fields(cls: type) -> dict[str, str | None]:
    """What a Python class declares or its `__init__` sets, with the string that follows each."""
    home = Path(inspect.getfile(cls))
    files = sorted(home.parent.glob("*.py")) if home.name == "__init__.py" else [home]
    found = (_definitions(file).get(cls.__name__) for file in files)
    body = next((node.body for node in found if node), [])
    starts = [node.body for node in body if getattr(node, "name", None) == "__init__"]
    fields = {}
    for block in (body, *starts):
        for statement, following in zip(block, [*block[1:], None], strict=False):
            text = following.value if isinstance(following, ast.Expr) else None
            doc = inspect.cleandoc(text.value) if isinstance(text, ast.Constant) else None
            fields |= dict.fromkeys(_assigned(statement, in_class=block is body), doc)
    return {name: doc for name, doc in fields.items() if not name.startswith("_")}


def _assigned(statement: ast.stmt, in_class: bool) -> list[str]:
    if in_class:
        return [statement.target.id] if isinstance(statement, ast.AnnAssign) else []
    attributes = [node for node in ast.walk(statement) if isinstance(node, ast.Attribute)]
    return [node.attr for node in attributes if isinstance(node.ctx, ast.Store)]


def _overloads(cls: type, name: str) -> tuple[Signature, ...]:
    """The stub's signatures for a native method that can be called in more than one way."""
    if "kwargs" not in inspect.signature(getattr(cls, name)).parameters:
        return ()
    body = _definitions(PACKAGE / "_native.pyi")[cls.__name__].body
    return tuple(_stubbed(node.args) for node in body if getattr(node, "name", None) == name)


def _stubbed(arguments: ast.arguments) -> Signature:
    names = [argument.arg for argument in arguments.args[1:]]
    defaults = [ast.literal_eval(default) for default in arguments.defaults]
    defaults[:0] = [Parameter.empty] * (len(names) - len(defaults))
    return Signature(
        [
            Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=default)
            for name, default in zip(names, defaults, strict=True)
        ]
    )
