"""The parts that the exam asks for: a class of pieces, a private test of a move, a private undo."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .._classes import Class, Member
from .._findings import Fault, Finding, Findings, failed, passed, unverified
from .._program import Program
from .._protocol import call
from .._selection import simplified
from .driver import ChessDriver
from .faults import Faults
from .notation import notations


class _Private(NamedTuple):
    name: str
    what: str
    pattern: str
    """The names that such a method usually has."""
    shape: Callable[[Member], bool]
    lack: str
    acts_so: Callable[[ChessDriver, Member], bool]
    """Whether a method is seen to do the job, whatever its name."""


def _tests_moves(driver: ChessDriver, method: Member) -> bool:
    """It allows two moves of one side, the first of them twice, and forbids two others."""
    program, truth = driver.program, {"e2e4": True, "g1f3": True, "e2e5": False, "a1a5": False}
    moves = [*truth, "e2e4"]
    return any(
        [a.value for a in ChessDriver(program, driver.board, driver.setup, way).attempt(moves)]
        == [truth[m] for m in moves]
        for way in notations(program, driver.board, method)
        if not way.needs_more
    )


def _undoes(driver: ChessDriver, method: Member) -> bool:
    """After 1. Nf3 a6 2. Ne5 it puts the knight back on f3, with or without the turn."""
    played = [
        driver.new_game,
        *map(driver.commands, ("g1f3", "a7a6", "f3e5")),
        [call(method, "board")],
    ]
    return not method.required and any(
        all(
            map(
                driver.accepted,
                driver.program.run_each([*played, *map(driver.commands, then)])[len(played) :],
            )
        )
        for then in (["f3h4"], ["h7h6", "f3h4"])
    )


_MOVE_TEST = _Private(
    "is_possible",
    "test of whether a move is possible",
    # A list of legal moves, or a test of one square, is something else.
    r"^(?!has|any|get)(?!.*(moves|square|position|coord.*|bounds|row|col|column|index)$).*(possible|feasible|legal|valid|allowed|can.*move|can(play|do|go)$|(test|check)move)",
    lambda method: bool(method.required) and method.returns in ("boolean", ""),
    "method that takes a move and gives true or false",
    _tests_moves,
)
_UNDO = _Private(
    "undo",
    "undo of the last move",
    r"undo|unmake|unmove|revert|reverse|takeback|rollback|retract|restore",
    lambda method: True,
    "method",
    _undoes,
)


def judge(
    program: Program, board: Class, names: Mapping[str, str], driver: ChessDriver | None = None
) -> Findings:
    """The checks of structure. With a driver, methods are also found by what they do."""
    piece = names["ChessPiece"]
    if any(source.declares(piece) for source in program.project.sources):
        yield "piece_class", passed(f"They are of the class {piece}.", "structure")
    else:
        yield "piece_class", failed(Fault(Faults.NO_PIECE_CLASS, name=piece), weight="structure")
    yield "private_move_test", _privacy(board, _MOVE_TEST, names, driver)
    yield "private_undo", _privacy(board, _UNDO, names, driver)


def _privacy(
    board: Class, wanted: _Private, names: Mapping[str, str], driver: ChessDriver | None
) -> Finding:
    shaped = list(filter(wanted.shape, board.methods))
    hidden = [method for method in shaped if method.access == "private"]
    found = board.named(names[wanted.name])
    if not found:
        likely = [m for m in shaped if re.search(wanted.pattern, simplified(m.name))]
        found = [method for method in likely if method in hidden]
        found = found or [method for method in shaped if driver and wanted.acts_so(driver, method)]
        # A name alone fails a method only where no private one could be doing the job.
        found = found or ([] if hidden else likely)
    if private := next((method for method in found if method.access == "private"), None):
        return passed(f"{private} is private.", "structure")
    if found:
        fault = Fault(Faults.NOT_PRIVATE, method=found[0], access=found[0].access, what=wanted.what)
    elif hidden:
        doubt = Fault(Faults.METHOD_NOT_FOUND, what=wanted.what, name=wanted.name)
        return unverified(doubt, "structure")
    else:
        fault = Fault(
            Faults.NO_PRIVATE_METHOD, what=wanted.what, owner=board.name, lack=wanted.lack
        )
    return failed(fault, weight="structure")
