"""Hands chess moves to a submission's board, in the form that it takes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .._classes import Member
from .._errors import UnverifiableError
from .._findings import Fault
from .._program import Program
from .._protocol import Answer, Command, call
from .._turns.driver import Driver
from .faults import Faults
from .notation import Notation

PROMOTIONS = "qrbn"
_JAVA_ADAPTER = """\
public class Adapter {{
    private final {board} board = new {board}();

    // The move is like "e2e4", or "e7e8q" for a promotion. Say whether it was played.
    public boolean makeMove(String move) {{ return ...; }}

    public boolean isCheckmate() {{ return ...; }}

    // 0 for nobody, 1 for White, 2 for Black.
    public int winner() {{ return ...; }}
}}"""
_PYTHON_ADAPTER = """\
from {module} import {board}


class Adapter:
    def __init__(self):
        self.board = {board}()

    def make_move(self, move):  # Like "e2e4", or "e7e8q". Say whether it was played.
        return ...

    def is_checkmate(self):
        return ...

    def winner(self):  # 0 for nobody, 1 for White, 2 for Black.
        return ..."""


@dataclass(frozen=True)
class ChessDriver(Driver):
    """One way to start a game and make a move."""

    notation: Notation
    promotions: str = "q"
    """The pieces that a pawn can be asked to become; none if there is no telling how."""
    promoter: Member | None = None
    """The method that takes a promotion's piece as a further argument."""
    pieces: Mapping[str, Any] = field(default_factory=dict)
    """The submission's word for each of those pieces."""
    silent: bool = False
    """Whether it returns nothing for a move that is played, and refuses by an exception."""
    adapted: bool = False
    keeps_turns: bool = True
    _commands: dict[str, list[Command]] = field(default_factory=dict, init=False)

    def commands(self, move: str) -> list[Command]:
        """The commands that try a move such as "e2e4" or "b7a8q". The last one answers."""
        if move not in self._commands:
            before, arguments = self.notation.build(move[:2], move[2:4])
            method, piece = self.notation.method, move[4:]
            if piece and self.promoter:
                method, arguments = self.promoter, [*arguments, self.pieces[piece]]
            elif piece and self.pieces:
                arguments = [arguments[0] + self.pieces[piece]]
            elif len(method.required) > len(arguments):
                arguments = [*arguments, self.pieces.get("q")]
            self._commands[move] = [*before, call(method, "board", arguments, observe="output")]
        return self._commands[move]

    def accepted(self, answer: Answer) -> bool | None:
        """A silent method has played the move unless it raises."""
        return (self.silent and not answer.error) or super().accepted(answer)


def needs_adapter(program: Program, board: str, kind: Faults, **evidence: Any) -> Fault:
    """A doubt whose advice is an adapter to fill in."""
    form = _JAVA_ADAPTER if program.is_java else _PYTHON_ADAPTER
    main_file = program.project.main_file.path
    adapter = form.format(board=board, module=main_file.stem)
    file = "Adapter.java" if program.is_java else "adapter.py"
    return Fault(kind, file=file, adapter=adapter, **evidence)


def not_driven(program: Program, board: str, cause: str) -> UnverifiableError:
    """The error for a board that the grader cannot play on."""
    return UnverifiableError(needs_adapter(program, board, Faults.BOARD_NOT_DRIVEN, cause=cause))
