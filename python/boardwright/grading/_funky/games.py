"""Plays games with a submission's classes, and checks every step."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from .._findings import Fault, Sketch
from .display import Square
from .driver import FunkyDriver, Observation
from .faults import Faults
from .frequencies import Tally
from .plans import Plan
from .referee import Referee
from .winners import Claim

# A game that breaks off does not end the search for other faults, but a slow one does.
_MAX_BROKEN = 30
_SLOW = (Faults.GAME_NEVER_ENDS, Faults.CRASH_IN_SETTING_UP)


class Games:
    """The faults and the counts of some games."""

    def __init__(self, driver: FunkyDriver, tally: Tally | None = None) -> None:
        self.driver = driver
        self.tally = tally or Tally(driver.rules.kinds)
        self.faults: dict[str, Fault] = {}
        """The first fault or doubt for each check."""
        self.seen: Counter[str] = Counter()
        """How many "games", "moves", "captures" and "wins" were followed, and "flags" read."""
        self.broken = 0
        """How many games went so wrong that they could not be followed to their end."""

    def play_all(self, plans: Iterable[Plan]) -> None:
        """Play until the plans run out, or too many games have broken off, or one is slow."""
        for plan in plans:
            self.play(plan)
            slow = (f.kind in _SLOW or (f.mishap and f.mishap.fatal) for f in self.faults.values())
            if self.broken >= _MAX_BROKEN or any(slow):
                return

    def play(self, plan: Plan) -> None:
        """Play one game."""
        if ending := self._follow(plan):
            self.broken += 1
            self.faults.setdefault(*ending)

    def _follow(self, plan: Plan) -> tuple[str, Fault] | None:
        referee = Referee(plan.size, plan.squares.items(), self.driver.rules.kinds)
        observed = self.driver.start(plan.size, plan.squares, plan.seed)
        placed = (
            f"On a board of {plan.size}, with {_listed(plan.squares.items())} placed in that order"
        )
        if fault := _misplaced(
            plan, observed, placed, Sketch(referee.board, (), "What it should show")
        ):
            return "placement", fault
        self.seen["games"] += 1
        self._check_answers(referee, observed, f"{placed},")
        movers, idle = set(plan.order), set[str]()
        for mover in plan.order:
            if mover not in referee.squares:
                continue
            before = dict(referee.squares)
            when = f"On a board of {plan.size}, with {_listed(before.items())}"
            observed = self.driver.move(mover)
            if observed.mishap:
                sketch = Sketch(referee.board, [before[mover]], f"{mover} is to move")
                told: dict[str, Any] = {
                    "when": when,
                    "mover": mover,
                    "call": observed.call,
                    "mishap": observed.mishap,
                }
                return "moves", Fault(Faults.CRASH_IN_PLAY, sketch=sketch, **told)
            if fault := referee.follow(mover, observed.picture, when):
                return "captures" if fault.kind is Faults.CAPTURED_TOKEN_SHOWN else "moves", fault
            self.seen.update(moves=1, captures=len(before) - len(referee.squares))
            self.tally.record(plan.size, mover, before, referee.squares[mover])
            self._check_answers(
                referee,
                observed,
                f"{when}, {mover} ends its turn on {referee.squares[mover]}. Then",
            )
            if referee.winner:
                self.seen["wins"] += 1
                return None
            idle = set() if referee.squares != before or referee.can_move(mover) else idle | {mover}
            if idle >= movers & referee.squares.keys():
                return None  # Nothing can change any more.
        if plan.rounds:
            return "winner", Fault(Faults.GAME_NEVER_ENDS, when=placed, rounds=plan.rounds)
        return None

    def _check_answers(self, referee: Referee, observed: Observation, when: str) -> None:
        def note(check: str, kind: Faults, **evidence: Any) -> None:
            if check not in self.faults:
                sketch = Sketch(referee.board.copy(), (), "The board at that point")
                self.faults[check] = Fault(kind, sketch=sketch, when=when, **evidence)

        self.seen["flags"] += len(observed.active)
        for symbol, active in observed.active.items():
            if bool(active) != (symbol in referee.squares):
                kind = Faults.CAPTURED_TOKEN_ACTIVE if active else Faults.TOKEN_NOT_ACTIVE
                note("captures", kind, token=symbol)
        claim, winner = Claim.of(observed.winner, self.driver.rules.kinds), referee.winner
        told = {"call": self.driver.winner, "answer": claim.words}
        if claim.unclear(winner):
            note("winner", Faults.WINNER_NOT_READ, **told)
        elif winner and not claim.names(winner):
            note("winner", Faults.WINNER_NOT_NAMED, winner=winner, **told)
        elif not winner and claim.names_somebody:
            note(
                "winner",
                Faults.WINNER_TOO_SOON,
                count=len(referee.squares),
                at_once=not referee.board.history,
                **told,
            )


def _misplaced(plan: Plan, observed: Observation, when: str, sketch: Sketch) -> Fault | None:
    """What is wrong with the opening picture."""
    seen = observed.picture
    if observed.mishap:
        return Fault(
            Faults.CRASH_IN_SETTING_UP,
            when=when,
            call=observed.call,
            mishap=observed.mishap,
            sketch=sketch,
        )
    if (seen.rows, seen.columns) != (plan.size, plan.size):
        return Fault(
            Faults.WRONG_SIZE, when=when, rows=seen.rows, columns=seen.columns, sketch=sketch
        )
    if sorted(seen.tokens) != sorted(plan.squares.items()):
        lost = [
            square for symbol, square in plan.squares.items() if (symbol, square) not in seen.tokens
        ]
        shown = _listed(seen.tokens) or "no token"
        all_there = sorted(symbol for symbol, _ in seen.tokens) == sorted(plan.squares)
        return Fault(
            Faults.TOKEN_MISPLACED,
            when=when,
            shown=shown,
            all_there=all_there,
            sketch=sketch._replace(squares=lost[:1]),
        )
    return None


def _listed(tokens: Iterable[tuple[str, Square]]) -> str:
    return ", ".join(f"{symbol} on {square}" for symbol, square in tokens)
