"""Finds the files that a harness or a set-up needs, for a regrade and for an autograder."""

import ast
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from boardwright._by_value import OWN_PACKAGES

from ._files import files_in, is_clutter

_NOT_THE_USERS = (*OWN_PACKAGES, "__main__")
_PATH_MAKERS = ("Path", "path.join", "joinpath", "with_name")


def files_of(harness: Path, root: Path, given: Iterable[Path]) -> list[Path]:
    """The harness, its modules under `root`, the files whose names they quote, and `given`."""
    modules = [harness]
    for name, module in sorted(sys.modules.copy().items()):
        path = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        is_near = path.is_relative_to(root) and not path.is_relative_to(sys.base_prefix + "/lib")
        if is_near and name.partition(".")[0] not in _NOT_THE_USERS and path.suffix == ".py":
            modules += [] if any(map(is_clutter, path.relative_to(root).parts)) else [path]
    return list(dict.fromkeys([*with_quoted(modules), *given]))


def with_quoted(modules: Sequence[Path]) -> list[Path]:
    """The modules, and then the files whose names they quote."""
    return list(dict.fromkeys([*modules, *(path for m in modules for path in _quoted_in(m))]))


def _quoted_in(module: Path) -> Iterator[Path]:
    """Files that it names. A word such as "class" is a folder's name only where a path is made."""
    nodes = list(ast.walk(ast.parse(module.read_bytes())))
    in_paths = [n.right for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Div)]
    for node in nodes:
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(_PATH_MAKERS):
            in_paths += node.args
    for node in nodes:
        if not (isinstance(node, ast.Constant) and isinstance(name := node.value, str)):
            continue
        path = Path(os.path.normpath(module.parent / name))
        if os.path.isabs(name) or module.is_relative_to(path):  # noqa: PTH117
            continue
        # Unlike Path's methods, these take a text that is too long for a name.
        if os.path.isfile(path):  # noqa: PTH113
            yield path
        elif node in in_paths and os.path.isdir(path):  # noqa: PTH112
            yield from files_in(path)
