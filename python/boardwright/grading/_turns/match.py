"""Plays a submission against the referee, trying moves of both kinds in each position."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, Self

from .._findings import Fault, Finding, failed, passed, unverified
from .._protocol import Answer, Command
from . import shrink
from .faults import InPlay
from .referee import OF_MOVES, B, Disagreement, Referee

# Each costs the whole timeout.
_MAX_TIMEOUTS = 2


class Match(Generic[B]):
    """What has been tried, and the faults found. One fault does not end the search for others."""

    def __init__(self, referee: Referee[B], *, rewinds: bool = True) -> None:
        """Unless it `rewinds`, a move is taken back by playing the game again, which is slow."""
        self.faults: dict[tuple[str, object], Disagreement] = {}
        self.tried: Counter[str] = Counter()
        """How many "legal" and "illegal" moves, "positions" and "endings" it has got right."""
        self.unrepeatable = False
        self._referee = referee
        self._rewinds = rewinds
        self._lines = 0
        self._driver = referee.driver
        self._program = referee.driver.program
        self._settled: set[str] = set()
        """Sorts of illegal move that it is known to get wrong, and which are tried no more."""

    @classmethod
    def played(
        cls,
        referee: Referee[B],
        lines: Sequence[Sequence[str]],
        games: Sequence[tuple[int, Sequence[str]]],
    ) -> Self:
        """The match of the prepared lines, and then the games, each of which has its seed."""
        # A probe cannot rewind every object of a library's. Faults then show that do not repeat.
        for rewinds in (True, False):
            match = cls(referee, rewinds=rewinds)
            match._run(lines, games)
            if match.stopped or not match._is_void:
                break
        return match

    @property
    def stopped(self) -> bool:
        """Whether it has hung too often to go on."""
        return self._program.timeouts >= _MAX_TIMEOUTS

    @property
    def _is_void(self) -> bool:
        """Whether rewinding may have failed, so that it has to be played again without."""
        return self._rewinds and self.unrepeatable

    def _run(
        self, lines: Sequence[Sequence[str]], games: Iterable[tuple[int, Sequence[str]]]
    ) -> None:
        self._lines += len(lines)
        for line in lines:
            if not (self.stopped or self._is_void):
                self._prepared(line)
        for seed, moves in games:
            if not self._is_void:
                self._game(moves, seed)

    def findings(self, without_faults: Mapping[str, Finding]) -> dict[str, Finding]:
        """The checks that it has failed, and the others as given."""
        # A board that cannot reach most of the positions has shown too little to earn anything.
        too_little = self.stopped or 2 * self.tried["positions"] < self._lines
        findings = {} if too_little else dict(without_faults)
        for check in dict.fromkeys(check for check, _ in self.faults):
            wrongs = [wrong for wrong in self.faults.values() if wrong.check == check]
            findings[check] = failed(*(shrink.explained(self._referee, wrong) for wrong in wrongs))
        return findings

    def of_refusals(self) -> Iterator[tuple[str, Finding]]:
        """What the two checks of illegal moves come to without a fault, if any was tried."""
        if self.tried["illegal"]:
            yield "refuses", passed(f"It refused {self.tried['illegal']} illegal moves.")
            unchanged = passed("No refused move was seen to change what came after it.")
            yield (
                "refusal_changes_nothing",
                unverified(Fault(InPlay.NOT_REPEATED)) if self.unrepeatable else unchanged,
            )

    def _prepared(self, moves: Sequence[str]) -> None:
        """Play a line, and try everything in the position that it reaches."""
        board = self._referee.board_after(moves)
        if self._reach(board, moves):
            self._sweep(board, list(moves), None)
            self.tried["positions"] += 1

    def _game(self, moves: Sequence[str], seed: int) -> None:
        """Play a game, trying a sample of other moves in each position."""
        chance, board = random.Random(seed), self._referee.new_board()
        attempts: list[str] = []
        self._program.run(*self._driver.new_game)
        for move in moves:
            if self.stopped or not self._sweep(board, attempts, chance):
                return
            attempts.append(move)
            answers = self._program.run_each(self._referee.commands(move))
            if wrong := list(self._referee.judge(board, attempts, answers)):
                self._record(wrong)
                return

    def _reach(self, board: B, moves: Sequence[str]) -> bool:
        """Play the moves that lead to `board` in a new game. Says whether it has got there."""
        wrong = self._referee.replay(moves)
        self._record(wrong)
        self.tried["endings"] += self._referee.is_decided(board) and _saw_it(wrong)
        if self.stopped or any(each.check in OF_MOVES for each in wrong):
            return False
        return not wrong or self._driver.plays(moves)

    def _sweep(self, board: B, attempts: list[str], chance: random.Random | None) -> bool:
        """Try illegal moves, whose harm stays to be found, then legal ones, each taken back.

        Says whether the submission's board is still in that position.
        """
        played = self._referee.played(board)
        illegal = self._referee.illegal(board, chance)
        while wrong := self._refuse(board, attempts, illegal):
            last = wrong.attempts[-1]
            if all(map(self._is_a_rule_missed, self._record([wrong]))):
                self._settled.add(illegal[last])
            del illegal[last]
            attempts[:] = played
            if self.stopped or not self._driver.plays(played):
                return False
        wrongs = self._play_each(board, attempts, self._referee.legal(board, chance))
        self._record({each.key: each for each in reversed(wrongs)}.values())
        if wrongs or not self._rewinds:
            attempts[:] = played
        return not wrongs or (not self.stopped and self._driver.plays(played))

    def _is_a_rule_missed(self, wrong: Disagreement) -> bool:
        """Whether it takes neither a refusal nor a question to bring the fault about."""
        if wrong.check != "refuses" or self._program.timeouts:
            return wrong.check == "refuses"
        return bool(self._referee.replay(wrong.attempts, asking=False))

    def _refuse(
        self, board: B, attempts: list[str], illegal: dict[str, str]
    ) -> Disagreement | None:
        moves = [move for move, sort in illegal.items() if sort not in self._settled]
        # Once refusals are known to do harm, each is taken back, so that other faults can be seen.
        harmful = any(check == "refusal_changes_nothing" for check, _ in self.faults)
        undo = self._back_to(board) if harmful else []
        groups = [group for move in moves for group in (self._driver.commands(move), undo) if group]
        answers = self._marked(groups)[::2] if harmful else self._program.run_each(groups)
        for move, answer in zip(moves, answers, strict=True):
            if self._driver.accepted(answer) is not False:
                for wrong in self._referee.judge(board, [*attempts, move], [answer]):
                    return wrong
            attempts += [] if undo else [move]
        self.tried["illegal"] += len(moves)
        return None

    def _play_each(self, board: B, attempts: list[str], legal: list[str]) -> list[Disagreement]:
        undo = self._back_to(board)
        groups = [group for move in legal for group in (*self._referee.commands(move), undo)]
        answers = self._marked(groups)
        stride = 2 + len(self._referee.questions)
        found: list[Disagreement] = []
        for number, move in enumerate(legal):
            own, after = answers[number * stride : (number + 1) * stride - 1], board.copy()
            wrong = list(self._referee.judge(after, [*attempts, move], own))
            found += wrong
            self.tried["legal"] += bool(self._driver.accepted(own[0]))
            self.tried["endings"] += self._referee.is_decided(after) and _saw_it(wrong)
            if any(answer.fatal for answer in own):
                break
        return found

    def _marked(self, groups: Sequence[Sequence[Command]]) -> list[Answer]:
        """Run them, after marking this position for `_back_to`."""
        return self._program.run_each([[("mark", "position")], *groups])[1:]

    def _back_to(self, board: B) -> list[Command]:
        """The commands that return to this position, once it has been marked."""
        if self._rewinds:
            return [("rewind", "position")]
        moves = map(self._driver.commands, self._referee.played(board))
        return [*self._driver.new_game, *(command for move in moves for command in move)]

    def _record(self, wrongs: Iterable[Disagreement]) -> list[Disagreement]:
        """Keep each new kind of fault that shows again on a new board, cut down to a few moves."""
        confirmed: list[Disagreement] = []
        for wrong in wrongs:
            again = wrong if self.stopped else shrink.confirm(self._referee, wrong)
            self.unrepeatable |= again is None
            if again and again.key not in self.faults:
                self.faults[again.key] = shrink.shrink(self._referee, again)
            confirmed += filter(None, [again])
        return confirmed


def _saw_it(wrong: Iterable[Disagreement]) -> bool:
    """Whether an ending was played and recognised, whoever was then named as the winner."""
    return all(each.check == "winner" for each in wrong)
