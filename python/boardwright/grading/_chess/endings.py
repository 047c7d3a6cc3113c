"""Learns how a submission's board tells a checkmate and the winner, and then holds it to that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from boardwright._native import ChessBoard
from boardwright.constants import WHITE

from .._findings import Fault, quoted
from .._protocol import Answer, Command
from .._turns.faults import InPlay
from . import lines
from .driver import ChessDriver
from .faults import Faults
from .questions import ABOUT_MATE, ABOUT_WINNER, Opaque, Question, constants, questions

Reply = tuple[Any, ...]
_OTHER = {"White": "Black", "Black": "White"}
_CALIBRATION_GAMES = {
    "quiet": ("e4", "e4 e5"),
    "check": ("e4 f6 Qh5+", "e4 e5 Qh5 Nc6 Qxf7+", "f3 e6 a3 Qh4+"),
    "White": (lines.WHITE_MATES, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"),
    "Black": (lines.BLACK_MATES, "a3 e5 a4 Bc5 a5 Qh4 a6 Qxf2#"),
}


class Calibration(NamedTuple):
    """A question, and its replies after those `_CALIBRATION_GAMES` that the board could play."""

    question: Question
    replies: Mapping[str, set[Reply]]

    @property
    def mates(self) -> set[Reply]:
        """The replies that it gives after a checkmate, and never in a quiet position."""
        return (self.replies["White"] | self.replies["Black"]) - self.replies["quiet"]

    @property
    def is_boolean(self) -> bool:
        """Whether it answers with true and false alone."""
        return all(isinstance(v, bool) for each in self.replies.values() for r in each for v in r)

    @property
    def tells_mate(self) -> bool:
        """Whether it is the test for checkmate, by its declaration or by what it is seen to do."""
        question, replies = self.question, self.replies
        if question.declared and question.about(ABOUT_MATE) and self.is_boolean:
            return True
        steady = len(replies["White"] & self.mates) <= 1 and len(replies["Black"] & self.mates) <= 1
        flawless = all(
            replies[who] and replies[who] <= self.mates - replies["check"] for who in _OTHER
        )
        return steady and (
            flawless or bool(self.mates and question.name and len(replies["quiet"]) == 1)
        )

    @property
    def tells_sides_apart(self) -> bool:
        """Whether its replies differ with the side that has won."""
        white, black = self.replies["White"], self.replies["Black"]
        return bool(white and black) and white.isdisjoint(black)


class Endings:
    """The submission's checkmate test and winner, where they could be confirmed."""

    def __init__(self, driver: ChessDriver, names: Mapping[str, str]) -> None:
        self._driver = driver
        self._constants = {name.title(): value for name, value in constants(driver).items()}
        if driver.adapted:
            self._constants = {"White": 1, "Black": 2}
        asked = questions(driver, names)
        calibrations = (
            self._calibrate(q, ()) for q in asked if q.about(ABOUT_MATE) or not driver.adapted
        )
        self.mate = next((each for each in calibrations if each.tells_mate), None)
        self.winner = self._find_winner(asked)
        self.commands = list(self._commands())
        """What to ask after each move."""

    def faults(
        self, board: ChessBoard, move: Answer, answers: Sequence[Answer]
    ) -> Iterator[tuple[str, Fault]]:
        """The check that the answers to `commands` fail, if any, and why."""
        count = len(self.mate.question.commands) if self.mate else 0
        own = answers[:count] if self.winner is self.mate else answers[count:]
        for check, calibration, given in (
            ("checkmate", self.mate, answers[:count]),
            ("winner", self.winner, own),
        ):
            if calibration is None:
                continue
            question = calibration.question
            mishap = next((answer.error for answer in given if answer.error), None)
            # To ask for the winner too soon may fairly raise an exception.
            if mishap and (mishap.fatal or check == "checkmate" or board.is_checkmate()):
                yield (
                    check,
                    Fault(InPlay.CRASH_ON_A_QUESTION, question=question.label, mishap=mishap),
                )
                return
            if mishap and mishap.deliberate and self._driver.adapted:
                continue
            judge = self._mate_fault if check == "checkmate" else self._winner_fault
            if fault := judge(calibration, board, question.reply(move, given)):
                yield check, fault
                return  # A winner that follows from a wrong checkmate is the same fault.

    def _commands(self) -> Iterator[Command]:
        yield from self.mate.question.commands if self.mate else ()
        yield from (
            self.winner.question.commands if self.winner and self.winner is not self.mate else ()
        )

    def _calibrate(self, question: Question, first: Sequence[Command]) -> Calibration:
        """`first` is asked before it: a winner may be known only after the test for checkmate."""
        driver = self._driver
        replies: dict[str, set[Reply]] = {situation: set() for situation in _CALIBRATION_GAMES}
        for situation, games in _CALIBRATION_GAMES.items():
            for game in games if not driver.program.timeouts else ():
                moves = driver.attempt(lines.uci(game, "exam") or ())
                if all(map(driver.accepted, moves)):
                    answers = driver.program.run(*first, *question.commands)[len(first) :]
                    if not any(answer.error for answer in answers) or not question.about(
                        ABOUT_MATE
                    ):
                        replies[situation].add(question.reply(moves[-1], answers))
        return Calibration(question, replies)

    def _find_winner(self, asked: Sequence[Question]) -> Calibration | None:
        mate = self.mate
        first = mate.question.commands if mate else ()

        def calibrate(question: Question) -> Calibration:
            return mate if mate and question is mate.question else self._calibrate(question, first)

        for calibration in map(calibrate, (q for q in asked if q.about(ABOUT_WINNER))):
            question = calibration.question
            plain = question.declared and len(question.commands) == 1 and not calibration.is_boolean
            if calibration.tells_sides_apart or (plain and _is_readable(calibration)):
                return calibration
        if self._driver.adapted:
            return next(map(calibrate, (q for q in asked if q.about(ABOUT_WINNER))), None)
        return next(
            (each for each in map(calibrate, asked) if each.tells_sides_apart and each.tells_mate),
            None,
        )

    def _mate_fault(
        self, calibration: Calibration, board: ChessBoard, reply: Reply
    ) -> Fault | None:
        question = calibration.question
        by_name = question.about(ABOUT_MATE) and calibration.is_boolean
        if by_name:
            reply = (reply[self._side_asked(calibration, board)],)
            says_mate, denies_it = reply[0] is True, reply[0] is False
        else:
            says_mate, denies_it = reply in calibration.mates, reply in calibration.replies["quiet"]
        told: dict[str, Any] = {"question": question.label, "answer": _spoken(reply)}
        if board.is_checkmate():
            return Fault(Faults.CHECKMATE_MISSED, **told) if denies_it else None
        # A test for the end of the game may count a draw.
        if not says_mate or (board.outcome(claim_draw=True) and not question.about(ABOUT_MATE)):
            return None
        truth = (
            "stalemate"
            if board.is_stalemate()
            else "only check"
            if board.is_check()
            else "not checkmate"
        )
        return Fault(
            Faults.FALSE_CHECKMATE,
            truth=truth,
            meaning="" if by_name else ", as it does for checkmate",
            **told,
        )

    @staticmethod
    def _side_asked(calibration: Calibration, board: ChessBoard) -> int:
        """Which reply counts, of a test that takes a colour: the loser's, or else the winner's."""
        if len(calibration.question.commands) < 2:
            return 0
        white_mates, black_mates = calibration.replies["White"], calibration.replies["Black"]
        takes_winner = (True, False) in white_mates or (False, True) in black_mates
        return int((board.turn == WHITE) == takes_winner)

    def _winner_fault(
        self, calibration: Calibration, board: ChessBoard, reply: Reply
    ) -> Fault | None:
        truth = None if not board.is_checkmate() else "White" if board.winner == WHITE else "Black"
        replies = calibration.replies
        told: dict[str, Any] = {
            "question": calibration.question.label,
            "answer": _spoken(reply),
            "truth": truth or "nobody",
        }
        if self._driver.adapted:
            wrong = reply not in ([(self._constants[truth],)] if truth else [(0,), (None,)])
            return Fault(InPlay.WRONG_WINNER, meaning="", **told) if wrong else None
        meaning = None
        if truth is None:
            # Some answers mean something only once the game is over.
            waits = (
                calibration.tells_sides_apart
                and calibration.mates == replies["White"] | replies["Black"]
            )
            named = [who for who in _OTHER if reply in replies[who]]
            meaning = f", as when {named[0]} has won" if waits and named else None
        elif self._names_the_loser(calibration.question, reply, truth):
            meaning = f", which stands for {_OTHER[truth]}" if isinstance(reply[0], int) else ""
        elif (
            reply in replies["quiet"]
            and len(replies["quiet"]) == 1
            and not self._may_share(calibration, reply, truth)
        ):
            meaning = ", as it does before the game is over"
        elif reply in replies[_OTHER[truth]] and not self._names_the_loser(
            calibration.question, reply, _OTHER[truth]
        ):
            meaning = f", as it does when {_OTHER[truth]} has won"
        return None if meaning is None else Fault(InPlay.WRONG_WINNER, meaning=meaning, **told)

    def _may_share(self, calibration: Calibration, reply: Reply, winner: str) -> bool:
        """Whether one answer may fairly serve for that side and for nobody, as false or 0 may."""
        return (
            calibration.tells_sides_apart
            and calibration is not self.mate
            and reply[0] in (False, self._constants.get(winner))
        )

    def _names_the_loser(self, question: Question, reply: Reply, winner: str) -> bool:
        loser, value = _OTHER[winner], reply[0]
        if len(reply) > 1 or isinstance(value, bool):
            return False
        won = rf"\b{loser}\W+((has|is|the|player)\W+)*(wins|won|winner)|winner\W+(is\W+)?{loser}"
        if isinstance(value, str) and re.search(won, value, re.IGNORECASE):
            return True
        # A test for checkmate may fairly name the side that is mated.
        names = (loser.lower(), loser[0].lower(), self._constants.get(loser, loser))
        return question.about(ABOUT_WINNER) and (value in names or str(value).lower() in names)


def _is_readable(calibration: Calibration) -> bool:
    """False for objects, of which only the class is seen."""
    return not any(isinstance(r[0], Opaque) for each in calibration.replies.values() for r in each)


def _spoken(reply: Reply) -> str:
    return " and ".join(quoted(None if value == "" else value) for value in reply)
