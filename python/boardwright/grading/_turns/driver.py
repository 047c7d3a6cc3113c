"""Plays moves on a submission's board, which is kept in the slot "board"."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from .._classes import Class, Member
from .._errors import UnverifiableError
from .._findings import Fault, General
from .._program import Program
from .._protocol import RESTART, Answer, Command, call


@dataclass(frozen=True)
class Driver(ABC):
    """One way to start a game and make a move."""

    program: Program
    board: Class
    setup: Sequence[Command]

    @property
    def new_game(self) -> list[Command]:
        """The commands that start a game, as if it were the first."""
        return [RESTART, *self.setup]

    @abstractmethod
    def commands(self, move: str) -> list[Command]:
        """The commands that try a move. The last one answers."""

    def accepted(self, answer: Answer) -> bool | None:
        """Whether the move was played. None if the call failed, and not as a way of refusing."""
        if answer.error:
            return False if answer.error.deliberate else None
        return bool(answer.value)

    def attempt(self, moves: Sequence[str]) -> list[Answer]:
        """The answers to these moves on a new board."""
        made, *answers = self.program.run_each([self.new_game, *map(self.commands, moves)])
        return [made] * len(moves) if made.error else answers

    def plays(self, moves: Sequence[str]) -> bool:
        """Whether it accepts all these moves on a new board."""
        return all(map(self.accepted, self.attempt(moves)))


@dataclass(frozen=True)
class Adapter(Driver):
    """An instructor's adapter, which takes each move as the game writes it."""

    method: Member

    @classmethod
    def of(cls, program: Program) -> "Adapter":
        """The one that has been compiled with the submission."""
        board = program.find("Adapter")
        assert board is not None
        constructor = next((c for c in board.constructors if not c.required), None)
        method = next((m for m in board.named("make_move") if m.takes(1)), None)
        if not (constructor and method):
            problem = "Adapter needs a constructor that takes nothing, and makeMove(String)"
            raise UnverifiableError(Fault(General.GIVEN_DOES_NOT_FIT, problem=problem))
        return cls(program, board, [call(constructor, keep="board")], method)

    def commands(self, move: str) -> list[Command]:
        """The one call."""
        return [call(self.method, "board", [move])]
