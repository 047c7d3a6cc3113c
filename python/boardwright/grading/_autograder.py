"""Makes the zip from which Gradescope builds an autograder."""

import contextlib
import json
import os
import re
import shlex
import string
import tarfile
import tomllib
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

from boardwright.errors import BoardwrightError

from ._files import files_in
from ._graders import grader_for
from ._gradescope import ungraded_results
from ._harness import Harness
from ._scratch import Scratch
from ._setups import read_setup

# Of Gradescope's default image, Ubuntu 22.04: the newest that its own packages offer.
_PYTHON, _GLIBC = "3.11", 35
_WHEEL = re.compile(r"boardwright-[^-]+-cp3(\d+)-cp3\d+-(.*linux.*_x86_64)\.whl")
_SOURCE_FOLDERS = ("src", "python")

Members = dict[str, Path]


class _Script(string.Template):
    delimiter = "@@"


def make(assignment: str, options: Mapping[str, Any], package: Path, out: Path) -> list[str]:
    """Write the zip, and list the course's files in it. The options are as the command's are."""
    if out.is_dir() or out.resolve() == package.resolve():
        raise BoardwrightError(f"--out must name a zip to write, not {str(out)!r}")
    members, python = _package(package)
    target = f"/autograder/source/package/{'' if package.is_dir() else package.name}"
    grader, arguments = grader_for(assignment, options), [assignment]
    if isinstance(grader, Harness):
        arguments = [_packed("harness", grader.own_files, members)]
    arguments += _flags(options, members)
    values = {
        "python": python,
        "from_source": "false" if package.suffix == ".whl" else "true",
        "packages": shlex.join([target, *(["pytest"] if isinstance(grader, Harness) else ())]),
        "arguments": shlex.join(arguments),
        "ungraded": shlex.quote(json.dumps(ungraded_results("the grader did not finish."))),
    }
    with Scratch() as scratch:
        with zipfile.ZipFile(
            draft := scratch.path / "draft.zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
        ) as archive:
            for name in "setup.sh", "run_autograder":
                text = (resources.files(__package__) / "_scripts" / name).read_text("utf-8")
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o100755 << 16  # Unix, executable.
                archive.writestr(entry, _Script(text).substitute(values))
            for name, path in members.items():
                archive.write(path, name)
            course = [name for name in members if not name.startswith("package/")]
            archive.extractall(scratch.path, course)
        packed = {
            name: scratch.path / flag.partition("=")[2]
            for name in ("setup", "adapter")
            for flag in arguments
            if flag.startswith(f"--{name}=")
        }
        if "setup" in packed:
            _check_setup(packed["setup"], scratch.path)
        if isinstance(grader, Harness):
            _check_alone(Harness(scratch.path / arguments[0], packed), scratch.path)
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(draft.read_bytes())
    return course


def _packed(inner: str, files: Sequence[Path], members: Members) -> str:
    """Add files that must stay as they lie to one another. Gives the first one's name."""
    root = Path(os.path.commonpath([path.parent for path in files]))
    packed = {f"{inner}/{path.relative_to(root).as_posix()}": path for path in files}
    members |= packed
    return next(iter(packed))


def _check_setup(setup: Path, folder: Path) -> None:
    """Refuse a set-up that does not run from where it will be."""
    try:
        with contextlib.chdir(folder):
            read_setup(setup)
    except BoardwrightError as error:
        raise BoardwrightError(
            f"on Gradescope, {error}. Keep its modules beside it, and find its data from __file__"
        ) from error


def _check_alone(harness: Harness, folder: Path) -> None:
    """Refuse a harness that would not find its files on another machine."""
    if outside := [p for p in harness.own_files if not p.is_relative_to(folder)]:
        raise BoardwrightError(
            f"{harness.own_files[0].name} names {outside[0]} by a path that Gradescope will not "
            "have; give the path from the harness's own folder"
        )


def _flags(options: Mapping[str, Any], members: Members) -> Iterator[str]:
    """The options as `boardwright grade` takes them. The files that they name join `members`."""
    for name, value in options.items():
        if name in ("given", "adapter"):
            for number, path in enumerate(value if name == "given" else [value]):
                inner = f"{name}/{number}/{path.resolve().name if path.is_dir() else path.name}"
                files = _files_in(path, inner) if path.is_dir() else {inner: path}
                members |= files
                yield from [f"--{name}={inner}"] if files else []
        elif name == "setup":
            yield f"--setup={_packed(name, read_setup(value).files, members)}"
        elif name == "seeds":
            yield from ["--seeds", *map(str, value)]
        elif name == "hints":
            yield "--hints"
        elif isinstance(value, dict):
            flag = "name" if name == "names" else name
            yield from (f"--{flag}={key}={each}" for key, each in value.items())
        else:
            yield from (f"--{name}={each}" for each in (value if name == "without" else [value]))


def _files_in(folder: Path, inner: str) -> Members:
    return {f"{inner}/{path.relative_to(folder).as_posix()}": path for path in files_in(folder)}


def _package(path: Path) -> tuple[Members, str]:
    """The files to install boardwright from, and the version of Python that they need."""
    if path.is_dir() and _is_our_project(path / "pyproject.toml"):
        members = {f"package/{file.name}": file for file in path.glob("[!.]*") if file.is_file()}
        for folder in _SOURCE_FOLDERS:
            members |= _files_in(path / folder, f"package/{folder}")
        built = (".so", ".pyd", ".zip", ".whl")
        return {name: file for name, file in members.items() if file.suffix not in built}, _PYTHON
    if re.fullmatch(r"boardwright-.*\.tar\.gz", path.name) and tarfile.is_tarfile(path):
        return {f"package/{path.name}": path}, _PYTHON
    wheel = _WHEEL.fullmatch(path.name)
    if not (wheel and zipfile.is_zipfile(path)) or "musl" in wheel[2]:
        raise BoardwrightError(
            f"--package must be boardwright's wheel for Linux on x86-64, its .tar.gz or the folder "
            f"of its source, and {str(path)!r} is none of them"
        )
    glibc = min(map(int, re.findall(r"manylinux_2_(\d+)", wheel[2])), default=0)
    if (python := f"3.{wheel[1]}") != _PYTHON or glibc > _GLIBC:
        warnings.warn(
            f"Gradescope's default image has at most Python {_PYTHON} and glibc 2.{_GLIBC}, too "
            f"old for {path.name}. Choose a later image there, or give another wheel or the source",
            stacklevel=2,
        )
    return {f"package/{path.name}": path}, python


def _is_our_project(path: Path) -> bool:
    try:
        return bool(tomllib.loads(path.read_text("utf-8"))["project"]["name"] == "boardwright")
    except (OSError, ValueError, KeyError):
        return False
