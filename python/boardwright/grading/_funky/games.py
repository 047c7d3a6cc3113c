"""Plays demo games with a submission's classes, and checks every step."""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from boardwright._assignments import DEMO_SIZE

from .._findings import Fault, Sketch
from .adapter import Adapter, Sight
from .display import Square
from .faults import Faults
from .frequencies import Tally
from .referee import DEMO, STEPPER, Referee
from .winners import Claim

SMALL, LARGE = 4, 10
USUAL_SEEDS = range(1, 1_000)
ENOUGH_JUMPS = 1_400
"""With so many, a square that a RandomToken never reaches is beyond chance."""
MAX_ROUNDS = 3_000
"""A correct demo game, of 72 moves on average, is longer than this less than once in 10^20."""
# A game that breaks off does not end the search for other faults, but a slow one does.
_MAX_BROKEN = 30
_SLOW = (Faults.GAME_NEVER_ENDS, Faults.CRASH_IN_SETTING_UP)


class Plan(NamedTuple):
    """A game to play."""

    size: int
    squares: Mapping[str, Square]
    """In the order in which the tokens are placed."""
    seed: int
    order: Sequence[str] = ()
    """The tokens to move, in a drill. With none, they take turns until one has won."""


def demo_plans(seeds: Sequence[int] | None, tally: Tally) -> Iterator[Plan]:
    """The demo with the instructor's seeds, then with ours until enough moves have been counted."""
    ours = itertools.takewhile(lambda _: tally.jumps < ENOUGH_JUMPS, USUAL_SEEDS)
    return (Plan(DEMO_SIZE, DEMO, seed) for seed in itertools.chain(seeds or (), ours))


def other_plans() -> Iterator[Plan]:
    """Whole games on a small board, and drills in the corners of a large one."""
    chance = random.Random(0)
    # Seeds far apart: for neighbouring ones, Java's generator gives nearly the same first draw.
    for seed in chance.sample(range(2**31), 30):
        squares = [divmod(number, SMALL) for number in chance.sample(range(SMALL**2), len(DEMO))]
        yield Plan(SMALL, dict(zip(DEMO, squares, strict=True)), seed)
    for drill, seed in enumerate(chance.sample(range(2**31), 480)):
        # The MoveOneToken stands a step from two edges, with prey on its other two sides.
        near, inward = (LARGE - 2, LARGE - 3) if drill % 2 else (1, 2)
        squares = [(inward, near), (near, near), (near, inward)]
        yield Plan(
            LARGE, dict(zip(DEMO, squares, strict=True)), seed, [STEPPER, "@&"[drill % 4 // 2]]
        )


class Games:
    """The faults and the counts of some games."""

    def __init__(self, adapter: Adapter, tally: Tally | None = None) -> None:
        self.adapter = adapter
        self.tally = tally or Tally()
        self.faults: dict[str, Fault] = {}
        """The first fault or doubt for each check."""
        self.seen: Counter[str] = Counter()
        """How many "games", "moves", "captures" and "wins" were followed, and "flags" read."""
        self.broken = 0
        """How many games went so wrong that they could not be followed to their end."""

    def play_all(self, plans: Iterable[Plan]) -> None:
        """Play until the plans or the patience run out."""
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
        referee = Referee(plan.size, plan.squares.items(), STEPPER)
        sight = self.adapter.start(plan.size, plan.squares, plan.seed)
        placed = (
            f"On a board of {plan.size}, with {_listed(plan.squares.items())} placed in that order"
        )
        if fault := _misplaced(
            plan, sight, placed, Sketch(referee.board, (), "What it should show")
        ):
            return "placement", fault
        self.seen["games"] += 1
        self._check_answers(referee, sight, f"{placed},")
        for mover in plan.order or itertools.islice(itertools.cycle(DEMO), len(DEMO) * MAX_ROUNDS):
            if mover not in referee.squares:
                continue
            before = dict(referee.squares)
            when = f"On a board of {plan.size}, with {_listed(before.items())}"
            sight = self.adapter.move(mover)
            if sight.mishap:
                sketch = Sketch(referee.board, [before[mover]], f"{mover} is to move")
                told: dict[str, Any] = {
                    "when": when,
                    "mover": mover,
                    "call": sight.call,
                    "mishap": sight.mishap,
                }
                return "moves", Fault(Faults.CRASH_IN_PLAY, sketch=sketch, **told)
            if fault := referee.follow(mover, sight.picture, when):
                return "captures" if fault.kind is Faults.CAPTURED_TOKEN_SHOWN else "moves", fault
            self.seen.update(moves=1, captures=len(before) - len(referee.squares))
            self.tally.record(plan.size, mover, before, referee.squares[mover])
            self._check_answers(
                referee, sight, f"{when}, {mover} ends its turn on {referee.squares[mover]}. Then"
            )
            if referee.winner:
                self.seen["wins"] += 1
                return None
        return (
            None
            if plan.order
            else ("winner", Fault(Faults.GAME_NEVER_ENDS, when=placed, rounds=MAX_ROUNDS))
        )

    def _check_answers(self, referee: Referee, sight: Sight, when: str) -> None:
        def note(check: str, kind: Faults, **evidence: Any) -> None:
            if check not in self.faults:
                sketch = Sketch(referee.board.copy(), (), "The board at that point")
                self.faults[check] = Fault(kind, sketch=sketch, when=when, **evidence)

        self.seen["flags"] += len(sight.active)
        for symbol, active in sight.active.items():
            if bool(active) != (symbol in referee.squares):
                kind = Faults.CAPTURED_TOKEN_ACTIVE if active else Faults.TOKEN_NOT_ACTIVE
                note("captures", kind, token=symbol)
        claim, winner = Claim.of(sight.winner), referee.winner
        told = {"call": self.adapter.winner, "answer": claim.words}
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


def _misplaced(plan: Plan, sight: Sight, when: str, sketch: Sketch) -> Fault | None:
    """What is wrong with the opening picture."""
    seen = sight.picture
    if sight.mishap:
        return Fault(
            Faults.CRASH_IN_SETTING_UP,
            when=when,
            call=sight.call,
            mishap=sight.mishap,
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
