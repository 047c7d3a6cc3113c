"""Supplies what the exam gives the student: ``ChessPiece``, and the constants."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from .._classes import Class
from .._options import Options
from .._program import Program
from .._selection import Source
from .._workspace import Project

# The exam gives no values. An answer may index an array by a colour, or return 0 for nobody, and
# no one choice allows both. No type is 0, which may stand for an empty square.
_TYPES = {"KING": 2, "QUEEN": 3, "BISHOP": 4, "KNIGHT": 5, "CASTLE": 6, "PAWN": 7}
_COLOURS = ({"BLACK": 0, "WHITE": 1}, {"BLACK": 20, "WHITE": 21})
_NAMES = (*_COLOURS[0], *_TYPES)
_PIECE_FILES = ("ChessPiece.java", "PieceFinder.java")


def supply(project: Project, options: Options) -> Sequence[Project]:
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
    project = replace(project, sources=list(map(_importing_constants, sources)))
    pieces = [
        _ours(name, Path(__file__).with_name(name).read_text("utf-8")) for name in _PIECE_FILES
    ]
    return [
        project.with_supplied([_constants(colours | _TYPES | own), *pieces * needs_piece])
        for colours in _COLOURS[: 1 if "WHITE" in own else 2]
    ]


def supplied_piece(program: Program) -> Class | None:
    """Our ``ChessPiece``, if the program has it."""
    ours = any(s.given and s.path.name == _PIECE_FILES[1] for s in program.project.sources)
    return program.find("ChessPiece") if ours else None


def _own_values(sources: Sequence[Source]) -> dict[str, int]:
    """The constants that the student or the course has declared, which ours must agree with."""
    pattern = rf"\b({'|'.join(_NAMES)}|ROOK)\s*=\s*(-?\d+|'.')\s*[,;]"
    found = {
        name: ord(value[1]) if value[0] == "'" else int(value)
        for source in reversed(sources)
        for name, value in re.findall(pattern, source.text)
        if name in source.words
    }
    rook = found.pop("ROOK", None)
    return found if rook is None else {"CASTLE": rook} | found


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
