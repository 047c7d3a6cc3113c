"""Plays demo games with a submission's classes, and checks every step."""

import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from boardwright._assignments import DEMO_SIZE

from .._rubric import Finding, failed
from .adapter import Adapter, Sight, named_winner
from .display import Square
from .frequencies import Tally
from .referee import DEMO, STEPPER, Fault, Referee

SMALL, LARGE = 4, 10
USUAL_SEEDS = range(1, 1_000)
ENOUGH_JUMPS = 1_400
"""With so many, a square that a RandomToken never reaches is beyond chance."""
MAX_MOVES = 3_000
"""A correct demo game, of 72 moves on average, is longer than this less than once in 10^20."""


class Plan(NamedTuple):
    """A game to play."""

    size: int
    squares: Mapping[str, Square]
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
    """The faults and the tally of the games played so far."""

    def __init__(self, adapter: Adapter) -> None:
        self.adapter = adapter
        self.tally = Tally()
        self.faults: dict[str, Finding] = {}
        self.moves = 0
        self.captures = 0
        self.wins = 0
        self.reads_active = False

    def play(self, plan: Plan) -> bool:
        """Play a game. False if it went so wrong that it could not be followed to its end."""
        referee = Referee(plan.size, plan.squares.items(), STEPPER)
        sight = self.adapter.start(plan.size, plan.squares, plan.seed)
        if problem := sight.error or _misplaced(plan, sight):
            return self._note(plan, referee, Fault("placement", problem))
        self._check_answers(plan, referee, sight, "before any move")
        for mover in plan.order or itertools.islice(itertools.cycle(DEMO), 3 * MAX_MOVES):
            if mover not in referee.squares:
                continue
            before = dict(referee.squares)
            sight = self.adapter.move(mover)
            when = f"with {mover} moving from {before[mover]}"
            fault = Fault("moves", f"{when}, {sight.error}") if sight.error else None
            if fault := fault or referee.follow(mover, sight.picture):
                return self._note(plan, referee, fault)
            self.moves += 1
            self.captures += len(before) - len(referee.squares)
            self.tally.record(plan.size, mover, before, referee.squares[mover])
            self._check_answers(
                plan, referee, sight, f"after {mover} moves to {referee.squares[mover]}"
            )
            if referee.winner:
                self.wins += 1
                return True
        endless = Fault("winner", f"nobody has won after {MAX_MOVES} rounds")
        return bool(plan.order) or self._note(plan, referee, endless)

    def _check_answers(self, plan: Plan, referee: Referee, sight: Sight, when: str) -> None:
        self.reads_active = self.reads_active or bool(sight.active)
        for symbol, active in sight.active.items():
            if bool(active) != (symbol in referee.squares):
                state = (
                    "has been captured but stays active" if active else "is in play but not active"
                )
                self._note(plan, referee, Fault("captures", f"{when}, {symbol} {state}"))
        named, winner = named_winner(sight.winner), referee.winner
        if named != winner and not (winner and named == "?"):
            truth = (
                f"only {winner} is left" if winner else f"{len(referee.squares)} tokens are left"
            )
            claim = {None: "nobody", "?": "somebody"}.get(named, named)
            self._note(
                plan, referee, Fault("winner", f"{when}, {truth}, but the winner is {claim}")
            )

    def _note(self, plan: Plan, referee: Referee, fault: Fault) -> bool:
        check = (
            fault.check if plan.size == DEMO_SIZE or fault.check in self.faults else "other_sizes"
        )
        if check not in self.faults:
            where = f"On a board of {plan.size} with seed {plan.seed}"
            self.faults[check] = failed(f"{where}, {fault.message}.", referee.board.copy())
        return False


def _misplaced(plan: Plan, sight: Sight) -> str | None:
    """What is wrong with the opening picture."""
    seen = sight.picture
    if (seen.rows, seen.columns) != (plan.size, plan.size):
        return f"the board is displayed as {seen.rows} rows of {seen.columns}"
    if sorted(seen.tokens) != sorted(plan.squares.items()):
        placed, shown = (
            ", ".join(f"{symbol} on {square}" for symbol, square in sorted(tokens)) or "nothing"
            for tokens in (plan.squares.items(), seen.tokens)
        )
        return f"after placing {placed}, the board shows {shown}"
    return None
