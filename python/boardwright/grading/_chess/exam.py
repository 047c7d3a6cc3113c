"""Supplies what the exam gives the student: ``ChessPiece``, and the constants."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from .._classes import Class
from .._errors import UnverifiableError
from .._findings import Fault
from .._program import Program
from .._selection import Source
from .._workspace import Project
from .faults import Faults

# The exam gives no values. An answer may index an array by a colour, or return 0 for nobody, and
# no one choice allows both. No type is 0, which may stand for an empty square.
_TYPES = {"KING": 2, "QUEEN": 3, "BISHOP": 4, "KNIGHT": 5, "CASTLE": 6, "PAWN": 7}
_COLOURS = ({"BLACK": 0, "WHITE": 1}, {"BLACK": 20, "WHITE": 21})
_NAMES = (*_COLOURS[0], *_TYPES)
_PIECE_FILES = ("ChessPiece.java", "PieceFinder.java")


def supply(project: Project) -> Sequence[Project]:
    """The project with whichever of the two it uses and lacks."""
    sources = project.sources
    if not project.is_java:
        return [project]
    declared = any(source.declares("ChessPiece") for source in sources)
    needs_piece = not declared and any("ChessPiece" in source.words for source in sources)
    own = _own_values(sources)
    in_enums = {name for s in sources if "enum" in s.words for name in s.words}
    used = {name for source in sources for name in _NAMES if name in source.words}
    from_the_course = any(source.given and source.declares("ChessPiece") for source in sources)
    if not (needs_piece or from_the_course or used - own.keys() - in_enums):
        return [project]
    if needs_piece and (unread := [name for name, value in own.items() if value is None]):
        raise UnverifiableError(Fault(Faults.CONSTANT_NOT_READ, name=unread[0]))
    project = replace(project, sources=list(map(_importing_constants, sources)))
    pieces = [
        _ours(name, Path(__file__).with_name(name).read_text("utf-8")) for name in _PIECE_FILES
    ]
    return [
        project.with_supplied(
            [_constants(_beside(own, colours) | _beside(own, _TYPES)), *pieces * needs_piece]
        )
        for colours in _COLOURS[: 1 if "WHITE" in own else 2]
    ]


def supplied_piece(program: Program) -> Class | None:
    """Our ``ChessPiece``, if the program has it."""
    ours = any(s.given and s.path.name == _PIECE_FILES[1] for s in program.project.sources)
    return program.find("ChessPiece") if ours else None


def _own_values(sources: Sequence[Source]) -> dict[str, int | None]:
    """The constants that the student or the course has declared: None where one is no literal."""
    pattern = (
        rf"\b({'|'.join(_NAMES)}|ROOK)\s*=(?!=|\s*ChessPiece\.|"
        rf"\s*CASTLE\b)\s*((?:-?\d+|'.')(?=\s*[,;]))?"
    )
    found = {
        name: (ord(value[1]) if value[0] == "'" else int(value)) if value else None
        for source in reversed(sources)
        for name, value in re.findall(pattern, source.uncommented)
    }
    return {"CASTLE": found.pop("ROOK"), **found} if "ROOK" in found else found


def _beside(own: Mapping[str, int | None], usual: Mapping[str, int]) -> dict[str, int]:
    """The declared values, and for the other names the usual ones unless those are taken."""
    values = {name: value for name in usual if (value := own.get(name)) is not None}
    for name in (name for name in usual if name not in values):
        values[name] = next(n for n in itertools.count(usual[name]) if n not in values.values())
    return values


def _importing_constants(source: Source) -> Source:
    # Beside another such import, a name could become ambiguous.
    if source.words.isdisjoint(_NAMES) or re.search(r"import\s+static\s+(?!java)", source.text):
        return source
    return source.with_header("import static exam.ExamConstants.*;")


def _constants(values: Mapping[str, int]) -> Source:
    declarations = ", ".join(f"{name} = {value}" for name, value in values.items())
    return _ours(
        "ExamConstants.java",
        f"package exam; public interface ExamConstants {{ int {declarations}; }}",
    )


def _ours(name: str, text: str) -> Source:
    return Source(PurePosixPath(name), text, given=True)
