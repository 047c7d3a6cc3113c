"""Plays a submission against the engine, trying moves of both kinds in each position."""

import functools
import random
from collections.abc import Sequence
from typing import NamedTuple

from boardwright._native import ChessBoard
from boardwright.constants import KING, PAWN, WHITE
from boardwright.errors import IllegalMoveError

from .._program import Answer
from .adapter import Adapter, run_groups
from .endings import Endings

SAMPLED_LEGAL = 6
SAMPLED_ILLEGAL = 24
_SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
_KING_TO_ROOK = ("e1a1", "e1h1", "e8a8", "e8h8")  # A fair way to ask for castling, so left open.
_OFF_BOARD = ("e9", "e0", "i4", "`4")


class Disagreement(NamedTuple):
    """Moves that were tried, legal or not, after the last of which the submission is wrong."""

    check: str
    attempts: Sequence[str]
    what: str


class Match:
    """The submission and the engine, side by side."""

    def __init__(self, adapter: Adapter, endings: Endings, rules: str) -> None:
        self._adapter = adapter
        self._endings = endings
        self.rules = rules
        self.tried = {True: 0, False: 0}
        """How many legal and illegal moves have been tried."""
        self.mates = 0

    @property
    def stopped(self) -> bool:
        """Whether the submission has had to be stopped, which makes each replay costly."""
        return self._adapter.program.stopped

    def replay(self, attempts: Sequence[str], *, fresh: bool = True) -> Disagreement | None:
        """Try the moves in turn, on a new board unless told otherwise."""
        adapter, questions = self._adapter, self._endings.questions
        groups = [adapter.new_game] if fresh else []
        for attempt in attempts:
            groups += [adapter.commands(attempt), *([question] for question in questions)]
        answers = run_groups(adapter.program, groups)
        if fresh and (made := answers.pop(0)).error:
            return Disagreement("accepts", (), f"making a board, it {made.error}")
        board, stride = ChessBoard(rules=self.rules), 1 + len(questions)
        for index, attempt in enumerate(attempts):
            answer, *endings = answers[index * stride : (index + 1) * stride]
            if wrong := self._judge(board, attempt, answer, endings):
                return Disagreement(wrong[0], attempts[: index + 1], wrong[1])
        return None

    def prepared(self, moves: Sequence[str]) -> Disagreement | None:
        """Play a line, and try everything in the position that it reaches."""
        if wrong := self.replay(moves):
            return wrong
        board = ChessBoard(rules=self.rules)
        board.push(*moves)
        return self._sweep(board, list(moves), None)

    def game(self, moves: Sequence[str], seed: int) -> Disagreement | None:
        """Play a game, trying a sample of other moves in each position."""
        chance, board = random.Random(seed), ChessBoard(rules=self.rules)
        attempts: list[str] = []
        program, questions = self._adapter.program, self._endings.questions
        program.run(*self._adapter.new_game)
        for move in moves:
            if wrong := self._sweep(board, attempts, chance):
                return wrong
            attempts.append(move)
            answer, *endings = run_groups(
                program, [self._adapter.commands(move), *([q] for q in questions)]
            )
            if verdict := self._judge(board, move, answer, endings):
                return Disagreement(verdict[0], attempts, verdict[1])
        return self._sweep(board, attempts, chance)

    def _sweep(
        self, board: ChessBoard, attempts: list[str], chance: random.Random | None
    ) -> Disagreement | None:
        """Try illegal moves, whose harm stays to be found, then legal ones, each taken back."""
        adapter, program = self._adapter, self._adapter.program
        legal = [move.uci() for move in board.legal_moves()]
        illegal = self._illegal(board, {move[:4] for move in legal}, chance)
        answers = run_groups(program, [adapter.commands(attempt) for attempt in illegal])
        self.tried[False] += len(illegal)
        for attempt, answer in zip(illegal, answers, strict=True):
            attempts.append(attempt)
            if adapter.accepted(answer) is not False and (
                wrong := self._judge(board, attempt, answer, ())
            ):
                return Disagreement(wrong[0], attempts, wrong[1])

        legal = [move for move in legal if move[4:] in adapter.promotions]
        if chance and len(legal) > SAMPLED_LEGAL:
            mates = [move for move in legal if board.position.after(move).is_checkmate()]
            legal = mates + chance.sample(legal, SAMPLED_LEGAL)
        questions = [[question] for question in self._endings.questions]
        groups = [[("mark", "position")]]
        for move in legal:
            groups += [adapter.commands(move), *questions, [("rewind", "position")]]
        answers, stride = run_groups(program, groups)[1:], 2 + len(questions)
        for index, move in enumerate(legal):
            answer, *endings, _ = answers[index * stride : (index + 1) * stride]
            if wrong := self._judge(board.copy(), move, answer, endings):
                return Disagreement(wrong[0], [*attempts, move], wrong[1])
        return None

    def _judge(
        self, board: ChessBoard, attempt: str, answer: Answer, endings: Sequence[Answer]
    ) -> tuple[str, str] | None:
        """Make the move on the engine's board if it is legal, and compare."""
        accepted = self._adapter.accepted(answer)
        spoken = f"{attempt[:2]}-{attempt[2:]}"
        on_board = attempt[:2] in _SQUARES and attempt[2:4] in _SQUARES
        if not on_board:  # Any exception is a fair answer to a square that does not exist.
            wrong = accepted or answer.fatal
            return (
                ("refuses", f"it {answer.error or 'accepts'} {spoken}, off the board")
                if wrong
                else None
            )
        try:
            board.push(attempt)
        except IllegalMoveError as error:
            if accepted is None:
                return "refuses", f"given the illegal move {spoken}, it {answer.error}"
            reason = str(error).partition(": ")[2]
            return ("refuses", f"it accepts {spoken}, though {reason}") if accepted else None
        self.tried[True] += 1
        self.mates += board.is_checkmate()
        if not accepted:
            how = f"; it {answer.error}" if answer.error else ""
            return "accepts", f"it refuses the legal move {spoken}{how}"
        return self._endings.disagreement(board, endings)

    def _illegal(
        self, board: ChessBoard, legal: set[str], chance: random.Random | None
    ) -> list[str]:
        """Moves to refuse. A sample always has the near misses: those that only check forbids."""
        near: list[str] = []
        others: list[str] = []
        for piece in board.pieces():
            origin = f"{piece.column}{piece.row}"
            if piece.colour != board.turn:
                others += [origin + target for target in _targets(origin)[:4]]
                continue
            for target in _targets(origin):
                if (attempt := origin + target) in legal or attempt in _KING_TO_ROOK:
                    continue
                if piece.piece_type == PAWN and target[1] in "18" and self._adapter.promotions:
                    attempt += "q"
                close = (
                    piece.piece_type == KING
                    and _distance(origin, target) <= 2
                    and target[1] == origin[1]
                )
                possible = piece.can_make_move(int(target[1]), target[0], board)
                (near if close or possible else others).append(attempt)
            others += [
                origin + origin,
                *(origin + off for off in _OFF_BOARD if _distance(origin, off) == 1),
            ]
        if not self._adapter.notation.needs_piece:
            # A piece left behind by castling or en passant would answer from an empty square.
            forward = 1 if board.turn == WHITE else -1
            empty = (square for square in _SQUARES if not board.piece_at(square))
            others += [f"{square}{square[0]}{int(square[1]) + forward}" for square in empty]
        if chance:
            others = chance.sample(others, min(len(others), SAMPLED_ILLEGAL + chance.randrange(2)))
        return near + others


def _distance(origin: str, target: str) -> int:
    return max(abs(ord(a) - ord(b)) for a, b in zip(origin, target, strict=True))


@functools.cache
def _targets(origin: str) -> list[str]:
    """Squares that are near, or in line with the origin; the nearest first."""

    def worth_trying(target: str) -> bool:
        files, ranks = (abs(ord(a) - ord(b)) for a, b in zip(origin, target, strict=True))
        return target != origin and (files == ranks or not files * ranks or files + ranks <= 4)

    return sorted(filter(worth_trying, _SQUARES), key=lambda target: _distance(origin, target))
