"""Finds the class to grade among a submission's files, and tells copies from the real thing."""

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from ._files import Files, imported_words

_JAVA_NOISE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?',
    re.DOTALL,
)
_JAVA_TYPE = re.compile(r"(?<![.\w])(?:class|interface|enum|record)\s+(\w+)([^{;]{0,200})")
_PYTHON_CLASS = re.compile(r"^class\s+(\w+)([^:\n]*)", re.MULTILINE)
_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;")
_JAVA_METHOD = re.compile(r"\b(\w+)\s*\([^(){};]*\)[\w\s,.]{0,200}\{")
# The name of a method that has nothing in it but a placeholder.
_JAVA_STUB = re.compile(
    _JAVA_METHOD.pattern
    + r"\s*+(?:return\b\s*+(?:-?\d\w*|true|false|null)?\s*;|throw\s+new\s+\w+\(\s*\);)?\s*\}"
)
_PYTHON_REMARK = re.compile(r"#[^\n]*|(\"{3}|'{3}).*?(?:\1|\Z)", re.DOTALL)
_PYTHON_METHOD = re.compile(r"\bdef\s+(\w+)\(")
_PYTHON_LITERAL = r"""(?:-?\d+|True|False|None|'[^'\n]*'|"[^"\n]*")"""
_PYTHON_STUB = re.compile(
    _PYTHON_METHOD.pattern + r"[^()]*\)[^:\n]*:\s*+(?:(?:pass|\.{3}|raise NotImplemented.*|"
    rf"return\b[ \t]*+{_PYTHON_LITERAL}?)[ \t]*$|(?=def\b)|\Z)",
    re.MULTILINE,
)

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_SPARE = re.compile(r"old(er)?|bak|cop(y|ies)|(backup|starter|template)(s|code|files)?")


def simplified(name: str) -> str:
    """A name without case or underscores, so that Java's and Python's spellings are equal."""
    return name.replace("_", "").lower()


@dataclass(frozen=True)
class Source:
    """A source file, and what a glance at its text tells."""

    path: PurePosixPath
    text: str
    given: bool = False
    """Whether it is the course's or ours, and not the student's."""

    @functools.cached_property
    def _code(self) -> str:
        """The text with Java's comments and strings blanked, character for character."""
        if self.path.suffix != ".java":
            return self.text
        return _JAVA_NOISE.sub(lambda noise: " " * len(noise[0]), self.text)

    @property
    def uncommented(self) -> str:
        """Java's text without comments and strings. Characters in single quotes stay."""
        return _JAVA_NOISE.sub(lambda noise: noise[0] if noise[0][0] == "'" else " ", self.text)

    @functools.cached_property
    def classes(self) -> dict[str, list[str]]:
        """Each class that it declares, with the other words of the declaration."""
        pattern = _JAVA_TYPE if self.path.suffix == ".java" else _PYTHON_CLASS
        return {name: re.findall(r"\w+", rest) for name, rest in pattern.findall(self._code)}

    @functools.cached_property
    def words(self) -> frozenset[str]:
        """Every word of its code."""
        return frozenset(re.findall(r"\w+", self._code))

    @property
    def package(self) -> str:
        """Its Java package, if any."""
        found = _PACKAGE.match(self._code)
        return found[1] if found else ""

    @property
    def spare_words(self) -> int:
        """How many words of its path are like "old". A folder of all the copies may have one."""
        named = self.path.parent if self.declares(self.path.stem) else self.path
        return sum(bool(_SPARE.fullmatch(word.lower())) for word in _WORD.findall(str(named)))

    def uses_file(self, stem: str) -> bool:
        """Whether it seems to need the source file of that name."""
        if self.path.suffix == ".java":
            return stem in self.words
        return stem in self._imported

    @functools.cached_property
    def _imported(self) -> set[str]:
        return imported_words(self.text)

    def declares(self, name: str) -> bool:
        """Whether it declares the class, in any case."""
        return simplified(name) in map(simplified, self.classes)

    def mentions(self, name: str) -> bool:
        """Whether its code has the name, in any case."""
        return simplified(name) in map(simplified, self.words)

    @functools.cached_property
    def methods(self) -> frozenset[str]:
        """The simplified names of the methods that it has, and does not merely call."""
        found = re.findall(r"\b(?!return\b|new\b)\w+[ \t]+(\w+)\s*\(", self._code)
        return frozenset(map(simplified, found))

    def defines(self, method: str) -> bool:
        """Whether it has a method of that name, in any case."""
        return simplified(method) in self.methods

    def leaves_blank(self, method: str) -> bool:
        """Whether every method of that name is empty or returns a literal, as in starter code."""
        if self.path.suffix == ".java":
            code, patterns = self._code, (_JAVA_STUB, _JAVA_METHOD)
        else:
            code, patterns = _PYTHON_REMARK.sub("", self.text), (_PYTHON_STUB, _PYTHON_METHOD)
        stubs, methods = (
            list(map(simplified, pattern.findall(code))).count(simplified(method))
            for pattern in patterns
        )
        return 0 < stubs == methods

    def with_header(self, statement: str) -> "Source":
        """The file with a Java statement after its package. Line numbers stay as they are."""
        at = found.end() if (found := _PACKAGE.match(self._code)) else 0
        return Source(self.path, self.text[:at] + statement + self.text[at:], self.given)


def sources_of(files: Files) -> list[Source]:
    """A student's files."""
    return [Source(path, text) for path, text in files.items()]


def find_main_file(sources: Sequence[Source], name: str, method: str) -> Source | None:
    """The file with the main class. Where none declares it, one that names `method` stands in."""
    candidates = [source for source in sources if source.declares(name)]
    candidates = candidates or [s for s in sources if simplified(s.path.stem) == simplified(name)]
    candidates = candidates or [source for source in sources if source.mentions(method)]
    if not candidates and len(sources) == 1:
        candidates = list(sources)
    if len(candidates) < 2:
        return next(iter(candidates), None)
    return max(
        candidates,
        key=lambda s: (s.mentions(method), not s.leaves_blank(method), _preference(s, None)),
    )


def ranked(sources: Iterable[Source], main_file: Source | None = None) -> list[Source]:
    """The files in the main file's language. Of two that declare a class, the earlier counts."""
    order = sorted(sources, key=lambda s: (s is main_file, _preference(s, main_file)), reverse=True)
    return [source for source in order if source.path.suffix == order[0].path.suffix]


def _preference(source: Source, near: Source | None) -> tuple[object, ...]:
    """The nearest, no backup, named for its class, and the latest copy."""
    path = source.path
    shared = len(set(path.parents) & set(near.path.parents)) if near else 0
    stem = re.sub(r"(-\d+| ?\(\d+\))$", "", path.stem)
    return (
        shared,
        -source.spare_words,
        source.declares(stem),
        path.suffix == ".java",
        -len(path.parts),
        len(path.stem),
        len(source.words),
    )
