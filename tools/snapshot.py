"""Adds what is new in the public API to tests/api/snapshot.txt: `python tools/snapshot.py`.

Each line is one thing that users may rely on, so this never takes a line out.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import public_api
from boardwright.cli import _parser

SNAPSHOT = Path(__file__).parent.parent / "tests" / "api" / "snapshot.txt"


def kept() -> set[str]:
    """The lines of the snapshot."""
    return set(SNAPSHOT.read_text("utf-8").splitlines())


def current() -> set[str]:
    """The lines that hold for the installed package."""
    return {*_python(), *_command("boardwright", _parser()), *_plugin()}


def _python() -> Iterator[str]:
    described: dict[int, str] = {}
    for module in public_api.modules():
        for entry in public_api.entries(module):
            name = f"{module.__name__}.{entry.name}"
            first = described.setdefault(id(entry.value), name)
            yield from describe(name, entry) if first == name else [f"{name} is {first}"]


def describe(name: str, entry: public_api.Entry) -> Iterator[str]:
    """A line for the name, and one for each of its arguments, base classes and members."""
    yield f"{name} == {entry.value:d}" if isinstance(entry.value, int) else name
    for signature in entry.signatures:
        for place, parameter in enumerate(signature.parameters.values(), 1):
            is_keyword = parameter.kind is parameter.KEYWORD_ONLY
            yield f"{name}() {'keyword' if is_keyword else f'argument {place}'}: {parameter}"
    if isinstance(entry.value, type):
        for base in entry.value.__mro__[1:-1]:
            if base.__module__ == "builtins" or base in public_api.classes():
                yield f"{name} derives from {base.__name__}"
    for member in entry.members:
        yield from describe(f"{name}.{member.name}", member)


def _command(name: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    yield f"command {name}"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, command in action.choices.items():
                yield from _command(f"{name} {word}", command)
            continue
        for flag in action.option_strings or [action.dest.upper()]:
            yield f"command {name} {flag}"
            yield from (f"command {name} {flag} may be {choice}" for choice in action.choices or ())


def _plugin() -> Iterator[str]:
    """What pytest lists with the plugin and not without it."""
    patterns = {"option": r"^  (--[\w-]+)", "marker": r"^@pytest\.mark\.(.+?): "}
    patterns["fixture"] = r"^(\w+) -- "
    listings = {"option": "--help", "marker": "--markers", "fixture": "--fixtures"}
    for kind, listing in listings.items():
        texts = _pytest(listing, "-p", "pytest_boardwright"), _pytest(listing)
        every, usual = (set(re.findall(patterns[kind], text, re.MULTILINE)) for text in texts)
        yield from (f"pytest {kind} {name}" for name in every - usual)


def _pytest(*arguments: str) -> str:
    with tempfile.TemporaryDirectory() as empty:
        return subprocess.check_output(
            [sys.executable, "-m", "pytest", "--color=no", *arguments],
            cwd=empty,
            env=os.environ
            | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""},
            text=True,
        )


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(kept() | current())), "utf-8")
