"""Compares a submission's answers with the game's own, move by move."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from .._findings import Fault, Sketch
from .._protocol import Answer, Command
from .driver import Driver
from .faults import InPlay

OF_MOVES = ("accepts", "refuses", "refusal_changes_nothing")
"""The checks after whose faults the two boards may differ. Any other is about the ending."""


class Board(Protocol):
    """The game that referees, as far as it has been played."""

    def make_move(self, move: str, /) -> bool:
        """Make the move if it is legal, and say whether it was."""

    def copy(self) -> Self:
        """An independent copy."""


B = TypeVar("B", bound=Board)


class Disagreement(NamedTuple):
    """Moves that were tried, legal or not, after the last of which the submission is wrong."""

    check: str
    attempts: Sequence[str]
    fault: Fault

    @property
    def key(self) -> tuple[str, object]:
        """Two with the same key are told as one."""
        return self.check, self.fault.kind


class Referee(ABC, Generic[B]):
    """The submission and the game, side by side. A subclass has all that depends on the game."""

    driver: Driver
    questions: Sequence[Command]
    """What to ask after each move."""
    labels: Sequence[str]
    """What the student calls those questions."""

    @abstractmethod
    def new_board(self) -> B:
        """The opening position."""

    @abstractmethod
    def played(self, board: B) -> list[str]:
        """The moves that have been made on it."""

    @abstractmethod
    def legal(self, board: B, chance: random.Random | None) -> list[str]:
        """Moves to play. With `chance`, only a few."""

    @abstractmethod
    def illegal(self, board: B, chance: random.Random | None) -> dict[str, str]:
        """Moves to refuse, each with its sort. With `chance`, only a few."""

    @abstractmethod
    def play(self, board: B, attempt: str) -> Fault | None:
        """Make the move. If it is illegal, give instead the fault that it would be to play it."""

    @abstractmethod
    def is_decided(self, board: B) -> bool:
        """Whether the game has an ending that the submission must report."""

    @abstractmethod
    def ending_faults(
        self, board: B, move: Answer, answers: Sequence[Answer]
    ) -> Iterator[tuple[str, Fault]]:
        """The check that the answers to `questions` fail, if any, and why."""

    @abstractmethod
    def check_is_yes(self, answer: Answer) -> None:
        """Raise UnverifiableError if this answer to an illegal move may be a way of refusing it."""

    @abstractmethod
    def written(self, attempt: str) -> str:
        """A move as a student reads it."""

    @abstractmethod
    def recital(self, attempts: Sequence[str]) -> str:
        """The start of a sentence that says what has been tried, such as "After ..."."""

    @abstractmethod
    def sketch(self, board: B, attempt: str | None) -> Sketch:
        """A picture of the board, and of the move that is tried on it."""

    def is_set(self, attempts: Sequence[str]) -> bool:
        """Whether the course has set all these moves, so that they may be tried."""
        return True

    def may_raise(self, attempt: str) -> bool:
        """Whether any exception is a fair way to refuse this move."""
        return False

    def board_after(self, attempts: Sequence[str]) -> B:
        """The position that the legal ones of these moves lead to."""
        board = self.new_board()
        for attempt in attempts:
            board.make_move(attempt)
        return board

    def commands(self, move: str) -> list[list[Command]]:
        """A move and the questions after it, as groups for `Program.run_each`."""
        return [self.driver.commands(move), *([command] for command in self.questions)]

    def replay(
        self,
        attempts: Sequence[str],
        setup: Sequence[Command] | None = None,
        *,
        asking: bool = True,
    ) -> list[Disagreement]:
        """Try the moves on a new board, as far as the first that is wrongly played or refused.

        Unless it is `asking`, the questions come only after the last move.
        """
        turns = [
            self.commands(move)[: None if asking or number == len(attempts) else 1]
            for number, move in enumerate(attempts, 1)
        ]
        first = self.driver.new_game if setup is None else setup
        answers = iter(
            self.driver.program.run_each([first, *(group for turn in turns for group in turn)])
        )
        if mishap := next(answers).error:
            return [Disagreement("accepts", (), Fault(InPlay.CRASH_ON_A_NEW_BOARD, mishap=mishap))]
        board, found = self.new_board(), []
        for number, turn in enumerate(turns, 1):
            wrong = list(self.judge(board, attempts[:number], [next(answers) for _ in turn]))
            found += wrong
            if any(
                each.check in OF_MOVES or (each.fault.mishap and each.fault.mishap.fatal)
                for each in wrong
            ):
                break
        return found

    def judge(
        self, board: B, attempts: Sequence[str], answers: Sequence[Answer]
    ) -> Iterator[Disagreement]:
        """Make the last attempt on the referee's board if it is legal, and compare."""
        for check, fault in self._faults(board, attempts[-1], answers[0], answers[1:]):
            yield Disagreement(check, list(attempts), fault)

    def _faults(
        self, board: B, attempt: str, answer: Answer, endings: Sequence[Answer]
    ) -> Iterator[tuple[str, Fault]]:
        accepted, foul = self.driver.accepted(answer), self.play(board, attempt)
        if accepted is None and (answer.fatal or not self.may_raise(attempt)):
            move, legality = self.written(attempt), "illegal" if foul else "legal"
            crash = Fault(InPlay.CRASH_ON_A_MOVE, move=move, legality=legality, mishap=answer.error)
            yield "refuses" if foul else "accepts", crash
        elif foul and accepted:
            self.check_is_yes(answer)
            yield "refuses", foul
        elif not foul and not accepted:
            move, how = self.written(attempt), f": it {answer.error}" if answer.error else ""
            yield (
                "accepts",
                Fault(InPlay.LEGAL_MOVE_REFUSED, move=move, how=how, mishap=answer.error),
            )
        elif not foul and len(endings) == len(self.questions):
            yield from self.ending_faults(board, answer, endings)
