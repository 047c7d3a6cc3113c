"""Reads a set-up from an instructor's Python file."""

import runpy
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from boardwright._by_value import is_installed
from boardwright._paths import PathLike
from boardwright.errors import BoardwrightError

from ._needs import with_quoted
from ._options import existing


class SetupFile(NamedTuple):
    """What a file calls `setup`."""

    game: Any
    files: Sequence[Path]
    """The file, and then the modules beside it and the data that it needs."""


def read_setup(path: PathLike) -> SetupFile:
    """Run the file, which may import the modules beside it as a script may."""
    file = existing(path, "setup").resolve()
    names, modules = _run(file) if file.suffix == ".py" and file.is_file() else ({}, [])
    if "setup" not in names:
        raise BoardwrightError(
            f"setup must be a Python file with a line such as setup = bw.Game(rows=10), "
            f"and {str(path)!r} is not"
        )
    return SetupFile(names["setup"], with_quoted([file, *modules]))


def _run(file: Path) -> tuple[dict[str, Any], list[Path]]:
    known, folder = set(sys.modules), str(file.parent)
    sys.path.insert(0, folder)
    try:
        names = runpy.run_path(str(file))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        at = "".join([f", line {f.lineno}," for f in frames if f.filename == str(file)][-1:])
        cause = f"{type(error).__name__}: {error}"
        raise BoardwrightError(f"the set-up {file.name}{at} stopped with {cause}") from error
    finally:
        sys.path.remove(folder)
        # They are forgotten, so that an edit is seen, and another folder's are not taken for them.
        beside = {
            name: Path(source)
            for name in sorted(sys.modules.keys() - known)
            if (source := getattr(sys.modules[name], "__file__", None))
            and Path(source).is_relative_to(folder)
            and not is_installed(name)
        }
        for name in beside:
            del sys.modules[name]
    return names, [source for source in beside.values() if source.suffix == ".py"]
