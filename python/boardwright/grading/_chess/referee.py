"""Chess as the turn-by-turn judge sees it."""

import random
from collections.abc import Iterator, Sequence

from boardwright._native import ChessBoard
from boardwright.errors import IllegalMoveError

from .._findings import Fault, Sketch
from .._options import Options
from .._protocol import Answer
from .._turns.faults import InPlay
from .._turns.referee import Referee
from .attempts import SQUARES, Attempts
from .driver import ChessDriver, not_driven
from .endings import Endings


class ChessReferee(Referee[ChessBoard]):
    """The submission and the engine, side by side."""

    driver: ChessDriver

    def __init__(self, driver: ChessDriver, options: Options) -> None:
        self.driver = driver
        self.rules = options.rules
        self.attempts = Attempts(driver, options.without)
        self.endings = endings = Endings(driver, options.names)
        self.questions = endings.commands
        self.labels = [each.question.label for each in (endings.mate, endings.winner) if each]

    def new_board(self) -> ChessBoard:
        return ChessBoard(rules=self.rules)

    def played(self, board: ChessBoard) -> list[str]:
        return [move.uci() for move in board.history]

    def legal(self, board: ChessBoard, chance: random.Random | None) -> list[str]:
        return self.attempts.legal(board, chance)

    def illegal(self, board: ChessBoard, chance: random.Random | None) -> dict[str, str]:
        return self.attempts.illegal(board, chance)

    def play(self, board: ChessBoard, attempt: str) -> Fault | None:
        reason = _refusal(board, attempt)
        if reason is None:
            return None
        return Fault(InPlay.ILLEGAL_MOVE_PLAYED, move=self.written(attempt), reason=reason)

    def is_decided(self, board: ChessBoard) -> bool:
        return board.is_checkmate()

    def ending_faults(
        self, board: ChessBoard, move: Answer, answers: Sequence[Answer]
    ) -> Iterator[tuple[str, Fault]]:
        if self.attempts.ending_is_set(board):
            yield from self.endings.faults(board, move, answers)

    def check_is_yes(self, answer: Answer) -> None:
        """An answer other than true, and other than that to 1. e4, could be a way of refusing."""
        driver = self.driver
        if answer.value is not True and answer.value != driver.attempt(["e2e4"])[0].value:
            cause = f"it cannot tell what {driver.notation.method} means by {answer.value!r}"
            raise not_driven(driver.program, driver.board.name, cause)

    def written(self, attempt: str) -> str:
        """Such as "e2-e4" or "b7-a8=Q"."""
        return f"{attempt[:2]}-{attempt[2:4]}={attempt[4:].upper()}".removesuffix("=")

    def recital(self, attempts: Sequence[str]) -> str:
        board, words = self.new_board(), []
        for attempt in attempts:
            plies, spoken = len(board.history), self.written(attempt)
            if board.make_move(attempt):
                words.append(spoken if plies % 2 else f"{plies // 2 + 1}. {spoken}")
            else:
                words.append(f"({spoken} is tried and refused)")
        return f"After {' '.join(words)}" if words else "In the opening position"

    def sketch(self, board: ChessBoard, attempt: str | None) -> Sketch:
        if attempt is None:
            return Sketch(board)
        ends = (end for end in (attempt[:2], attempt[2:4]) if end in SQUARES)
        squares = [(8 - int(end[1]), ord(end[0]) - ord("a")) for end in ends]
        return Sketch(board, squares, f"The move {self.written(attempt)}")

    def is_set(self, attempts: Sequence[str]) -> bool:
        """They must also keep to turns, if the submission leaves that to its caller."""
        board = self.new_board()
        for attempt in attempts:
            piece = board.piece_at(attempt[:2])
            in_turn = self.driver.keeps_turns or piece is None or piece.colour == board.turn
            nameable = piece is not None or not self.driver.notation.needs_piece
            if not (in_turn and nameable and self.attempts.allows(board, attempt)):
                return False
            board.make_move(attempt)
        return True

    def may_raise(self, attempt: str) -> bool:
        """It is for a square that does not exist."""
        return attempt[2:4] not in SQUARES


def _refusal(board: ChessBoard, attempt: str) -> str | None:
    """Why the engine refuses the move. If it does not, the move is made."""
    if attempt[2:4] not in SQUARES:
        return "that is off the board"
    try:
        board.push(attempt)
    except IllegalMoveError as error:
        return error.reason
    return None
