"""An instructor's `TurnGame` as the turn-by-turn judge sees it."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from boardwright._turns.rules import shown

from .._errors import UnverifiableError
from .._findings import Fault, Sketch, quoted
from .._protocol import Answer, call
from .board import MOST_TRIED, SAMPLED, TurnBoard
from .driver import Adapter
from .faults import InPlay
from .referee import Referee
from .survey import Survey

# A message has a greatest length, and its end matters most.
_MOVES_TOLD = 30


class TurnReferee(Referee[TurnBoard]):
    """The adapter and the game, side by side."""

    driver: Adapter

    def __init__(self, driver: Adapter, survey: Survey) -> None:
        self.driver = driver
        self._survey = survey
        winners = [method for method in driver.board.named("winner") if method.takes(0)][:1]
        self.questions = [call(method, "board") for method in winners]
        self.labels = list(map(str, winners))

    def new_board(self) -> TurnBoard:
        return TurnBoard(self._survey.game)

    def played(self, board: TurnBoard) -> list[str]:
        return board.line.moves.copy()

    def legal(self, board: TurnBoard, chance: random.Random | None) -> list[str]:
        return board.some(board.moves, SAMPLED if chance else MOST_TRIED)

    def illegal(self, board: TurnBoard, chance: random.Random | None) -> dict[str, str]:
        """Only moves that are written like those of the game, so that an adapter can read them."""
        if not self._survey.has_illegal_moves:
            return {}
        legal = set(board.moves)
        # Sometimes one fewer, so that refusals that each pass the turn do not always cancel out.
        most = (SAMPLED if chance else MOST_TRIED) - len(board.line.moves) // 2 % 2
        others = board.some([move for move in self._survey.moves if move not in legal], most)
        again = [move for move in board.line.moves[-2:] if move not in legal]
        return dict.fromkeys([*others, *again], "in play" if legal else "after the end")

    def play(self, board: TurnBoard, attempt: str) -> Fault | None:
        if board.make_move(attempt):
            return None
        if board.result is not None:
            return Fault(InPlay.MOVE_AFTER_THE_END, move=self.written(attempt))
        refusal = board.line.refusal(board.game, attempt)
        assert refusal is not None
        return Fault(InPlay.ILLEGAL_MOVE_PLAYED, move=self.written(attempt), reason=refusal.reason)

    def is_decided(self, board: TurnBoard) -> bool:
        return board.result is not None

    def ending_faults(
        self, board: TurnBoard, move: Answer, answers: Sequence[Answer]
    ) -> Iterator[tuple[str, Fault]]:
        result = board.result
        for question, answer in zip(self.labels, answers, strict=True):
            if mishap := answer.error:
                # An exception that is thrown on purpose is a fair way to say that it is too soon.
                if result is not None or not mishap.deliberate:
                    crash = Fault(InPlay.CRASH_ON_A_QUESTION, question=question, mishap=mishap)
                    yield "winner", crash
            elif (0 if answer.value is None else answer.value) != (result or 0):
                truth = f"player {result}" if result else "nobody"
                if not result:
                    truth = f"the game {'goes on' if result is None else 'is drawn'} and {truth}"
                told: dict[str, Any] = {
                    "question": question,
                    "answer": quoted(answer.value),
                    "truth": truth,
                }
                yield "winner", Fault(InPlay.WRONG_WINNER, meaning="", **told)

    def check_is_yes(self, answer: Answer) -> None:
        """An answer other than true may be a code or a message, whose meaning nobody has told."""
        if answer.value != 1:
            raise self._not_understood(answer)

    def check_answers(self) -> None:
        """Raise UnverifiableError if no first move gets a yes, and one gets what is not a no."""
        first = self.new_board().moves[:SAMPLED]
        odd = None
        for answer in (self.driver.attempt([move])[0] for move in first):
            if answer.value or answer.fatal:
                return
            if not answer.error and answer.value is not False:
                odd = answer
        if odd:
            raise self._not_understood(odd)

    def written(self, attempt: str) -> str:
        return shown(attempt)

    def recital(self, attempts: Sequence[str]) -> str:
        board = self.new_board()
        words = [
            shown(move) if board.make_move(move) else f"({shown(move)} is tried and refused)"
            for move in attempts
        ]
        if (more := len(words) - _MOVES_TOLD) > 1:
            words[_MOVES_TOLD // 2 : -_MOVES_TOLD // 2] = [f"{more} more moves"]
        when = f"After {', '.join(words)}" if words else "At the start"
        return f"{when}, with player {board.line.turn} to move" if board.result is None else when

    def sketch(self, board: TurnBoard, attempt: str | None) -> Sketch:
        caption = "" if attempt is None else f"Before the move {shown(attempt)}"
        return Sketch(board.as_game(), caption=caption)

    def _not_understood(self, answer: Answer) -> UnverifiableError:
        method = self.driver.method
        doubt = Fault(InPlay.ANSWER_NOT_UNDERSTOOD, method=method, answer=quoted(answer.value))
        return UnverifiableError(doubt)
