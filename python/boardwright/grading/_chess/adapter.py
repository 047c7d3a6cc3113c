"""Finds out by experiment how to play moves on a submission's board."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .._classes import Class, Member
from .._program import Answer, Command, Program, UnverifiableError, call, constant
from . import lines
from .notation import Notation, accepts, notations

PIECE_NAMES = {"q": ("QUEEN",), "r": ("CASTLE", "ROOK"), "b": ("BISHOP",), "n": ("KNIGHT",)}
# Asymmetric, so that a mirrored numbering fails. A move after "!" is illegal: a method that only
# tests moves would allow the first. The second game is for boards whose pawns are faulty.
_TRIALS = (
    "e2e4 !e2e4 d7d5 d1g4 !c8c3 c8g4 f1c4 d8d6 b1c3",
    "g1f3 !g1f3 b8c6 f3e5 !c6c3 c6d4 e5d7 d8d7 h1g1",
)
_TRIAL_LENGTH = 9
_NOT_A_MOVE = r"undo|^(is|can|check|has|get)|possible|legal|valid|attack|path|clear"


class Adapter:
    """Commands for one submission's board, which is kept in the slot "board"."""

    def __init__(
        self, program: Program, board: Class, constructor: Member, names: Mapping[str, str]
    ) -> None:
        self.program = program
        self.board = board
        resets = [
            *board.named(names["reset"]),
            *board.matching("reset|newgame|restart|^(setup|init)"),
        ]
        callable_ = (m for m in resets if not m.required)
        self.reset = min(callable_, key=lambda m: m.access == "private", default=None)
        self.new_game: list[Command] = [("rewind", "loaded"), call(constructor, keep="board")]
        self._promotion: Member | None = None
        self._pieces: Mapping[str, Any] = {}
        self._commands: dict[str, list[Command]] = {}
        self.notation = self._find_notation(names["make_move"])
        self.promotions = self._find_promotions()
        """The pieces that a pawn can be asked to become; none if there is no telling how."""

    def commands(self, move: str) -> list[Command]:
        """The commands that try a move such as "e2e4" or "b7a8q". The last one answers."""
        if move not in self._commands:
            before, arguments = self.notation.build(move[:2], move[2:4])
            method, piece = self.notation.method, move[4:]
            if piece and self._promotion:
                method, arguments = self._promotion, [*arguments, self._pieces[piece]]
            elif piece and self._pieces:
                arguments = [arguments[0] + self._pieces[piece]]
            elif len(method.required) > len(arguments):
                arguments = [*arguments, self._pieces.get("q")]
            self._commands[move] = [*before, call(method, "board", arguments)]
        return self._commands[move]

    def accepted(self, answer: Answer) -> bool | None:
        """Whether the move was played. None if the call failed, and not as a way of refusing."""
        if answer.error:
            return False if answer.deliberate and not answer.fatal else None
        return self.notation.method.returns == "void" or bool(answer.value)

    def attempt(self, moves: Sequence[str]) -> list[Answer]:
        """The answers to these moves on a new board."""
        groups = [self.new_game, *map(self.commands, moves)]
        made, *answers = run_groups(self.program, groups)
        return [made] * len(moves) if made.error else answers

    def _use(self, notation: Notation, promotion: Member | None, pieces: Mapping[str, Any]) -> None:
        self.notation, self._promotion, self._pieces = notation, promotion, pieces
        self._commands.clear()

    def _find_notation(self, name: str) -> Notation:
        named = self.board.named(name)
        if not named and name != "make_move":
            raise UnverifiableError(f"{self.board.name} has no method {name}")
        others = [m for m in self.board.methods if m.parameters and m.access != "private"]
        others.sort(
            key=lambda m: (bool(re.search(_NOT_A_MOVE, m.name.lower())), m.access != "public")
        )
        methods = list(dict.fromkeys(named + (others if name == "make_move" else [])))
        ways = [
            n for method in methods for n in notations(method, self.board, self.program.classes)
        ]
        # Some constructors leave the board empty until it is reset.
        setups = [self.new_game]
        setups += [[*self.new_game, call(self.reset, "board")]] if self.reset else []
        best: tuple[int, Notation, list[Command]] | None = None
        for trial, setup, notation in itertools.product(_TRIALS, setups, ways):
            self.new_game = setup
            score = self._trial(notation, trial.split())
            if score == _TRIAL_LENGTH or (self.program.stopped and not best):
                return notation
            if score >= _TRIAL_LENGTH // 2 and (not best or score > best[0]):
                best = score, notation, self.new_game
            if self.program.stopped:
                break
        if not best:
            raise UnverifiableError(
                f"no method of {self.board.name} was found that plays 1. e4 or 1. Nf3 and says "
                "whether a move was made; names={'make_move': ...} can name it"
            )
        _, notation, self.new_game = best
        return notation

    def _trial(self, notation: Notation, moves: list[str]) -> int:
        """How many moves of a short game the notation gets right."""
        self._use(notation, None, {})
        if len(notation.method.required) > len(notation.build("e2", "e4")[1]):
            self._use(notation, None, next(self._vocabularies(notation.method), {}))
        answers = self.attempt([move.removeprefix("!") for move in moves])
        verdicts = [bool(self.accepted(answer)) for answer in answers]
        never_refuses = notation.method.returns == "void" and all(verdicts)
        if not verdicts[0] or never_refuses:
            return 0
        return sum(said != move.startswith("!") for said, move in zip(verdicts, moves, strict=True))

    def _find_promotions(self) -> str:
        notation = self.notation
        count = len(notation.build("e2", "e4")[1])
        ways: list[tuple[Member | None, Mapping[str, Any]]] = [
            (method, pieces)
            for method in self.board.named(notation.method.name)
            if method.takes(count + 1)
            for pieces in self._vocabularies(method)
        ]
        if count == 1 and not notation.build("e2", "e4")[0]:
            ways.append((None, {letter: letter for letter in PIECE_NAMES}))
        line = lines.uci(lines.BEFORE_PROMOTION, "exam") or ()
        for method, pieces in ways:
            self._use(notation, method, pieces)
            if all(map(self.accepted, self.attempt([*line, "b7a8n", "h7h6", "a8b6"]))):
                return "qrbn"
        self._use(notation, *(ways[0] if ways and not notation.method.takes(count) else (None, {})))
        *before, promoted, _, moved = self.attempt([*line, "b7a8q", "h7h6", "a8a5"])
        asks = "standard input" in (promoted.error or "")
        separate = any(m.required and m.access == "public" for m in self.board.matching("promot"))
        stuck = all(map(self.accepted, before)) and not self.accepted(moved)
        self.program.stopped &= not asks
        return "" if stuck and (asks or separate or (ways and not self.accepted(promoted))) else "q"

    def _vocabularies(self, method: Member) -> Iterator[dict[str, Any]]:
        """What the submission might call the four pieces."""
        parameter = method.parameters[-1]
        constants = [item for kind in self.program.classes for item in kind.constants.items()]
        own = {
            letter: constant(name)
            for letter, words in PIECE_NAMES.items()
            for name, value in constants
            if name.upper() in words and (accepts(parameter, None) or accepts(parameter, value))
        }
        if len(own) == len(PIECE_NAMES):
            yield own
        words = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}
        spelt: list[dict[str, Any]] = [
            {letter: case(spelling[letter]) for letter in words}
            for spelling in ({letter: letter for letter in words}, words)
            for case in (str.lower, str.upper, str.title)
        ]
        for pieces in [*spelt, {"q": 5, "r": 4, "b": 3, "n": 2}]:
            if accepts(parameter, pieces["q"]):
                yield pieces


def run_groups(program: Program, groups: Sequence[Sequence[Command]]) -> list[Answer]:
    """Run lists of commands. For each list: the first error, or else the last answer."""
    answers = iter(program.run(*(command for group in groups for command in group)))
    results = []
    for group in groups:
        own = [next(answers) for _ in group]
        results.append(next((answer for answer in own if answer.error), own[-1]))
    return results
