"""Writes docs/api.md from the docstrings: `python tools/reference.py`."""

import enum
import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import public_api
from public_api import Entry

PAGE = Path(__file__).parent.parent / "docs" / "api.md"

INTRODUCTION = """\
# API reference

Every public name, with its docstring. Later releases keep them all, and whatever is not here is
private. A class that is shown without arguments is made only by the package. The commands are in
[Command line](cli.md), the pytest plugin is in [Harnesses](harnesses.md), and how large an argument
may be is in [Limits](limits.md).

<!-- Change the docstrings, not this page, and then run `python tools/reference.py`. -->"""


def page() -> str:
    """The whole text."""
    blocks, links, homes = [], [], {}
    for module in public_api.modules():
        title = module.__name__
        links.append(f"[`{title}`](#{title.replace('.', '')})")
        blocks += [f"## `{title}`", _prose(inspect.cleandoc(module.__doc__))]
        values, repeats, sections = [], [], []
        for entry in public_api.entries(module):
            if homes.setdefault(entry.name, title) != title:
                repeats.append(f"`{entry.name}`")
            elif entry.doc is None:
                values.append(_value(entry))
            else:
                sections += _section(entry)
        blocks += [f"Values: {', '.join(values)}."] if values else []
        blocks += [f"Also here, and described above: {', '.join(repeats)}."] if repeats else []
        blocks += sections
    return "\n\n".join([INTRODUCTION, " · ".join(links), *blocks]) + "\n"


def _section(entry: Entry) -> Iterator[str]:
    yield f"### `{entry.name}`"
    if entry.signatures:
        yield _calls(entry)
    yield _prose(entry.doc)
    members = [member for member in entry.members if not member.name.startswith("_")]
    if bases := [b for b in getattr(entry.value, "__bases__", ()) if b in public_api.classes()]:
        yield f"A subclass of `{bases[0].__name__}`."
    if plain := [_value(member) for member in members if member.doc is None]:
        yield f"Attributes: {', '.join(plain)}."
    if items := [_item(member) for member in members if member.doc is not None]:
        yield "\n".join(items)


def _value(entry: Entry) -> str:
    if isinstance(entry.value, enum.Enum):
        return f"`{entry.name}` (a `{type(entry.value).__name__}`)"
    is_shown = isinstance(entry.value, int | tuple)
    return f"`{entry.name} = {entry.value}`" if is_shown else f"`{entry.name}`"


def _item(member: Entry) -> str:
    return f"- {_calls(member)}: {textwrap.indent(_prose(member.doc), '  ').lstrip()}"


def _calls(entry: Entry) -> str:
    calls = [re.sub(r"<\w+\.(\w+): \d+>", r"\1", str(each)) for each in entry.signatures]
    return " or ".join(f"`{entry.name}{call}`" for call in calls or [""])


def _prose(doc: str) -> str:
    """A docstring as Markdown, with its examples fenced so that the tests run them."""
    paragraphs = doc.split("\n\n")
    fenced = (f"```pycon\n{each}\n```" if each.startswith(">>>") else each for each in paragraphs)
    return "\n\n".join(fenced)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
