"""Compares a submission's answers with the engine's, move by move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardwright._native import ChessBoard
from boardwright.errors import IllegalMoveError

from .._findings import Fault
from .._protocol import Answer, Command
from .attempts import SQUARES, Attempts
from .driver import Driver, not_driven
from .endings import Endings
from .faults import Faults

ABOUT_ENDINGS = ("checkmate", "winner")


class Disagreement(NamedTuple):
    """Moves that were tried, legal or not, after the last of which the submission is wrong."""

    check: str
    attempts: Sequence[str]
    fault: Fault

    @property
    def key(self) -> tuple[str, object]:
        """Two with the same key are told as one."""
        return self.check, self.fault.kind


class Referee(NamedTuple):
    """The submission and the engine, side by side."""

    driver: Driver
    endings: Endings
    attempts: Attempts
    rules: str

    def commands(self, move: str) -> list[list[Command]]:
        """A move and the questions after it, as groups for `Program.run_each`."""
        return [self.driver.commands(move), *([command] for command in self.endings.commands)]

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
            return [Disagreement("accepts", (), Fault(Faults.CRASH_ON_A_NEW_BOARD, mishap=mishap))]
        board, found = ChessBoard(rules=self.rules), []
        for number, turn in enumerate(turns, 1):
            wrong = list(self.judge(board, attempts[:number], [next(answers) for _ in turn]))
            found += wrong
            if any(
                each.check not in ABOUT_ENDINGS or (each.fault.mishap and each.fault.mishap.fatal)
                for each in wrong
            ):
                break
        return found

    def judge(
        self, board: ChessBoard, attempts: Sequence[str], answers: Sequence[Answer]
    ) -> Iterator[Disagreement]:
        """Make the last attempt on the engine's board if it is legal, and compare."""
        for check, fault in self._faults(board, attempts[-1], answers[0], answers[1:]):
            yield Disagreement(check, list(attempts), fault)

    def _faults(
        self, board: ChessBoard, attempt: str, answer: Answer, endings: Sequence[Answer]
    ) -> Iterator[tuple[str, Fault]]:
        accepted, move = self.driver.accepted(answer), written(attempt)
        reason = _refusal(board, attempt)
        # Any exception is a fair answer to a square that does not exist.
        if accepted is None and (attempt[2:4] in SQUARES or answer.fatal):
            legality = "illegal" if reason else "legal"
            crash = Fault(Faults.CRASH_ON_A_MOVE, move=move, legality=legality, mishap=answer.error)
            yield "refuses" if reason else "accepts", crash
        elif reason and accepted:
            self._check_is_yes(answer)
            yield "refuses", Fault(Faults.ILLEGAL_MOVE_PLAYED, move=move, reason=reason)
        elif not reason and not accepted:
            how = f": it {answer.error}" if answer.error else ""
            yield (
                "accepts",
                Fault(Faults.LEGAL_MOVE_REFUSED, move=move, how=how, mishap=answer.error),
            )
        elif (
            not reason
            and len(endings) == len(self.endings.commands)
            and self.attempts.ending_is_set(board)
        ):
            yield from self.endings.faults(board, answer, endings)

    def _check_is_yes(self, answer: Answer) -> None:
        """An answer other than true, and other than that to 1. e4, could be a way of refusing."""
        driver = self.driver
        if answer.value is not True and answer.value != driver.attempt(["e2e4"])[0].value:
            cause = f"it cannot tell what {driver.notation.method} means by {answer.value!r}"
            raise not_driven(driver.program, driver.board.name, cause)


def written(attempt: str) -> str:
    """A move as a student reads it, such as "e2-e4" or "b7-a8=Q"."""
    return f"{attempt[:2]}-{attempt[2:4]}={attempt[4:].upper()}".removesuffix("=")


def _refusal(board: ChessBoard, attempt: str) -> str | None:
    """Why the engine refuses the move. If it does not, the move is made."""
    if attempt[2:4] not in SQUARES:
        return "that is off the board"
    try:
        board.push(attempt)
    except IllegalMoveError as error:
        return error.reason
    return None
