"""Makes an assignment's handout, and writes it without harming what the instructor has there."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path

from boardwright.errors import BoardwrightError

from ._files import is_clutter, is_source
from ._lists import listed
from ._options import Options
from ._rubric import Assignment
from ._writing import write_whole


def handout_of(assignment: Assignment, options: Options) -> dict[str, str]:
    """The text of each file, by its path."""
    if assignment.handout is None:
        raise no_handout(assignment.name)
    if options.adapter:
        raise BoardwrightError(
            "a handout has our own classes and methods, which an adapter for others would not fit"
        )
    return dict(assignment.handout(options))


def no_handout(name: str) -> BoardwrightError:
    """The error for an assignment of the instructor's own."""
    return BoardwrightError(
        f"there is no handout for {name!r}: boardwright has the task in words and a model answer "
        "only for knight, funky and chess"
    )


def write_handout(files: Mapping[str, str], out: Path, *, force: bool) -> list[Path]:
    """Write the files, and list them. Without `force`, one that differs stops them all."""
    texts = {out / name: text for name, text in sorted(files.items())}
    for path in texts:
        blocked = [p for p in path.parents if os.path.lexists(p) and not p.is_dir()]
        if blocked or path.is_dir():
            what = f"{blocked[0]} is not a folder" if blocked else "it is a folder"
            raise BoardwrightError(f"{path} cannot be written, as {what}")
    edited = [p for p, text in texts.items() if p.exists() and p.read_bytes() != text.encode()]
    if edited and not force:
        raise BoardwrightError(
            f"nothing was written, as {out} has other text in {_names(edited, out)}. "
            "Choose another folder, or give --force to overwrite"
        )
    for path, text in texts.items():
        write_whole(path, text)
    beside = (file for folder in {path.parent for path in texts} for file in folder.iterdir())
    if others := [
        p for p in beside if p not in texts and is_source(p.name) and not is_clutter(p.name)
    ]:
        warnings.warn(f"not of this handout, and left alone: {_names(others, out)}", stacklevel=2)
    return list(texts)


def _names(paths: list[Path], out: Path) -> str:
    return listed(sorted(path.relative_to(out).as_posix() for path in paths))
