"""Picks the files that matter out of a submission, leaving drivers, copies and broken siblings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from ._files import Files

_JAVA_NOISE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?',
    re.DOTALL,
)
_JAVA_TYPE = re.compile(r"(?<![.\w])(?:class|interface|enum|record)\s+(\w+)")
_PYTHON_CLASS = re.compile(r"^class\s+(\w+)", re.MULTILINE)


def simplified(name: str) -> str:
    """A name without case or underscores, so that Java's and Python's spellings are equal."""
    return name.replace("_", "").lower()


@dataclass(frozen=True)
class _Source:
    path: PurePosixPath
    declares: frozenset[str]
    mentions: frozenset[str]

    @classmethod
    def scan(cls, path: PurePosixPath, text: str) -> "_Source":
        if path.suffix == ".java":
            text = _JAVA_NOISE.sub(" ", text)
        pattern = _JAVA_TYPE if path.suffix == ".java" else _PYTHON_CLASS
        return cls(path, frozenset(pattern.findall(text)), frozenset(re.findall(r"\w+", text)))


def select(files: Files, classes: Sequence[str], method: str) -> list[list[PurePosixPath]]:
    """Sets of files to try: those that define the classes, with and without what they mention.

    The first class leads. Where no file declares it, a file that names `method` stands in.
    """
    sources = [_Source.scan(path, text) for path, text in files.items()]
    leaders = _declaring(sources, classes[0])
    leaders = leaders or [s for s in sources if simplified(s.path.stem) == simplified(classes[0])]
    leaders = leaders or [s for s in sources if _names(s, method)]
    if not leaders and len(sources) == 1:
        leaders = sources
    if not leaders:
        return []
    leader = max(leaders, key=lambda s: (_names(s, method), _preference(s, classes[0], None)))
    sources = [source for source in sources if source.path.suffix == leader.path.suffix]
    chosen = [leader]

    def need(name: str, candidates: list[_Source]) -> None:
        if candidates and not any(source in chosen for source in candidates):
            chosen.append(max(candidates, key=lambda s: _preference(s, name, leader)))

    for name in classes[1:]:
        need(name, _declaring(sources, name))
    alone = [source.path for source in chosen]
    if leader.path.suffix == ".java":  # Python finds its own imports.
        declared = {name for source in sources for name in source.declares}
        for source in chosen:
            for name in sorted(source.mentions & declared):
                need(
                    name,
                    [s for s in sources if name in s.declares and _offers(s, name, chosen, files)],
                )
    # A mere word in common can draw in a broken sibling.
    return [[source.path for source in chosen], alone] if len(chosen) > len(alone) else [alone]


def declares(files: Files, name: str) -> bool:
    """Whether any of the files declares the class."""
    return bool(_declaring([_Source.scan(path, text) for path, text in files.items()], name))


def _offers(source: _Source, name: str, chosen: list[_Source], files: Files) -> bool:
    """Whether other files can use the type by its bare name: it is not nested in another."""
    if source in chosen or source.path.stem == name:
        return True
    code = _JAVA_NOISE.sub(" ", files[source.path])
    starts = (match.start() for match in _JAVA_TYPE.finditer(code) if match[1] == name)
    return any(code.count("{", 0, start) == code.count("}", 0, start) for start in starts)


def _declaring(sources: list[_Source], name: str) -> list[_Source]:
    return [s for s in sources if simplified(name) in map(simplified, s.declares)]


def _names(source: _Source, method: str) -> bool:
    return simplified(method) in map(simplified, source.mentions)


def _preference(source: _Source, name: str, near: _Source | None) -> tuple[object, ...]:
    """Of several files that declare a type: the nearest, the one named for it, the latest copy."""
    path = source.path
    shared = len(set(path.parents) & set(near.path.parents)) if near else 0
    stem = re.sub(r"(-\d+| ?\(\d+\))$", "", path.stem)
    spare = re.search(r"\b(old|backup|bak|copy|starter|template)\b", str(path).lower())
    named = simplified(stem) == simplified(name)
    return (
        shared,
        not spare,
        named,
        path.suffix == ".java",
        -len(path.parts),
        len(path.stem),
        len(source.mentions),
    )
