"""The parts that the exam asks for: a class of pieces, a private test of a move, a private undo."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .._classes import Class, Member
from .._findings import Fault, Finding, Findings, failed, passed, unverified
from .._program import Program
from .._selection import simplified
from .faults import Faults


class _Private(NamedTuple):
    name: str
    what: str
    pattern: str
    """The names that such a method usually has."""
    shape: Callable[[Member], bool]
    lack: str


_MOVE_TEST = _Private(
    "is_possible",
    "test of whether a move is possible",
    # A list of legal moves, or a test of one square, is something else.
    r"^(?!has|any|get)(?!.*(moves|square|position)$).*(possible|feasible|legal|valid|allowed|can.*move|(test|check)move)",
    lambda method: bool(method.required) and method.returns in ("boolean", ""),
    "method that takes a move and gives true or false",
)
_UNDO = _Private(
    "undo",
    "undo of the last move",
    r"undo|unmake|unmove|revert|reverse|takeback|rollback|retract|restore",
    lambda method: True,
    "method",
)


def judge(program: Program, board: Class, names: Mapping[str, str]) -> Findings:
    """The checks of structure."""
    piece = names["ChessPiece"]
    if any(source.declares(piece) for source in program.project.sources):
        yield "piece_class", passed(f"They are of the class {piece}.", "structure")
    else:
        yield "piece_class", failed(Fault(Faults.NO_PIECE_CLASS, name=piece), weight="structure")
    yield "private_move_test", _privacy(board, _MOVE_TEST, names)
    yield "private_undo", _privacy(board, _UNDO, names)


def _privacy(board: Class, wanted: _Private, names: Mapping[str, str]) -> Finding:
    shaped = list(filter(wanted.shape, board.methods))
    found = board.named(names[wanted.name])
    if not found and names[wanted.name] == wanted.name:
        found = [method for method in shaped if re.search(wanted.pattern, simplified(method.name))]
    if private := next((method for method in found if method.access == "private"), None):
        return passed(f"{private} is private.", "structure")
    if found:
        fault = Fault(Faults.NOT_PRIVATE, method=found[0], access=found[0].access, what=wanted.what)
    elif any(method.access == "private" for method in shaped):
        doubt = Fault(Faults.METHOD_NOT_FOUND, what=wanted.what, name=wanted.name)
        return unverified(doubt, "structure")
    else:
        fault = Fault(
            Faults.NO_PRIVATE_METHOD, what=wanted.what, owner=board.name, lack=wanted.lack
        )
    return failed(fault, weight="structure")
